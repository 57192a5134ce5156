import type {
  Approval,
  ApprovalAnswer,
  ApprovalEligibility,
  ApprovalStatus,
  Attribution,
  Reviewer,
} from "../model/approval.ts";
import type { RuleLocation } from "../model/call.ts";
import type { AuditEvent, ChainLink, EventFilter } from "../model/event.ts";
import type { KillScope, KillSwitch, UnsettledCall, WorkflowMove } from "../model/state.ts";
import type { PolicyFile } from "../policy/policy.ts";

/** A `Date`, an ISO 8601 string, or milliseconds since 1970. */
export type Timestamp = Date | string | number;

export interface TimeRange {
  /** Inclusive. */
  since?: Timestamp;
  /** Exclusive. */
  until?: Timestamp;
}

export interface EventQuery extends EventFilter, TimeRange {
  /** Words that must each occur in the arguments' values or the user's request, in any letter case. */
  search?: string;
  /** Calls that this rule in `warn` mode would have blocked: its `name` or, if it has none, its kind. */
  warning?: string;
  /** An event's `cursor`; exclusive. */
  after?: string;
  before?: string;
  /** Selects the one event that has this `cursor`. */
  cursor?: string;
  /** Selects the events that this number of `stats` counts. */
  statistic?: Statistic;
  /** Every match if absent. */
  limit?: number;
  /** Selects the last `limit` matches instead of the first. The result is still oldest first. */
  newest?: boolean;
}

export interface Counts {
  /** Calls that have a verdict, observed ones included. A pending call has none yet. */
  calls: number;
  /** Blocked calls, including those whose approval was rejected, expired or was voided. */
  refused: number;
  /** Allowed in `warn` mode, and would otherwise have been blocked. */
  warned: number;
  /** Withheld results, including those of observed calls that a rule would have blocked. */
  withheld: number;
}

export type Statistic = keyof Counts;

export interface Stats extends Counts {
  /** `refused` over `calls`; 0 without calls. */
  refusedShare: number;
  /** Blocks by rule, in descending order, each with its share of all calls. */
  byRule: { rule: string; refused: number; share: number }[];
  /** Blocks by each rule that has a `name`, in descending order. */
  byRuleName: { agent: string; tool: string; ruleName: string; refused: number }[];
  /**
   * For each rule in `warn` mode, in descending order: the `calls` that it would have blocked, and how many
   * of them were `allowed`, because no other rule blocked them.
   */
  byWarning: { agent: string; tool: string; warning: string; calls: number; allowed: number }[];
  byTool: (Counts & { tool: string })[];
  byAgent: (Counts & { agent: string })[];
  /** Hours with events only, oldest first. */
  byHour: (Counts & { hour: number })[];
}

/** The head of each chain that has events. Stored elsewhere, it detects a truncated log or a removed chain. */
export interface Checkpoint {
  version: 1;
  heads: ChainLink[];
}

export interface Verification {
  ok: boolean;
  /** The number of events that verified. */
  events: number;
  /** The first problem found. */
  problem?: {
    kind: "edited" | "removed" | "reordered" | "cut";
    chain: string;
    seq: number;
    message: string;
    /** The event at which verification stopped. Absent if the problem is at the end of a chain. */
    cursor?: string;
  };
  /** The heads that were reached. Save it only when `ok`. */
  checkpoint: Checkpoint;
}

export interface ApprovalQuery {
  /** `pending` if absent. */
  status?: ApprovalStatus | "all";
  agent?: string;
  tenant?: string;
  /** `age`, oldest first, if absent. A page in `id` order is read without a scan of the other approvals. */
  order?: "age" | "id";
  /** The id of the previous page's last approval. */
  after?: string;
  /** Every match if absent. */
  limit?: number;
  /** Truncates long arguments and input. */
  abridged?: boolean;
}

export interface BudgetQuery {
  agent?: string;
  tenant?: string;
  /** The value of a limit's `by`, or one element of it if it is an array. */
  by?: string;
  /** 1,000 if absent. */
  limit?: number;
}

export interface Budget {
  /** Absent for a limit with `scope: policy`. */
  agent?: string;
  /** For a limit with `scope: policy`, the agents that share the total. */
  sharedBy?: readonly string[];
  limit: string;
  by?: string;
  /** Set if the limit's `by` reads `tenant`, and only this tenant has been charged. */
  tenant?: string;
  /** Exact decimals. `max` is from the admin's policy or, without one, from the total's last call. */
  used: string;
  max: string;
  /** The admin's policy has no constant `max` for this limit. */
  maxFromLastCall?: true;
  /** The window of the latest check, in milliseconds. Absent for a limit without `per`. */
  per?: number;
}

export type WorkflowKey = string | number | (string | number)[];

export interface WorkflowState {
  /** Absent for a key that no call has touched, unless the admin was given the policy. */
  state?: string;
  /** The transition that an unsettled call has reserved. */
  held?: { call: string; to: string };
  /** Oldest first, without the transitions that were pruned. */
  history: WorkflowMove[];
  /** Present if `limit` left transitions out: the `after` of the next page. */
  next?: number;
}

export interface HistoryQuery {
  after?: number;
  /** The whole history if absent. */
  limit?: number;
}

export interface StoredPolicy {
  digest: string;
  /** The root file, then those that it includes. A policy that is defined in code is one JSON text. */
  files: PolicyFile[];
  /** The position in `files` of the requested `path`, if they have it. */
  place?: RuleLocation;
}

/** An operator's interface to a store. A request that cannot be fulfilled rejects with a `RequestError`. */
export interface Admin {
  /** Oldest first. */
  events(query?: EventQuery): Promise<AuditEvent[]>;
  stats(query?: TimeRange & { agent?: string; tenant?: string }): Promise<Stats>;
  /** Only an admin that has the store itself calls `onProgress`. */
  verify(
    checkpoint?: Checkpoint,
    onProgress?: (checked: number, total: number) => void,
  ): Promise<Verification>;
  /** A policy that a gateway has run. `digest` is an event's `policy`, and `path` its `place.path`. */
  policy(digest: string, query?: { path?: string }): Promise<StoredPolicy | undefined>;
  prune(request: Attribution & { before: Timestamp }): Promise<{ events: number; entries: number }>;

  approvals(query?: ApprovalQuery): Promise<Approval[]>;
  approval(id: string): Promise<Approval | undefined>;
  approve(id: string, answer: Omit<ApprovalAnswer, "approved">): Promise<Approval>;
  reject(id: string, attribution: Attribution & Reviewer): Promise<Approval>;
  /** Removes this person's approval from a call that has not been released. */
  retract(id: string, attribution: Attribution & Reviewer): Promise<Approval>;
  /** What `reviewer` can do with the approval now. */
  eligibility(id: string, reviewer: Reviewer): Promise<ApprovalEligibility>;

  kill(request: KillScope & Attribution): Promise<void>;
  resume(request: KillScope & Attribution): Promise<void>;
  killSwitches(): Promise<KillSwitch[]>;

  /** In the order of their ids; all of them without a `limit`. `after` is a call's id, and exclusive. */
  unsettled(query?: { tenant?: string; after?: string; limit?: number }): Promise<UnsettledCall[]>;
  /** With `done`, keeps the charges and applies the transition. Otherwise releases both. */
  settle(id: string, request: Attribution & { done: boolean }): Promise<void>;

  /** Totals that are in use, in descending order of the fraction used. */
  budgets(query?: BudgetQuery): Promise<Budget[]>;
  workflow(workflow: string, key: WorkflowKey, query?: HistoryQuery): Promise<WorkflowState>;
  /** Sets a state that changed outside any call. A reserved transition must be settled first. */
  setWorkflow(workflow: string, key: WorkflowKey, request: Attribution & { state: string }): Promise<void>;
}
