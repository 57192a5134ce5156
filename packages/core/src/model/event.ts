import type { Json, JsonObject } from "../util/json.ts";
import type {
  DecisionValues,
  QualityReport,
  ResolvedPaths,
  Risk,
  Rule,
  RuleLocation,
  RuleWarning,
} from "./call.ts";
import type { ValueSource } from "./provenance.ts";

/**
 * - `before`: the decision on a call, `allow` or `block`. Each call has one.
 * - `after`: how an allowed call ended, `allow` or `withhold`.
 * - `observed`: a call that was reported only after it had run.
 * - `replay`: a keyed call that was repeated, and did not run again.
 * - `approval`: approval was requested (`ask`), answered or voided.
 * - `admin`: an operator's action.
 */
export type EventType = (typeof EVENT_TYPES)[number];
export const EVENT_TYPES = ["before", "after", "observed", "replay", "approval", "admin"] as const;

export type Verdict = (typeof VERDICTS)[number];
export const VERDICTS = ["allow", "block", "withhold", "ask"] as const;

/** `unknown` follows an abort or a timeout; `paused` is a handler that its framework will start again. */
export type ExecutionStatus = "succeeded" | "failed" | "unknown" | "paused";

/** What an event's hash covers. Card numbers and secrets are redacted in every field. */
export interface EventBody {
  type: EventType;
  /** Milliseconds since 1970. */
  time: number;
  /** Shared by all the events of one call, its approval's included. */
  call?: string;
  agent?: string;
  tool?: string;
  tenant?: string;
  user?: string;
  conversation?: string;
  turn?: string;
  channel?: string;
  input?: string;
  /** A model wrote `input`. */
  inputFromModel?: boolean;
  /** How many `userMessages` the call had besides `input`. Their text is not recorded. */
  earlierMessageCount?: number;
  loops?: boolean;
  /** The model could no longer see the result of an earlier, identical call. */
  reread?: boolean;
  /** The ids that outer guards gave to this same call. */
  outerCalls?: string[];
  args?: Json;
  /** On a reviewer's answer or a voided approval: the arguments that it concerns. */
  callArgs?: Json;
  /** The caller's context, with what `enrich` added. */
  context?: Json;
  /** The paths that `within()` read and that did not resolve to themselves. */
  resolvedPaths?: ResolvedPaths;
  risk?: Risk;
  /** The risk that the tool was registered with, if any. */
  registeredRisk?: Risk;
  /** The digest of the policy in force. */
  policy?: string;
  /** On a `change_policy` event: the digest of the policy that `policy` replaced. */
  previousPolicy?: string;

  verdict?: Verdict;
  rule?: Rule;
  /** The `name` that the policy gives `rule`. */
  ruleName?: string;
  reason?: string;
  place?: RuleLocation;
  detail?: string;
  /** The text of the rule's condition. */
  condition?: string;
  /** What the rule read when it blocked, warned or required approval. */
  values?: DecisionValues;
  /** In `warn` mode: `rule` would have blocked the call, and it was allowed. */
  warned?: true;
  /** Each rule in `warn` mode that would have blocked the call, whatever its verdict. */
  warnings?: RuleWarning[];
  /** The source of each value that `provenance` checked. */
  sources?: ValueSource[];
  /** 0 when `declared_tools` or `max_amount` blocked the call, 100 when both passed it. */
  toolTrust?: 0 | 100;
  quality?: QualityReport;
  /** The id of the approval that the event belongs to. */
  approval?: string;
  /** The tool's own definition required approval, whatever the policy specifies. */
  toolAsks?: true;
  /** No `after` event will follow: the framework does not show this call's result. */
  resultUnseen?: true;

  /** On an `observed` event: the action had already happened. */
  ran?: true;
  outcome?: ExecutionStatus;
  /** The tool itself reported success: `outcome` is what this rule derived from its result. */
  failedBy?: "failed_if";
  /** The tool's code never started, so the call's reservations were released. */
  notStarted?: true;
  durationMs?: number;
  /** The result after its checks. */
  result?: Json;
  error?: string;
  guidance?: string;

  /** On `approval` and `admin` events: what was done, by whom, and why. */
  action?: string;
  by?: string;
  note?: string;
  data?: JsonObject;

  /** The fields in which something was redacted. */
  scrubbed?: string[];
  /** The fields that were truncated at 16 KiB, each with the digest of its full value. */
  cut?: Record<string, string>;
}

/** An event's position in its writer's hash chain. */
export interface ChainLink {
  chain: string;
  /** Counts from 1. */
  seq: number;
  hash: string;
}

export interface AuditEvent extends EventBody, ChainLink {
  /** Pass it as `after` or `before` to read on from here. Events given to `onEvent` have none. */
  cursor?: string;
}

export interface EventFilter {
  agent?: string;
  verdict?: Verdict;
  tool?: string;
  user?: string;
  conversation?: string;
  call?: string;
  type?: EventType;
  rule?: Rule;
  tenant?: string;
  ruleName?: string;
}

export const FILTER_FIELDS = [
  "agent",
  "verdict",
  "tool",
  "user",
  "conversation",
  "call",
  "type",
  "rule",
  "tenant",
  "ruleName",
] as const satisfies (keyof EventFilter)[];
