import { compileExpression, type Expression } from "../../expression/expression.ts";
import { getFunctionName } from "../../expression/functions/definition.ts";
import { UnknownFunctionError } from "../../expression/syntax.ts";
import {
  UnknownVariableError,
  type VariableSources,
  VariableSyntaxError,
} from "../../expression/variables.ts";
import { getErrorMessage } from "../../model/errors.ts";
import {
  findNearest,
  formatAlternatives,
  formatSuggestion,
  PLAIN_NUMBER,
  quoteName,
} from "../../util/wording.ts";

export interface Diagnostic {
  message: string;
  fix?: string;
}

/** How a policy key uses its expression. */
export interface ExpressionUsage {
  returns?: keyof typeof RESULT_KINDS;
  /** A variable that only this use has. A named expression may read all of them, and each use is checked. */
  adds?: "result" | "approver" | "all";
  /** The variable that this use defines, and so cannot read. */
  defines?: "amount";
  /** An approval stores it, and a reviewer's process evaluates it. */
  isStored?: true;
}

/** What the rest of the policy defines. */
export interface DefinedNames {
  facts: ReadonlySet<string>;
  variables: VariableSources;
}

const VARIABLES =
  "args amount tool agent tenant user channel conversation input risk context facts labels now".split(" ");

const RESULT_KINDS = {
  condition: {
    types: ["bool"],
    description: "true or false",
    fix: "Compare it with something, such as amount > 100.",
  },
  number: {
    types: ["int", "double"],
    description: "a number",
    fix: "Use a number, or a field such as args.amount.",
  },
  key: {
    types: ["string", "int", "double", "list"],
    description: "a key",
    fix: "Use a string, an integer or a list.",
  },
};

const SCOPE_HINTS = new Map([
  ["result", "It exists only in failed_if, withhold_if and remember."],
  ["approver", "It exists only in approvers.that."],
  ["amount", "An amount cannot be computed from itself. Did you mean args.amount?"],
]);

/** A number as people write one in prose: "1000", 1,000, $500, 5k, 20 EUR. */
const FORMATTED_NUMBER = /^(?:\p{Sc}|[A-Z]{3})?\s?[-+]?\d[\d\s,.'’_]*(?:\p{Sc}|%|[a-zA-Z]{1,7})?$/u;

const AMOUNT_COMPARED_WITH_STRING = /(?:^|[&|(])\s*amount\s*(?:[<>]=?|[=!]=)\s*["']\p{Sc}?\d/u;

export function checkExpression(
  source: string,
  use: ExpressionUsage,
  { facts, variables: sources }: DefinedNames,
): Diagnostic[] {
  if (use.returns === "number" && FORMATTED_NUMBER.test(source.trim())) {
    return [{ message: `${quoteName(source)} is a string, not a number.`, fix: PLAIN_NUMBER }];
  }
  let expression: Expression;
  try {
    expression = compileExpression(source, sources);
  } catch (error) {
    return [explainCompileError(source, error, Object.keys(sources))];
  }

  const addedNames = use.adds === "all" ? ["result", "approver"] : [use.adds ?? []].flat();
  const variables = [...VARIABLES, ...addedNames].filter((name) => name !== use.defines);
  const diagnostics = [...expression.variables]
    .filter((name) => !variables.includes(name))
    .map((name) => explainUnknownVariable(name, variables, sources));
  for (const [root, fact = ""] of expression.paths.map(({ path }) => path)) {
    if (root !== "facts" || facts.has(fact)) continue;
    const fix =
      formatSuggestion(fact, [...facts]) ??
      `Add \`remember: { as: ${fact}, key: args.id }\` to the tool that reads it.`;
    diagnostics.push({ message: `Nothing remembers the fact ${quoteName(fact)}.`, fix });
  }
  // A reviewer answers from another process, which cannot resolve the caller's paths.
  if (use.isStored && expression.functionNames.has("within"))
    diagnostics.push({
      message: `within() cannot be used in approvers.${use.adds ? "that" : "when"}.`,
      fix: "Use it in require or needs_approval.",
    });
  if (AMOUNT_COMPARED_WITH_STRING.test(source) && expression.variables.has("amount"))
    diagnostics.push({
      message: `${quoteName(source)} compares the amount with a string.`,
      fix: PLAIN_NUMBER,
    });
  const resultKind = use.returns && RESULT_KINDS[use.returns];
  if (resultKind && expression.types?.every((type) => !resultKind.types.includes(type))) {
    diagnostics.push({
      message: `${quoteName(source)} can never be ${resultKind.description}.`,
      fix: resultKind.fix,
    });
  }
  return diagnostics;
}

function explainCompileError(source: string, error: unknown, variableNames: readonly string[]): Diagnostic {
  if (error instanceof UnknownFunctionError) return explainUnknownFunction(error);
  if (error instanceof VariableSyntaxError)
    return { message: `${error.message}.`, fix: "To test for a value, use has() or `in` on what it reads." };
  if (!(error instanceof UnknownVariableError)) return explainSyntaxError(source, error);
  const suggestion = findNearest(error.variableName, variableNames);
  return {
    message: `${error.message}.`,
    fix: suggestion ? `Did you mean variables.${suggestion}?` : "Define it under `variables`.",
  };
}

function explainUnknownVariable(
  name: string,
  knownNames: readonly string[],
  sources: VariableSources,
): Diagnostic {
  const scopeHint = SCOPE_HINTS.get(name);
  if (scopeHint) return { message: `The variable ${quoteName(name)} cannot be used here.`, fix: scopeHint };
  if (Object.hasOwn(sources, name))
    return { message: `Unknown variable ${quoteName(name)}.`, fix: `Did you mean variables.${name}?` };
  const suggestion = /^(?:yes|no|on|off|true|false)$/i.test(name)
    ? "true or false"
    : findNearest(name, [...knownNames, "variables"]);
  const fix = suggestion
    ? `Did you mean ${suggestion}?`
    : `For an argument write args.${name}, and for a string ${quoteName(name)}.`;
  return { message: `Unknown variable ${quoteName(name)}.`, fix };
}

function explainUnknownFunction({ signature, knownSignatures }: UnknownFunctionError): Diagnostic {
  const name = getFunctionName(signature);
  const suggestion = findNearest(name, knownSignatures.map(getFunctionName));
  const signatures = knownSignatures.filter((candidate) => getFunctionName(candidate) === suggestion);
  return {
    message:
      suggestion === name ? `${name}() is not called in this way.` : `Unknown function ${quoteName(name)}.`,
    fix: suggestion && `Did you mean ${formatAlternatives(signatures)}?`,
  };
}

const SYNTAX_FIXES: [pattern: RegExp, fix: string][] = [
  [/[“”‘’]/, "Use straight quotes."],
  [/[^\S \t\n]/, "Use ordinary spaces, and not no-break ones."],
  [/===|!==/, "Compare with == or !=."],
  [/(?<![=!<>])=(?!=)/, "Compare with ==."],
  [/\b(?:and|or|not)\b/i, "Write &&, || and ! for and, or and not."],
  [/\d,\d{3}|\p{Sc}\d/u, PLAIN_NUMBER],
];

function explainSyntaxError(source: string, error: unknown): Diagnostic {
  const { summary, range } = error as { summary?: string; range?: { start: number } };
  const reason = (summary ?? getErrorMessage(error)).slice(0, 200).replace(/\bEOF\b/, "the end");
  const code = source.replace(/"[^"]*"|'[^']*'/g, '""');
  return {
    message: `The expression ${quoteName(source)} is not valid${range ? ` at character ${range.start + 1}` : ""}: ${reason}.`,
    fix:
      range &&
      (SYNTAX_FIXES.find(([pattern]) => pattern.test(code))?.[1] ??
        "Check its operators, brackets and quotes."),
  };
}
