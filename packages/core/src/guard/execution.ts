import { isDeepStrictEqual } from "node:util";
import type { AllowResponse, CompleteRequest } from "../engine/protocol.ts";
import type { CheckedCall, Identity, Violation } from "../model/call.ts";
import { createWithholding } from "../policy/violations.ts";
import { redactForLog } from "../redaction/log-redaction.ts";
import { type Awaitable, isPromise, mapAwaitable } from "../util/awaitable.ts";
import type { CallAttempt } from "./attempt.ts";
import type { Completion } from "./completion.ts";
import type { Args, DetachedCall, Execution, Handler, HandlerConventions } from "./lifecycle.ts";
import type { ResultOutcome, WithheldOutcome } from "./outcome.ts";
import { toOutcome, toUncheckedOutcome, toUnrecordedOutcome } from "./result-delivery.ts";
import { applyCustomChecks, attachErrorData, type PreparedResult, readResult } from "./result-preparation.ts";
import type { Runtime, WorkState } from "./runtime.ts";
import { type EnclosingCall, type InnerCallStatus, isScopeNeeded, runInScope } from "./scope.ts";
import { CheckedChunkStream } from "./streams/chunk-stream.ts";
import { PartialResults } from "./streams/partial-results.ts";

const SCHEMA_MISMATCH = "Once checked, it no longer fits the tool's output schema.";

export class CallExecution implements Execution, EnclosingCall {
  readonly id: string;
  readonly args: Args;
  readonly idempotencyKey: string;
  readonly identity: Identity;
  readonly checksResult: boolean;
  readonly warning: Violation | undefined;
  readonly signals: EnclosingCall["signals"];
  readonly #runtime: Runtime;
  /** Out of the handler's reach, so that it cannot change what is recorded. */
  readonly #call: CheckedCall;
  readonly #response: AllowResponse;
  readonly #signal: AbortSignal | undefined;
  readonly #conventions: HandlerConventions;
  readonly #isResultUnseen: boolean;
  readonly #startTime: number;
  #state: "authorized" | "running" | "completed" = "authorized";
  #workState: WorkState = "untracked";
  readonly #outerCall: EnclosingCall | undefined;
  #innerCall: InnerCallStatus = "none";
  #hasRedactedChunk = false;
  #partialResults: PartialResults | undefined;

  constructor(
    runtime: Runtime,
    attempt: CallAttempt,
    response: AllowResponse,
    conventions: HandlerConventions,
    startTime = performance.now(),
  ) {
    const { id, off, idempotencyKey, redacts, withholds, warning } = response;
    this.id = id;
    this.args = off && attempt.fault ? attempt.rawArgs : attempt.args;
    this.idempotencyKey = idempotencyKey;
    this.identity = attempt.identity;
    this.checksResult = redacts || withholds || (!off && runtime.hooks.hasResultChecks);
    this.warning = warning;
    this.signals = attempt.signals;
    this.#runtime = runtime;
    this.#startTime = startTime;
    this.#call = attempt.call;
    this.#outerCall = attempt.outerCall;
    this.#response = response;
    this.#signal = attempt.options.signal;
    this.#conventions = conventions;
    this.#isResultUnseen = attempt.options.resultUnseen === true;
    // No completion follows a call whose result is unseen.
    if (this.#isResultUnseen) this.#state = "completed";
    else this.#setWorkState("required");
  }

  async runHandler(handler: Handler, conventions = this.#conventions): Promise<ResultOutcome> {
    if (this.#state !== "authorized") return this.#withholdRepeat();
    this.#state = "running";
    this.#setWorkState("required");
    let completion: Completion;
    try {
      completion = { result: await this.runInScope(() => handler(this.args, this)) };
    } catch (error) {
      // A handler that fails after its run was cancelled may have been stopped halfway.
      completion = { error, unknown: this.#signal?.aborted };
    }
    try {
      const isInterrupt = "error" in completion && conventions.isInterrupt?.(completion.error);
      if (!isInterrupt) return await this.completeCall(conventions.mapCompletion?.(completion) ?? completion);
    } catch {
      const unreadable = { error: new Error("Its result could not be read."), unknown: true };
      return this.completeCall(unreadable);
    }
    await this.completeCall({ paused: true });
    throw completion.error;
  }

  runInScope<Result>(callback: () => Result): Result {
    // An adapter's tool may start a sub-agent, which must be able to tell that it is nested.
    return this.#conventions.wrapsToolOnly || isScopeNeeded(this.#call, this.#runtime.engine.policy)
      ? runInScope(this.identity, callback, this)
      : callback();
  }

  createChunkStream(): CheckedChunkStream {
    const { engine, hooks } = this.#runtime;
    const { redacts, withholds, off } = this.#response;
    const { redactor } = engine.policy.getPlan(this.#call.agent, this.#call.tool);
    return new CheckedChunkStream({
      check: (result, isRedacted) => {
        this.#hasRedactedChunk ||= isRedacted;
        return this.completeCall({ result, partial: true });
      },
      // A gateway's policy may have gained the rule since this process read it.
      redactor: redacts ? (redactor ?? redactForLog) : undefined,
      needsWholeText: withholds || (!off && hooks.hasResultChecks),
    });
  }

  /** For `postCheck`. Like `completeCall`, and also redacts a value that spans partial results. */
  completeStreamedCall(completion: Completion): Promise<ResultOutcome> {
    if (completion?.partial === true && this.#response.redacts)
      this.#partialResults ??= new PartialResults(this.createChunkStream(), (next) =>
        this.completeCall(next),
      );
    return this.#partialResults?.check(completion) ?? this.completeCall(completion);
  }

  async completeCall(completion: Completion): Promise<ResultOutcome> {
    if (this.#state === "completed") return this.#withholdRepeat();
    const partial = completion?.partial === true;
    if (!partial) {
      this.#state = "completed";
      this.#setWorkState("required");
    }
    let outcome: ResultOutcome;
    try {
      const isUnchecked = (this.#response.off || partial) && !this.checksResult;
      const checked = isUnchecked ? toUncheckedOutcome(completion) : this.#checkResult(completion, partial);
      outcome = isPromise(checked) ? await checked : checked;
    } catch (error) {
      outcome = toUnrecordedOutcome(this.#call.tool, error);
    }
    if (!partial) this.#setWorkState("untracked");
    if (outcome.verdict === "withhold") this.#outerCall?.reportInnerCall("withheld");
    return outcome;
  }

  /** Lets `guard.close()` stop waiting for this call, unless its handler or its completion starts. */
  markAbandonable(): void {
    if (this.#state === "authorized") this.#setWorkState("abandonable");
  }

  detach(): DetachedCall {
    this.#state = "completed";
    this.#setWorkState("untracked");
    const { id, idempotencyKey, redacts, withholds, off } = this.#response;
    return { id, idempotencyKey, redacts, withholds, off, startedAt: Date.now() };
  }

  findOuterCalls(runtime: object, call: CheckedCall): string[] | undefined {
    const { tenant, tool, args, resumeKey, outerCalls = [] } = this.#call;
    const hasRun = this.#state === "completed" && !this.#isResultUnseen;
    const isUnclaimed = this.#innerCall === "none" || this.#innerCall === "blocked";
    if (runtime === this.#runtime || !isUnclaimed || hasRun) return undefined;
    if (tenant !== undefined && call.tenant !== tenant) return undefined;
    const hasSameKey = resumeKey !== undefined && resumeKey === call.resumeKey;
    const isSameCall = call.tool === tool && (hasSameKey || isDeepStrictEqual(call.args, args));
    return isSameCall ? [...outerCalls, this.id] : undefined;
  }

  reportInnerCall(status: InnerCallStatus): void {
    this.#innerCall = status;
  }

  #setWorkState(state: WorkState): void {
    this.#runtime.inFlight.update(this.#workState, state);
    this.#workState = state;
  }

  /** Synchronous if the store and the checks are. */
  #checkResult(completion: Completion, partial: boolean): Awaitable<ResultOutcome> {
    const { engine, hooks } = this.#runtime;
    const { redacts, off } = this.#response;
    const durationMs = Math.round((performance.now() - this.#startTime) * 1000) / 1000;
    const preparation =
      !off && hooks.hasResultChecks
        ? applyCustomChecks(hooks, this.#call, completion)
        : readResult(this.#call, completion);
    return mapAwaitable(preparation, (prepared) => {
      if (redacts) attachErrorData(prepared);
      const request = this.#createRequest(prepared, partial, durationMs);
      const { fits } = completion;
      const response =
        fits && this.checksResult && !request.fault
          ? this.#checkOutputSchema(request, prepared, fits).then(() => engine.complete(request))
          : engine.complete(request);
      return mapAwaitable(response, (checked) => this.#addWarning(toOutcome(checked, prepared, redacts)));
    });
  }

  #createRequest(prepared: PreparedResult, partial: boolean, durationMs: number): CompleteRequest {
    const { id, memo } = this.#response;
    const { ending, result, error, extra, unreadable, fault, notStarted, redacted } = prepared.report;
    const request: CompleteRequest = {
      id,
      call: this.#call,
      memo,
      partial,
      durationMs,
      ending,
      result,
      error,
      extra,
      unreadable,
      fault,
      notStarted,
      redacted: this.#hasRedactedChunk || redacted,
    };
    if (this.#innerCall === "blocked" && this.#conventions.wrapsToolOnly)
      Object.assign(request, { ending: request.ending === "paused" ? "paused" : "failed", notStarted: true });
    // The error may only be the inner guard's notice, so `release_on_error` must not apply.
    if (this.#innerCall === "withheld" && request.ending === "failed") request.ending = "unknown";
    return request;
  }

  /** A dry run records nothing, so the one event shows what became of the result. */
  async #checkOutputSchema(
    request: CompleteRequest,
    prepared: PreparedResult,
    fits: NonNullable<Completion["fits"]>,
  ): Promise<void> {
    const dryRun = await this.#runtime.engine.complete({ ...request, partial: true });
    if (dryRun.verdict === "allow" && !fits(toOutcome(dryRun, prepared, this.#response.redacts).result))
      request.fault = createWithholding(this.#call.tool, "invalid_result", SCHEMA_MISMATCH);
  }

  #addWarning(outcome: ResultOutcome): ResultOutcome {
    if (!this.warning || outcome.verdict !== "allow") return outcome;
    return { ...outcome, rule: this.warning.rule, reason: this.warning.reason };
  }

  #withholdRepeat(): WithheldOutcome {
    return {
      verdict: "withhold",
      ...createWithholding(this.#call.tool, "replay", "The call was finished before."),
    };
  }
}
