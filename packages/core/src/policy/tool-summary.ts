import type { Risk } from "../model/call.ts";
import { SetupError } from "../model/errors.ts";
import type { Redactor } from "../redaction/redact.ts";
import { isRecord } from "../util/json.ts";
import { canReadArgument } from "./argument-reads.ts";
import { resolveRisk } from "./evaluate.ts";
import { createMatcher } from "./patterns.ts";
import type { Plan } from "./plan.ts";
import type { Policy } from "./policy.ts";
import type { Clause } from "./rules/rule-kind.ts";
import { canRequestApproval } from "./rules/shell.ts";

export interface ToolRegistration {
  name: string;
  /** The JSON Schema of its arguments, where it is known. */
  schema?: unknown;
  risk?: Risk;
}

export interface ToolSummary {
  risk: Risk;
  /** The agent's mode is `block`. In the others the policy requests no approval, so a tool's own approval is left to its framework. */
  enforced: boolean;
  /** Every call is blocked, whoever makes it and with whatever arguments. */
  neverAllowed: boolean;
  readOnly: boolean;
  /** The policy may require approval for a call. */
  mayAsk: boolean;
  /** It may, and there is no approver, so `preCheck` would return `ask`. */
  pauses: boolean;
  /** It may, and the call would wait for the approver's decision. A deferred call does not wait. */
  waits: boolean;
  /** The tool has no `approvers`, so an approval that names nobody counts. */
  acceptsAnyApprover: boolean;
  /** The rules that work only if the call's result is seen, such as `redact`. */
  needsResult: string[];
  /** A `provenance` rule of any tool trusts the user, so `userMessages` should be complete. */
  needsUserMessages: boolean;
  /** The tool's `redact` rules, for its output outside its result, such as a log line. */
  redact?: Redactor;
  /** Whether a rule can read the argument at `path`, or a value inside it. Always false in `off` mode. */
  readsArgument(path: readonly (string | number)[]): boolean;
  /** Whether the policy declares, denies or grants the tool by a name or a pattern other than `*`. */
  isNamed(): boolean;
}

export function summarizeTool(
  policy: Policy,
  agent: string,
  tool: ToolRegistration,
  hooks: { approver?: unknown; resultChecks?: readonly unknown[] },
): ToolSummary {
  const plan = policy.getPlan(agent, tool.name);
  checkArgumentNames(plan, tool.schema);
  const risk = resolveRisk(plan, tool.risk);
  const enforced = plan.mode === "block";
  const recorded = policy.mode !== "off";
  const mayAsk =
    enforced &&
    (plan.needsApproval.length > 0 ||
      plan.shell.some(canRequestApproval) ||
      plan.provenance.some(({ asks, mode }) => asks && mode !== "warn"));
  const resultRules: Record<string, unknown> = {
    failed_if: recorded && plan.failedIf.length,
    withhold_if: recorded && plan.withholdIf.length,
    redact: plan.redactor,
    remember: recorded && plan.memories.length,
    provenance: recorded && plan.resultSources.length,
    transition: recorded && plan.transitions.length,
    release_on_error: recorded && plan.releaseOnError,
    resultChecks: recorded && hooks.resultChecks?.length,
  };
  return {
    risk,
    enforced,
    neverAllowed: enforced && (plan.forbidden[risk] ?? plan.undeclared) !== undefined,
    readOnly: plan.readOnly,
    mayAsk,
    pauses: mayAsk && hooks.approver === undefined,
    waits: mayAsk && hooks.approver !== undefined && hooks.approver !== "defer",
    acceptsAnyApprover: plan.approvers.place === undefined,
    needsResult: Object.keys(resultRules).filter((rule) => resultRules[rule]),
    needsUserMessages: recorded && plan.recordsUserText,
    redact: plan.redactor,
    readsArgument: (path) => recorded && canReadArgument(plan, path),
    isNamed: () => createMatcher(listToolPatterns(policy, agent))(tool.name),
  };
}

function listToolPatterns({ definition }: Policy, agent: string): string[] {
  const { agents, deny_tools: denied = [], grants = [] } = definition;
  const granted = grants.flatMap((grant) => [grant.allow_tools ?? [], grant.deny_tools ?? []].flat());
  const declared = Object.keys(agents[agent]?.declared_tools ?? {});
  return [...declared, ...denied, ...granted].filter((pattern) => pattern !== "*");
}

/** A misspelt argument would block every call or, behind `has()`, switch its rule off. */
function checkArgumentNames(plan: Plan, schema: unknown): void {
  if (plan.undeclared || schema === undefined) return;
  const problems = new Set<string>();
  for (const use of listArgumentUses(plan)) {
    const { place } = use;
    const missing = findMissingProperty(schema, use);
    if (!missing) continue;
    const location = place.line ? `${place.file ?? "line "}:${place.line}` : place.path;
    const known =
      missing.known.length > 0 ? `It has: ${missing.known.join(", ")}.` : "It has no arguments there.";
    problems.add(
      `${location}: a rule reads args.${missing.path}, which ${plan.tool} does not take. ${known}`,
    );
  }
  if (problems.size > 0) throw new SetupError([...problems].join("\n"));
}

interface ArgumentUse {
  path: readonly string[];
  place: Clause["place"];
  /** The path passes through arrays, and `*` in it is any key. */
  isSelector?: true;
}

function* listArgumentUses(plan: Plan): Generator<ArgumentUse> {
  const defaultAmount = plan.amount === undefined;
  if (defaultAmount && plan.caps[0]) yield { path: ["amount"], place: plan.caps[0].place };
  // An absent argument passes, so a rule that many tools share may name one that only some of them have.
  for (const { selector, place, exact } of plan.provenance)
    if (exact) yield { path: selector, place, isSelector: true };
  for (const { expression, place, exact } of plan.clauses) {
    for (const { path, guarded } of expression.paths) {
      // A rule that many tools share may test for an argument that only some of them have.
      if (path[0] === "args" && (exact || !guarded)) yield { path: path.slice(1), place };
    }
    if (defaultAmount && exact && expression.variables.has("amount")) yield { path: ["amount"], place };
  }
}

/** Only a schema that lists its properties, and is not open to others, can lack one. */
function findMissingProperty(
  schema: unknown,
  { path, isSelector }: ArgumentUse,
): { path: string; known: string[] } | undefined {
  let current = schema;
  for (const [depth, name] of path.entries()) {
    while (isSelector && isRecord(current) && current.type === "array") current = current.items;
    if (isSelector && name === "*") return undefined;
    if (!isRecord(current) || !isRecord(current.properties)) return undefined;
    const { properties, additionalProperties, patternProperties, anyOf, oneOf, allOf } = current;
    if (!Object.hasOwn(properties, name)) {
      if (additionalProperties || patternProperties || anyOf || oneOf || allOf) return undefined;
      return { path: path.slice(0, depth + 1).join("."), known: Object.keys(properties) };
    }
    current = properties[name];
  }
  return undefined;
}
