import * as z from "zod";
import type { UnionToIntersection } from "../util/types.ts";
import { retentionSchema } from "./retention.ts";
import { relaxableMode } from "./rule-mode.ts";
import { grantSchema } from "./rules/grants.ts";
import { RULE_KINDS } from "./rules/order.ts";
import { workflowSchema } from "./rules/transition.ts";
import { duration, name, patterns, risk } from "./schema-parts.ts";
import { variablesSchema } from "./variables.ts";

type RuleKeys = UnionToIntersection<NonNullable<(typeof RULE_KINDS)[number]["schema"]>>;

const ruleKeys: RuleKeys = Object.assign({}, ...RULE_KINDS.map((kind) => kind.schema));
const count = z.int().min(0);

const tool = z
  .strictObject({
    risk: risk.describe("Replaces the risk that is registered, or guessed from the name."),
    read_only: z.boolean().describe("The tool changes nothing."),
    polls: z.boolean().describe("The tool may be called repeatedly with the same arguments."),
    release_on_error: z.boolean().describe("A failed call releases its charges and its transition."),
    ...ruleKeys,
  })
  .partial();

const agent = z.strictObject({
  mode: relaxableMode.optional().describe("warn records this agent's violations without enforcing them."),
  loops: z
    .strictObject({ no_progress: count, failures: count, repeats: count, calls_per_turn: count })
    .partial()
    .optional()
    .describe("Guardrails counted for each turn; 0 disables one."),
  approval_timeout: duration.optional().describe("How long a call waits for approval; 15m if absent."),
  every_tool: tool.optional().describe("Rules added to each declared tool. It declares none."),
  declared_tools: z.record(name, tool).describe("The tools that the agent may call; * is a wildcard."),
});

export const includeSchema = z
  .array(name)
  .describe("Files or glob patterns, relative to this file. Each contains agents, workflows or variables.");

export const policySchema = z.strictObject({
  $schema: z.string().optional(),
  version: z.literal(1),
  include: includeSchema.optional(),
  mode: z
    .enum(["block", "warn", "off"])
    .optional()
    .describe("warn records violations without enforcing them."),
  deny_tools: patterns.optional().describe("Tools that no agent may call."),
  max_risk: risk.optional().describe("The highest risk that any agent may take."),
  exempt_tools: patterns.optional().describe("Lifts deny_tools and max_risk, and nothing else."),
  grants: z
    .array(grantSchema)
    .optional()
    .describe("Once there is one, a caller needs a grant for each tool."),
  retention: retentionSchema.optional(),
  variables: variablesSchema.optional(),
  agents: z.record(name, agent),
  workflows: z.record(name, workflowSchema).optional(),
});

const section = z.record(z.string(), z.unknown());

/** The members of its sections are validated once the files are merged. */
export const includedFileSchema = policySchema
  .pick({ $schema: true, version: true })
  .extend({ agents: section, workflows: section, variables: section })
  .partial();

export const ROOT_ONLY_KEYS: readonly string[] = Object.keys(policySchema.shape).filter(
  (key) => !(key in includedFileSchema.shape),
);

export type PolicyDefinition = Omit<z.infer<typeof policySchema>, "include">;
export type AgentDefinition = z.infer<typeof agent>;
export type ToolDefinition = z.infer<typeof tool>;
export type Mode = NonNullable<PolicyDefinition["mode"]>;
