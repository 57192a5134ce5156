import type { Policy } from "@checkrein/core";
import type { Entry } from "../records/entry.ts";
import { replayRequest } from "./authorization.ts";
import { replayCompletion } from "./completion.ts";
import { type DecisionOptions, ReplayContext } from "./context.ts";
import { replayAdminAction, replayAnswer, replayResolution } from "./operator-actions.ts";
import type { PendingCall, ReplayedCall } from "./pending-call.ts";
import { ReplayStore } from "./replay-store.ts";
import { trackUserText } from "./sources.ts";

export interface ReplayOptions extends DecisionOptions {
  /** The memory limit for the state of conversations. */
  maxBytes?: number;
}

/** Runs recorded calls through the engine, in order and at their recorded times. No tool runs. */
export class Replayer {
  readonly #context: ReplayContext;

  constructor(policy: Policy, { maxBytes, ...options }: ReplayOptions = {}) {
    this.#context = new ReplayContext(policy, new ReplayStore(maxBytes), options);
  }

  /** True when events are missing from the log. */
  get hasGap(): boolean {
    return this.#context.uncertainty.hasGap;
  }

  /** Returns calls in their original order, once they finish or the queue is full. */
  async replayEntries(entries: readonly Entry[]): Promise<ReplayedCall[]> {
    for (const entry of entries) {
      this.#context.store.now = entry.time;
      this.#context.entry = entry;
      if (entry.followsGap) this.#context.uncertainty.recordGap(entry.time);
      if (entry.type === "admin" || entry.action === "retracted")
        await replayAdminAction(this.#context, entry);
      else replayEntry(this.#context, entry);
    }
    return this.#context.pendingCalls.takeFinished();
  }

  /** Returns the calls that the record leaves unfinished, with their current decisions. */
  end(): ReplayedCall[] {
    this.#context.pendingCalls.finishAll();
    return this.#context.pendingCalls.takeFinished();
  }
}

function replayEntry(context: ReplayContext, entry: Entry): void {
  const { store } = context;
  if (entry.type === "end") {
    context.pendingCalls.finishAll(entry.conversation);
    store.dropScope(entry.conversation as string);
    return;
  }
  const pendingCall = context.pendingCalls.get(entry.call);
  const call = pendingCall?.call ?? entry.checkedCall;
  // A repeated keyed call was not evaluated again.
  if (!call || entry.type === "replay") return;
  store.enterScope(call);
  store.isClockReliable = (pendingCall?.entry ?? entry).missingFields === undefined;
  store.setSavepoint();
  if (entry.checkedCall) trackUserText(entry, store.scope);
  if (entry.quality) context.gradedAgents.add(call.agent);

  if (entry.type === "after") replayCompletion(context, pendingCall as PendingCall, entry);
  else if (!entry.checkedCall) replayAnswer(context, pendingCall as PendingCall, entry);
  else if (pendingCall?.recorded.verdict === "ask") replayResolution(context, pendingCall, entry);
  else {
    // A paused call that is blocked on resume has a second verdict.
    if (pendingCall) context.pendingCalls.finish(pendingCall);
    replayRequest(context, entry, entry.checkedCall);
  }
}
