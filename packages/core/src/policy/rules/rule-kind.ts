// What a kind of rule consists of. Each is one module in this directory, listed once in order.ts.

import type * as z from "zod";
import type { Expression } from "../../expression/expression.ts";
import type { QualityReport, Rule, RuleLocation, Violation } from "../../model/call.ts";
import type { Source } from "../../model/provenance.ts";
import type { Bindings } from "../bindings.ts";
import type { ExpressionUsage } from "../loading/expressions.ts";
import type { DefinitionNode } from "../loading/nodes.ts";
import type { Problem } from "../loading/policy-error.ts";
import type { BasePlan } from "../plan.ts";
import type { Path, Policy } from "../policy.ts";
import type { SourceRecorder } from "../provenance/check.ts";
import type { Scalar } from "../provenance/selection.ts";
import type { RuleOptions } from "../rule-mode.ts";
import type { BudgetStatus, ChargeRequest } from "./limits.ts";
import type { CompiledSource } from "./provenance.ts";
import type { Transition, WorkflowStatus } from "./transition.ts";

/**
 * - `precondition`: blocks in `warn` and `off` modes too, and is checked before the call's key and approval.
 * - `stateless`: needs only the call, so `evaluate` applies it, and so does the resume of a paused handler.
 * - `stateful`: needs a guard.
 * - `reserving`: is evaluated even after a violation if the call runs anyway, to work out what it reserves.
 */
export type RuleStage = "precondition" | "stateless" | "stateful" | "reserving";

/** `Fields` is what the kind adds to a tool's plan, and `Schema` has the keys that it adds to the policy. */
export interface RuleKind<Fields = object, Schema extends z.ZodRawShape = Record<never, never>> {
  schema?: Schema;
  /** The selector of each expression under a tool, and what it must evaluate to. */
  expressions?: Record<string, ExpressionUsage>;
  /** Further load-time checks, on the whole definition. */
  validate?(definition: DefinitionNode): Problem[];
  /** The key whose state a restart would lose, so that a policy with it needs an explicit store. */
  persistentKey?: keyof Schema & string;
  compile?(compiler: PlanCompiler<{ [Key in keyof Schema]?: z.infer<Schema[Key]> }>): Fields;
  stage?: RuleStage;
  /** Called once every kind has compiled. Returns nothing if no call to the tool can violate the rule. */
  createCheck?(plan: BasePlan & Fields): Check | undefined;
}

/** A `stateless` check gets no `state`. */
export type Check = (bindings: Bindings, state: RuleState) => RuleVerdict | undefined;

export type RuleVerdict =
  | (Violation & { verdict?: "block" })
  /** The caller must run its grader first. */
  | { verdict: "grade" }
  /** `clause` is absent when the tool's own definition requires the approval. */
  | { verdict: "ask"; clause: Clause | undefined };

/** What the engine knows of one call beyond its variables. */
export interface RuleState {
  /** A violation that the caller's process found. */
  readonly fault: Violation | undefined;
  /** The call has an approval record, which the engine then decides by. */
  readonly hasApproval: boolean;
  /** The tool's own definition requires approval. */
  readonly toolNeedsApproval: boolean;
  /** Absent until `provenance` checks an argument. */
  sources: SourceRecorder | undefined;
  /** Returns one of `sources` that has `value`. */
  findSource(value: Scalar, sources: readonly CompiledSource[]): Source | undefined;
  isKilled(): boolean;
  /** The call has not started before, and its caller has received the redaction placeholder. */
  mayCopyPlaceholder(): boolean;
  /** The turn's attempts, this one included. 0 outside a turn. */
  getAttemptCount(): number;
  /** How often the identical call has run in this turn since the last progress. */
  getRunCount(): number;
  readQuality(): QualityReport | "pending" | undefined;
  /** Takes effect only if the call runs. */
  reserveCharge(request: ChargeRequest): BudgetStatus;
  /** Takes effect only if the call runs. */
  reserveTransition(transition: Transition, key: unknown): WorkflowStatus;
}

/** Its `name` and `mode` are those of the entry that it belongs to. */
export interface Clause extends RuleOptions {
  expression: Expression;
  place: RuleLocation;
  rule: Rule;
  /** It was written for this tool by name, and not for a wildcard or `every_tool`. */
  exact: boolean;
  /** Why it requests approval, if its expression does not show that. The model may see it. */
  explanation?: string;
}

export type Quantity = number | Clause;

export interface PlanCompiler<Rules> {
  policy: Policy;
  agent: string;
  tool: string;
  isDeclared: boolean;
  /** The parts of the policy that apply to the tool, least specific first. */
  entries: EntryCompiler<Rules>[];
}

/** `every_tool`, a wildcard or the tool's own name. Compiling an expression adds it to the plan's `clauses`. */
export interface EntryCompiler<Rules> {
  rules: Rules;
  locate(...path: Path): RuleLocation;
  compileClause(source: string | true, rule: Rule, place: RuleLocation, options?: RuleOptions): Clause;
  compileQuantity(source: string | number, rule: Rule, place: RuleLocation, options?: RuleOptions): Quantity;
}
