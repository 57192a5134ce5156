import type { Rule, RuleLocation, Verdict } from "@checkrein/core";
import type { Plan } from "@checkrein/core/internal/authoring";
import type { AllowResponse, CheckedCall, DecisionDetails } from "@checkrein/core/internal/engine";
import type { Entry } from "../records/entry.ts";

export interface Decision extends DecisionDetails {
  /** `unknown` means that the record lacks what is needed to evaluate the call. */
  verdict: Verdict | "unknown";
  /** With `allow`, the rule that would block the call but for `warn` mode. */
  rule?: Rule;
  reason?: string;
  place?: RuleLocation;
}

/** One call, with its recorded and its replayed decision. */
export interface ReplayedCall {
  readonly call: CheckedCall;
  decision: Decision;
  recorded: Decision;
  /** True when the record has no more events for the call. Until then, both decisions can change. */
  isFinished: boolean;
}

export const ALLOWED: Decision = { verdict: "allow" };

/** A call that may have more events in the record. */
export class PendingCall implements ReplayedCall {
  readonly id: string;
  /** The call as requested, before any edit. */
  readonly call: CheckedCall;
  readonly plan: Plan;
  /** The event with the arguments that were last evaluated. */
  entry: Entry;
  decision = ALLOWED;
  recorded = ALLOWED;
  /** Set when the replay allows the call. */
  authorization: AllowResponse | undefined;
  /** True while the call has a pending approval in the replay. */
  awaitsApproval = false;
  /** Set when a reviewer edited the call: whether the replay applied the edit. */
  edit: "applied" | "skipped" | "truncated" | undefined;
  /** Set when an inner guard's verdict on the same call differs from the recorded one. */
  innerVerdict: "allow" | "block" | undefined;
  isFinished = false;

  constructor(entry: Entry, call: CheckedCall, plan: Plan) {
    this.id = entry.call as string;
    this.call = call;
    this.plan = plan;
    this.entry = entry;
  }
}

export function getRecordedDecision({ verdict = "allow", rule, ruleName, reason }: Entry): Decision {
  return verdict === "allow" && !rule ? ALLOWED : { verdict, rule, ruleName, reason };
}

/** Bounds the memory used by calls queued behind one that never finishes. */
const MAX_QUEUE_LENGTH = 20_000;

/** The calls in progress. They are returned in the order in which they were made. */
export class PendingCallQueue {
  readonly #open = new Map<string, PendingCall>();
  readonly #queue: PendingCall[] = [];

  get(id: string | undefined): PendingCall | undefined {
    return this.#open.get(id ?? "");
  }

  add(pendingCall: PendingCall): void {
    this.#open.set(pendingCall.id, pendingCall);
    this.#queue.push(pendingCall);
  }

  finish(pendingCall: PendingCall): void {
    pendingCall.isFinished = true;
    this.#open.delete(pendingCall.id);
  }

  /** Finishes the calls of `conversation`, or all calls, with their current decisions. */
  finishAll(conversation?: string): void {
    for (const pendingCall of this.#open.values()) {
      if (conversation === undefined || pendingCall.call.conversation === conversation)
        this.finish(pendingCall);
    }
  }

  takeFinished(): ReplayedCall[] {
    const queue = this.#queue;
    const firstUnfinished = queue.findIndex(
      ({ isFinished }, i) => !isFinished && queue.length - i <= MAX_QUEUE_LENGTH,
    );
    return queue.splice(0, firstUnfinished < 0 ? queue.length : firstUnfinished);
  }
}
