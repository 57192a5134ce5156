import { currentIdempotencyKey, type Identity } from "@checkrein/core";
import { getCurrentIdentity } from "@checkrein/core/adapter";
import { AsyncVariable, createId, pickIdentity } from "@checkrein/core/internal";
import type { AgentInputItem, HandoffInputData } from "@openai/agents";
import { getDecision } from "../compat.ts";
import type { AnyAgent, AnyContext, AnyState, SdkCall } from "../types.ts";
import { attachRunMetadata, getCallKey, type RunMetadata } from "./metadata.ts";
import { RereadTracker } from "./rereads.ts";

interface Scope {
  run: Run;
  /** Inside an agent tool: receives the state of the run that the tool starts. */
  onNestedState?: (state: AnyState) => void;
}

const scopes = new AsyncVariable<Scope>();

export function getCurrentRun(): Run | undefined {
  return scopes.get()?.run;
}

/** One call of `Runner.run`, or one realtime session. A resumed run continues with its saved metadata. */
export class Run {
  readonly #parentScope = scopes.get();
  readonly parent = this.#parentScope?.run;
  /** The run was started by another run or by a governed handler, so its input is not from the user. */
  readonly isNested = this.parent !== undefined || currentIdempotencyKey() !== undefined;
  readonly metadata: RunMetadata;
  readonly context: AnyContext | undefined;
  readonly rereads: RereadTracker = new RereadTracker(this.parent?.rereads);
  /** By call id: the calls of the latest model response. */
  readonly toolCalls = new Map<string, SdkCall>();
  /** The calls that completed before the run was resumed. */
  readonly completedCallIds = new Set<string>();
  /** By call id: why a handoff was blocked, until the model has been told. */
  readonly blockedHandoffs = new Map<string, string>();
  /** Events that are still being recorded. The next model request and the run's result wait for them. */
  readonly pendingWrites: Promise<unknown>[] = [];
  /** The active agent. It is undefined outside a `Runner`. */
  agent: AnyAgent | undefined;
  /** Identifies the latest model response. */
  batch: string | undefined;
  signal: AbortSignal | undefined;
  handoffInputFilter: ((data: HandoffInputData) => HandoffInputData) | undefined;
  /** Receives the input of the first model request, before any filter. */
  onFirstRequest: ((input: AgentInputItem[]) => void) | undefined;
  /** Set when `calls_per_turn` is exhausted. */
  endReason: string | undefined;
  #state: AnyState | undefined;
  #isGoverned = false;

  constructor(context: AnyContext | undefined, known: Identity = {}, saved?: RunMetadata) {
    const inherited = this.parent?.metadata;
    const { context: _, ...pinned } = pickIdentity(getCurrentIdentity() ?? inherited?.pinned ?? {});
    const id = createId();
    this.context = context;
    this.metadata = saved ?? {
      version: inherited ? inherited.version : 2,
      id,
      pinned: { ...pinned, turn: pinned.turn ?? id },
      known: inherited?.known ?? (this.isNested ? { conversation: known.conversation } : known),
      transcript: inherited?.transcript,
      held: {},
      answers: {},
    };
  }

  enterScope<Result>(callback: () => Result, onNestedState?: Scope["onNestedState"]): Result {
    return scopes.run({ run: this, onNestedState }, callback);
  }

  /** This run, and then each run that encloses it. */
  listLineage(): Run[] {
    return [this, ...(this.parent?.listLineage() ?? [])];
  }

  getCallKey(callId: string): string {
    return getCallKey(this.agent?.name ?? "", callId);
  }

  /** The SDK discloses a new run's state only with its result or error. */
  setState(state: AnyState): void {
    this.#state = state;
    if (this.#isGoverned) attachRunMetadata(state, this.metadata);
    this.#parentScope?.onNestedState?.(state);
  }

  /** Only a run that has made a governed call gets metadata, so that other states are unchanged. */
  markGoverned(): void {
    if (this.#isGoverned) return;
    this.#isGoverned = true;
    if (this.#state) attachRunMetadata(this.#state, this.metadata);
    this.parent?.markGoverned();
  }

  isApproved(toolName: string, callId: string): boolean {
    if (!this.agent) return this.context?.isToolApproved({ toolName, callId }) === true;
    const call = this.toolCalls.get(callId);
    return !!call && !!this.context && getDecision(this.context, call) === true;
  }

  /** Reviewers answer on the outermost state, even for a nested agent's call. */
  findAnswers(callKey: string): RunMetadata["answers"][string] | undefined {
    return this.metadata.answers[callKey] ?? this.parent?.findAnswers(callKey);
  }

  async flushWrites(): Promise<void> {
    await Promise.all(this.pendingWrites.splice(0));
  }
}
