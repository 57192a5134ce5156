import * as z from "zod";
import type { Redactor } from "../../redaction/redact.ts";
import type { Bindings } from "../bindings.ts";
import { type DefinitionNode, selectNodes, selectStrings, selectTools } from "../loading/nodes.ts";
import type { Problem } from "../loading/policy-error.ts";
import { createRulesCheck, ruleOptionsSchema } from "../rule-mode.ts";
import { patterns } from "../schema-parts.ts";
import { parseEntry, type ShellEntry } from "../shell/entries.ts";
import { evaluateScript, type ShellEntries } from "../shell/verdict.ts";
import {
  analyzeArgument,
  argumentPath,
  compileArgument,
  createQuoteFilter,
  type StringArgument,
} from "../string-argument.ts";
import { type Block, createBlock, createEvaluationBlock } from "../violations.ts";
import type { Clause, RuleKind } from "./rule-kind.ts";

const schema = {
  shell: z
    .strictObject({
      ...ruleOptionsSchema,
      argument: argumentPath.describe("The argument that contains the script."),
      allow: patterns.optional().describe("The leading words of commands that may run."),
      ask: patterns.optional().describe("Commands that require approval."),
      deny: patterns.optional().describe("Commands that are blocked."),
      otherwise: z.enum(["block", "ask"]).optional().describe("For any other command; block if absent."),
    })
    .describe("Parses an argument as Bash, and evaluates every command in it."),
};

export interface ShellRule extends Clause, ShellEntries {
  argument: StringArgument;
}

export const shell: RuleKind<{ shell: ShellRule[]; redactor?: Redactor }, typeof schema> = {
  schema,
  validate: validateEntries,
  compile: ({ entries }) => ({
    shell: entries.flatMap((entry) => {
      if (!entry.rules.shell) return [];
      const { name, mode, argument, allow, ask, deny, otherwise = "block" } = entry.rules.shell;
      const place = entry.locate("shell");
      return {
        // A request for approval refers to a clause. This one has no condition of its own.
        ...entry.compileClause(true, "shell", place, { name, mode }),
        argument: compileArgument(entry, argument, "shell", place),
        allow: compileEntries(allow),
        ask: compileEntries(ask),
        deny: compileEntries(deny),
        otherwise,
      };
    }),
  }),
  stage: "stateless",
  createCheck: ({ tool, shell: rules, redactor }) =>
    createRulesCheck(rules, (rule, bindings) => findViolation(tool, rule, bindings, redactor)),
};

export function canRequestApproval({ ask, otherwise, mode }: ShellRule): boolean {
  return mode !== "warn" && (ask.length > 0 || otherwise === "ask");
}

function findViolation(
  tool: string,
  rule: ShellRule,
  bindings: Bindings,
  redactor: Redactor | undefined,
): Block | undefined {
  try {
    const canQuote = createQuoteFilter(rule.argument, bindings, redactor);
    const result = analyzeArgument(rule.argument, bindings, (script) =>
      evaluateScript(script, rule, canQuote),
    );
    if (!result) return undefined;
    const { verdict, explanation } = result;
    if (verdict === "block" || rule.mode === "warn")
      return createBlock(tool, "shell", explanation, rule.place);
    bindings.requestApproval(rule, explanation);
    return undefined;
  } catch (error) {
    if (error instanceof RangeError)
      return createBlock(tool, "shell", `${error.message}. Send a smaller script.`, rule.place);
    return createEvaluationBlock(tool, "shell", error, rule.place, { source: "call" });
  }
}

function compileEntries(texts: readonly string[] = []): ShellEntry[] {
  return texts.map((text) => {
    const entry = parseEntry(text);
    if (!entry)
      throw new SyntaxError(`Invalid shell entry ${JSON.stringify(text)}: expected constant words.`);
    return entry;
  });
}

function validateEntries(definition: DefinitionNode): Problem[] {
  const tools = selectTools(selectNodes([definition], "agents.*"));
  return ["allow", "ask", "deny"]
    .flatMap((key) => selectStrings(tools, `shell.${key}.[]`))
    .filter(({ value }) => !parseEntry(value))
    .map(({ value, path }) => ({
      path,
      message: `${JSON.stringify(value)} is not the leading words of one command.`,
      fix: "Write constant words, such as `git status`, with no wildcard, variable, operator or redirection.",
    }));
}
