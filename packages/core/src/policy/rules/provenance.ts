import * as z from "zod";
import type { Source } from "../../model/provenance.ts";
import { formatSuggestion, quoteName } from "../../util/wording.ts";
import { type DefinitionNode, selectNodes, selectStrings, selectTools } from "../loading/nodes.ts";
import type { Problem } from "../loading/policy-error.ts";
import { createMatcher, type Matcher } from "../patterns.ts";
import type { Policy } from "../policy.ts";
import { checkProvenance } from "../provenance/check.ts";
import { parseSelector, type Selector } from "../provenance/selection.ts";
import { type RuleOptions, ruleOptionsSchema } from "../rule-mode.ts";
import { name } from "../schema-parts.ts";
import type { Clause, RuleKind } from "./rule-kind.ts";

const path = z
  .string()
  .regex(/^[^.[\]]+(?:\.[^.[\]]+)*$/, "a path is keys joined by dots, such as recipient.iban, with no index");

const source = z.union([
  z.literal("user"),
  z.strictObject({
    tool: name.describe("A tool whose successful results are trusted; * is a wildcard."),
    field: path.optional().describe("The trusted part of its result; every scalar and map key if absent."),
  }),
  z.strictObject({ context: path.describe("A part of the context that the application supplies.") }),
]);

const entry = z.strictObject({
  ...ruleOptionsSchema,
  argument: path.describe("It passes through arrays, and every scalar under it is checked."),
  from: z.array(source).min(1).describe("The sources that each value may come from."),
  on_violation: z.enum(["block", "ask"]).optional().describe("block if absent."),
});

const schema = { provenance: z.array(entry).describe("Where the values of arguments must come from.") };

export interface ToolSource {
  kind: "tool";
  source: Source;
  /** Distinguishes this tool and field from others in the store. It is part of the stored format. */
  id: string;
  selector: Selector;
}

export type CompiledSource =
  ToolSource | { kind: "user"; source: Source } | { kind: "context"; source: Source; selector: Selector };

export interface ProvenanceRule extends Clause, RuleOptions {
  selector: Selector;
  sources: CompiledSource[];
  asks: boolean;
}

export interface ProvenancePlan {
  provenance: ProvenanceRule[];
  /** The parts of this tool's result that any rule of the policy trusts. */
  resultSources: ToolSource[];
  /** A rule of the policy trusts the user, so every call records the user's new messages. */
  recordsUserText: boolean;
}

export const provenance: RuleKind<ProvenancePlan, typeof schema> = {
  schema,
  validate: validateSourceTools,
  compile({ policy, tool, entries }) {
    const { toolSources, trustsUser } = getPolicySources(policy);
    return {
      provenance: entries.flatMap(({ rules, locate, compileClause }) =>
        (rules.provenance ?? []).map(({ name, mode, argument, from, on_violation }, index) => ({
          // A request for approval refers to a clause. This one has no condition of its own.
          ...compileClause(true, "provenance", locate("provenance", index)),
          name,
          mode,
          selector: parseSelector(argument),
          sources: from.map(compileSource),
          asks: on_violation === "ask",
        })),
      ),
      resultSources: toolSources.flatMap(({ matches, source }) => (matches(tool) ? source : [])),
      recordsUserText: trustsUser,
    };
  },
  stage: "stateful",
  createCheck: ({ tool, provenance: rules }) =>
    rules.length > 0 ? (bindings, state) => checkProvenance(tool, rules, bindings, state) : undefined,
};

function compileSource(source: Source): CompiledSource {
  if (source === "user") return { kind: "user", source };
  if ("context" in source) return { kind: "context", source, selector: parseSelector(source.context) };
  const id = JSON.stringify([source.tool, source.field]);
  return { kind: "tool", source, id, selector: parseSelector(source.field) };
}

interface PolicySources {
  toolSources: { matches: Matcher; source: ToolSource }[];
  trustsUser: boolean;
}

const sourcesByPolicy = new WeakMap<Policy, PolicySources>();

/** Sources belong to a conversation, so one agent's rule may trust another agent's tool. */
function getPolicySources(policy: Policy): PolicySources {
  const cached = sourcesByPolicy.get(policy);
  if (cached) return cached;
  const sources = Object.values(policy.definition.agents)
    .flatMap(({ every_tool, declared_tools }) => [every_tool, ...Object.values(declared_tools)])
    .flatMap((rules) => rules?.provenance ?? [])
    .flatMap(({ from }) => from);
  const toolSources = new Map<string, PolicySources["toolSources"][number]>();
  for (const source of sources) {
    if (source === "user" || "context" in source) continue;
    const compiled = compileSource(source) as ToolSource;
    toolSources.set(compiled.id, { matches: createMatcher([source.tool]), source: compiled });
  }
  const policySources = { toolSources: [...toolSources.values()], trustsUser: sources.includes("user") };
  sourcesByPolicy.set(policy, policySources);
  return policySources;
}

function validateSourceTools(definition: DefinitionNode): Problem[] {
  const agents = selectNodes([definition], "agents.*");
  const sourceTools = selectStrings(selectTools(agents), "provenance.[].from.[].tool");
  if (sourceTools.length === 0) return [];
  const declared = selectNodes(agents, "declared_tools.*").map(({ path }) => String(path.at(-1)));
  const isDeclared = createMatcher(declared);
  return sourceTools
    .filter(({ value }) => !isDeclared(value) && !declared.some(createMatcher([value])))
    .map(({ value, path }) => ({
      path,
      message: `No agent declares the tool ${quoteName(value)}, so it cannot be a source.`,
      fix: formatSuggestion(value, declared) ?? "Add it to an agent's declared_tools.",
    }));
}
