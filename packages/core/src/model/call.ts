import type { JsonObject } from "../util/json.ts";

export const RISKS = ["low", "medium", "high"] as const;
export type Risk = (typeof RISKS)[number];

/** Who a call is made for, and the request that led to it. */
export interface Identity {
  /** The customer organization. Facts, labels, turns and keys are separate for each tenant. */
  tenant?: string;
  user?: string;
  /** What the user asked for. */
  input?: string;
  /** A model wrote `input`, as it does a sub-agent's task, so `provenance` does not count it as the user's. */
  inputFromModel?: boolean;
  /** What the user has written in this conversation, oldest first. Only `provenance` reads it. */
  userMessages?: readonly string[];
  conversation?: string;
  /** Calls with one turn id share their loop counts. */
  turn?: string;
  channel?: string;
  context?: Record<string, unknown>;
  /** `false` disables the loop guardrails, for a script. */
  loops?: boolean;
}

export const IDENTITY_FIELDS = [
  "tenant",
  "user",
  "input",
  "inputFromModel",
  "userMessages",
  "conversation",
  "turn",
  "channel",
  "context",
  "loops",
] as const satisfies (keyof Identity)[];

/** An identity field that is blank, or is not a string, counts as absent. */
export function isNonBlank(value: unknown): value is string {
  return typeof value === "string" && value.trim() !== "";
}

export interface Call<Args = unknown> extends Identity {
  tool: string;
  args: Args;
  agent?: string;
  /** The risk that the tool was registered with. The policy's own `risk` wins. */
  risk?: Risk;
  /** A call with a key runs at most once for its agent, tenant, user and conversation. */
  idempotencyKey?: string;
  /**
   * A framework's name for this call, the same on every retry and resume. It acts as the
   * idempotency key unless the tool is `read_only`, and it finds a pending call's approval again.
   * No other call of the agent and tenant may have it: a call with it for another user or conversation,
   * or one that has lost or gained its tenant, is blocked.
   */
  resumeKey?: string;
  /** Shared by the calls of one model response. Their failures count as one in a streak. */
  batch?: string;
  /** The model can no longer see this call's earlier result, so a `read_only` call is not a repeat. */
  reread?: boolean;
}

/** A call that `readCall` has checked and copied: private, plain JSON. */
export interface CheckedCall extends Call<JsonObject> {
  agent: string;
  context?: JsonObject;
  /** When several guards govern one tool: the ids that the outer ones gave to this call, outermost first. */
  outerCalls?: string[];
  /** A digest of the user's messages. Without `conversation`, the call's approval is indexed under it. */
  transcript?: string;
  /** Sent to a gateway: how many earlier messages `userMessages` omits until a rule needs them. */
  omittedMessageCount?: number;
  /** In a replay: the placeholders in `args` are the log's, and not the model's. */
  hasRedactedArgs?: boolean;
}

/** Absolute paths, each with its location after symbolic links are followed, or `null` if that failed. */
export type ResolvedPaths = Record<string, string | null>;

export const CALL_FIELDS = [
  "tool",
  "args",
  "agent",
  "risk",
  "idempotencyKey",
  "resumeKey",
  "batch",
  "reread",
  ...IDENTITY_FIELDS,
] as const satisfies (keyof Call)[];

export const RULES = [
  "killed",
  "invalid_call",
  "placeholder",
  "calls_per_turn",
  "deny_tools",
  "max_risk",
  "grants",
  "declared_tools",
  "max_amount",
  "require",
  "provenance",
  "shell",
  "sql",
  "labels",
  "transition",
  "limits",
  "repeats",
  "quality",
  "needs_approval",
  "failed_if",
  "withhold_if",
  "result_check",
  "invalid_result",
  "remember",
  "replay",
  "cancelled",
  "unavailable",
] as const;

/** The step that decided. */
export type Rule = (typeof RULES)[number];

/** A rule's location in the policy. A policy written in code has no file or line. */
export interface RuleLocation {
  /** Such as `agents.support.declared_tools.issue_refund.require[0]`. */
  path: string;
  file?: string;
  line?: number;
}

export interface Violation {
  rule: Rule;
  /** The `name` that the policy gives the rule. */
  ruleName?: string;
  /** Written for the model: whether the call ran, why not, and what would help. */
  reason: string;
  place?: RuleLocation;
  /** For the log and not for the model: the error behind a rule that could not be evaluated. */
  detail?: string;
  /** Not for the model: the text of the rule's condition. */
  condition?: string;
  /** Not for the model. */
  values?: DecisionValues;
}

/** What a rule read, redacted and truncated, by expression: `{ amount: 520, cap: 500 }`. */
export type DecisionValues = JsonObject;

/** A violation that did not block its call. If a call's warnings exceed 16 KiB, the last have only names. */
export type RuleWarning = Pick<Violation, "rule"> & Partial<Violation>;

/** A rule without a `name` is identified by its kind. */
export function getRuleName({ rule, ruleName }: RuleWarning): string {
  return ruleName ?? rule;
}

export interface QualityReport {
  passed: boolean;
  /** From 0 to 1. */
  score: number;
  checks: { name: string; passed: boolean; score?: number; weight?: number; note?: string }[];
}
