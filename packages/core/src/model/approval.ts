import type { JsonObject } from "../util/json.ts";
import type { DecisionValues, RuleLocation, RuleWarning } from "./call.ts";
import type { ValueSource } from "./provenance.ts";

/** Who performed an action, and why. Both are recorded. */
export interface Attribution {
  by: string;
  note?: string;
}

export type ApprovalStatus = "pending" | "approved" | "rejected" | "expired" | "voided" | "used";

/** The person who answers an approval. A gateway takes every field from the request's key or session. */
export interface Reviewer {
  /** The display name. */
  by: string;
  /** The person's stable id, which is `approver.id` in a policy. `by` if absent. */
  subject?: string;
  roles?: string[];
  /** The credential identifies no person, so it can approve only a call that requires one approval. */
  anonymous?: boolean;
  /** The id of the key that was used. The approval stops counting when that key is revoked. */
  credential?: string;
  /** The time at which the approval stops counting, because its key expires. */
  credentialExpiresAt?: number;
  /** The person for whom `by` relays an answer. It grants nothing, and stops them approving their own call, or twice. */
  reportedBy?: string;
}

export interface ApprovalAnswer extends Attribution, Reviewer {
  approved: boolean;
  /** Used as `note`, if that is absent. */
  reason?: string;
  /** All the arguments as they should run. What is left as it was shown keeps its original value. */
  args?: Record<string, unknown>;
  /** Accepts an edit that the policy would block, for a caller that resumes the call at once and reports the block. */
  skipEditCheck?: boolean;
  /** The `revision` that the reviewer saw. The answer is rejected if the arguments were edited since. */
  revision?: number;
}

export interface RecordedAnswer extends Attribution {
  approved: boolean;
  subject?: string;
  roles: string[];
  time: number;
}

/** A stage of `approvers` that applies to a call. */
export interface ApprovalStage {
  name?: string;
  count: number;
  /** The conditions on its approvers. */
  that: string[];
  /** The names of the people who count for it. It is met when there are `count` of them. */
  approvedBy: string[];
}

export interface ApprovalHistoryEntry extends Attribution {
  /** `revoked`: the key that `by` approved with was revoked, or expired. */
  action: "approved" | "edited" | "rejected" | "retracted" | "revoked";
  time: number;
}

/** What one reviewer can do with an approval now, besides rejecting it. */
export interface ApprovalEligibility {
  /** Their approval would bring the call closer to release. */
  canApprove: boolean;
  /** Why it would not. */
  reason?: string;
  canRetract: boolean;
}

/** A pending call as a reviewer sees it: card numbers and secrets are redacted. */
export interface Approval {
  id: string;
  status: ApprovalStatus;
  agent: string;
  tool: string;
  tenant?: string;
  user?: string;
  conversation?: string;
  channel?: string;
  input?: string;
  /** With the latest edit, if there is one. */
  args: JsonObject;
  /** After an edit: the arguments as they were requested. */
  originalArgs?: JsonObject;
  /** Arguments, `input` or `history` are truncated. Read the whole approval before answering it. */
  abridged?: true;
  /** How many times the arguments were edited. */
  revision: number;
  /** Why the call requires approval. It quotes the rule's condition, so it is not for the model. */
  reason: string;
  /** The `name` of the rule that requires it. */
  ruleName?: string;
  /** What the rule read. An edit removes them, since they describe the earlier arguments. */
  values?: DecisionValues;
  place?: RuleLocation;
  /** Each rule in `warn` mode that would have blocked the call. */
  warnings?: RuleWarning[];
  /** The source of each value that `provenance` checked. */
  sources?: ValueSource[];
  /** How many distinct people must approve. */
  needed: number;
  /** Present if the policy has a list of stages. Their counts add up to `needed`. */
  stages?: ApprovalStage[];
  /** The answers that stand. An edit voids those before it. */
  answers: RecordedAnswer[];
  /** The last 50 actions of reviewers, oldest first, including answers that no longer stand. */
  history?: ApprovalHistoryEntry[];
  /** It outlives the request that created it, and identical calls join it. */
  deferred?: true;
  /** Why it was voided. */
  voided?: string;
  createdAt: number;
  expiresAt: number;
}
