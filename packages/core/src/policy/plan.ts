import { compileExpression } from "../expression/expression.ts";
import { RISKS, type Risk } from "../model/call.ts";
import type { UnionToIntersection } from "../util/types.ts";
import type { Bindings } from "./bindings.ts";
import type { Path, Policy } from "./policy.ts";
import { guessRisk } from "./risk.ts";
import { RULE_KINDS } from "./rules/order.ts";
import type { Check, Clause, EntryCompiler, RuleStage } from "./rules/rule-kind.ts";
import type { Mode, ToolDefinition } from "./schema.ts";
import type { Block } from "./violations.ts";

/** One part of the policy that applies to a tool: `every_tool`, a wildcard, or its own name. */
export interface Entry {
  rules: ToolDefinition;
  path: Path;
  exact: boolean;
}

export interface AgentSettings {
  /** The policy's mode, or `warn` if the agent relaxes its `block`. */
  mode: Mode;
  loops: { no_progress: number; failures: number; repeats: number; calls_per_turn: number };
  approvalTimeout: number;
}

/** The part of a plan that belongs to no kind of rule. */
export interface BasePlan extends AgentSettings {
  tool: string;
  statedRisk: Risk | undefined;
  guessedRisk: Risk;
  readOnly: boolean;
  polls: boolean;
  releaseOnError: boolean;
  /** Every expression of every rule. */
  clauses: Clause[];
}

type RuleFields = UnionToIntersection<ReturnType<NonNullable<(typeof RULE_KINDS)[number]["compile"]>>>;

/** Everything that the policy specifies for one agent's tool. Each list of checks is in the rule order. */
export interface Plan extends BasePlan, RuleFields {
  preconditions: Check[];
  /** The checks after the preconditions. */
  checks: { stage: RuleStage; check: Check }[];
  statelessChecks: ((bindings: Bindings) => Block | undefined)[];
  /** A rule that `evaluate` applies reads facts or labels. */
  readsState: boolean;
}

interface PlanInput {
  policy: Policy;
  agent: string;
  tool: string;
  isDeclared: boolean;
  settings: AgentSettings;
  /** Least specific first. Their checks add up, and for a single value the last one wins. */
  entries: readonly Entry[];
}

export function compilePlan({ settings, entries, ...input }: PlanInput): Plan {
  const { policy, tool } = input;
  const getFlag = (key: "read_only" | "polls" | "release_on_error"): boolean =>
    entries.findLast(({ rules }) => rules[key] !== undefined)?.rules[key] ?? false;
  const clauses: Clause[] = [];
  const base: BasePlan = {
    ...settings,
    tool,
    statedRisk: findStatedRisk(entries),
    guessedRisk: guessRisk(tool),
    readOnly: getFlag("read_only"),
    polls: getFlag("polls"),
    releaseOnError: getFlag("release_on_error"),
    clauses,
  };
  const compiler = { ...input, entries: entries.map((entry) => createEntryCompiler(policy, entry, clauses)) };
  const compiled: BasePlan & RuleFields = Object.assign(
    base,
    ...RULE_KINDS.map((kind) => kind.compile?.(compiler)),
  );

  const checks = RULE_KINDS.flatMap(({ stage, createCheck }) => {
    const check = createCheck?.(compiled);
    return stage && check ? { stage, check } : [];
  });
  const selectChecks = (selected: RuleStage): Check[] =>
    checks.flatMap(({ stage, check }) => (stage === selected ? check : []));
  return {
    ...compiled,
    preconditions: selectChecks("precondition"),
    checks: checks.filter(({ stage }) => stage !== "precondition"),
    statelessChecks: selectChecks("stateless") as Plan["statelessChecks"],
    readsState: clauses.some(
      ({ rule, expression: { variables } }) =>
        ["max_amount", "require", "needs_approval"].includes(rule) &&
        (variables.has("facts") || variables.has("labels")),
    ),
  };
}

function createEntryCompiler(
  policy: Policy,
  { rules, path, exact }: Entry,
  clauses: Clause[],
): EntryCompiler<ToolDefinition> {
  const compileClause: EntryCompiler<ToolDefinition>["compileClause"] = (source, rule, place, options) => {
    const clause = {
      expression: compileExpression(String(source), policy.variables),
      place,
      rule,
      exact,
      ...options,
    };
    clauses.push(clause);
    return clause;
  };
  return {
    rules,
    // Frozen, since every caller of `evaluate` is given the same object.
    locate: (...steps) => Object.freeze(policy.locate([...path, ...steps])),
    compileClause,
    compileQuantity: (source, rule, place, options) =>
      typeof source === "number" ? source : compileClause(source, rule, place, options),
  };
}

/** The tool's own entry wins. Among wildcards that disagree, the highest risk wins. */
function findStatedRisk(entries: readonly Entry[]): Risk | undefined {
  const ownRisk = entries.find(({ exact }) => exact)?.rules.risk;
  return ownRisk ?? RISKS.findLast((risk) => entries.some(({ rules }) => rules.risk === risk));
}
