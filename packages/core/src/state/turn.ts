import type { CheckedCall } from "../model/call.ts";
import type { Plan } from "../policy/plan.ts";
import type { Transaction } from "../store/store.ts";
import { type Json, sha256, toCanonicalJson } from "../util/json.ts";
import { copyWith } from "../util/records.ts";
import { encodeKeySegment, encodeTenantSegment } from "./keys.ts";

interface TurnCounts {
  attempts: number;
  /** How many calls have made progress. */
  progress: number;
  /** For each agent and tool that has failed since its last success, how often. */
  failures?: Record<string, number>;
  /** For each of those, the batch of the last failure that was counted. */
  failedBatches?: Record<string, string | undefined>;
  /** The call that was counted last, so that a decision usually writes one entry. Earlier calls have their own. */
  lastFingerprint?: string;
  lastCounts?: CallCounts;
  /** `false` until a call has an entry of its own. Absent in version 0.1.0, where every call had one. */
  hasCallEntries?: boolean;
}

/** For one tool and arguments. Its counts expire once the turn's `progress` has moved past its own. */
interface CallCounts {
  progress: number;
  runs: number;
  succeeded: boolean;
  /** The digest of the last result, and how many times in a row it came. */
  result: string;
  sameResults: number;
}

const NEW_TURN: TurnCounts = { attempts: 0, progress: 0, hasCallEntries: false };
const NEW_CALL: CallCounts = { progress: 0, runs: 0, succeeded: false, result: "", sameResults: 0 };

/** Replaces an evicted count. It exceeds every limit, so eviction cannot restart a loop. */
const EVICTED_COUNT = 2 ** 30;

/** The loop counts of one call's turn. */
export class Turn {
  readonly #plan: Plan;
  readonly #key: string;
  readonly #fingerprint: string;
  readonly #agent: string;
  readonly #batch: string | undefined;
  readonly #isReread: boolean;

  constructor(call: CheckedCall, plan: Plan, fingerprint: string) {
    const { tenant, user, conversation, turn, agent, batch, reread, outerCalls } = call;
    this.#plan = plan;
    // Turn ids rise with time, so leading with one keeps the live turns together in a store's index.
    this.#key = `turn:${encodeKeySegment(turn, user, conversation)}${encodeTenantSegment(tenant)}`;
    // An inner guard counts separately, or a shared store would count each call twice.
    if (outerCalls) this.#key += `:inner:${outerCalls.length}`;
    this.#fingerprint = fingerprint;
    this.#agent = agent;
    this.#batch = batch;
    this.#isReread = reread === true && plan.readOnly;
  }

  getAttemptCount(tx: Transaction): number {
    return this.#readTurnCounts(tx).attempts;
  }

  getRunCount(tx: Transaction): number {
    if (this.#isReread) return 0;
    const turn = this.#readTurnCounts(tx);
    // An evicted turn has lost the counts of its last call, which may be this one.
    return turn.attempts >= EVICTED_COUNT ? EVICTED_COUNT : this.#readCallCounts(tx, turn).runs;
  }

  countAttempt(tx: Transaction): void {
    const turn = this.#readTurnCounts(tx);
    this.#saveTurnCounts(tx, turn, { attempts: turn.attempts + 1 });
  }

  countRun(tx: Transaction): void {
    const turn = this.#readTurnCounts(tx);
    const counts = this.#readCallCounts(tx, turn);
    const changes = this.#isReread ? { runs: 1, sameResults: 0 } : { runs: counts.runs + 1 };
    this.#saveCallCounts(tx, turn, copyWith(counts, changes));
  }

  getFailureCount(tx: Transaction): number {
    return this.#readTurnCounts(tx).failures?.[this.#getToolKey()] ?? 0;
  }

  /**
   * Returns guidance once the streak reaches `loops.failures`. A failure extends the streak only if the
   * model made the call after it saw the previous failure: not in the same batch, and not concurrently.
   */
  countFailure(tx: Transaction, priorFailureCount = Number.POSITIVE_INFINITY): string | undefined {
    const { tool, loops } = this.#plan;
    const streak = this.getFailureCount(tx);
    const batch = this.#batch && encodeKeySegment(this.#batch);
    const isSameBatch = batch && this.#readTurnCounts(tx).failedBatches?.[this.#getToolKey()] === batch;
    if (isSameBatch || streak > priorFailureCount) return undefined;
    const failures = streak + 1;
    this.#setFailures(tx, failures, batch);
    if (loops.failures === 0 || failures < loops.failures) return undefined;
    return `${tool} has failed ${failures} times in a row. Read the error and change your approach, or tell the user.`;
  }

  /** Returns guidance, if the result shows no progress. A withheld result is `undefined`. */
  countSuccess(tx: Transaction, result: Json | undefined): string | undefined {
    const { tool, readOnly, polls, loops } = this.#plan;
    if (this.getFailureCount(tx) > 0) this.#setFailures(tx, 0);
    const turn = this.#readTurnCounts(tx);
    const counts = this.#readCallCounts(tx, turn);
    if (!readOnly) {
      const progress = turn.progress + 1;
      if (!counts.succeeded)
        this.#saveCallCounts(
          tx,
          copyWith(turn, { progress }),
          copyWith(counts, { progress, succeeded: true }),
        );
      return undefined;
    }
    if (polls || loops.no_progress === 0 || result === undefined) return undefined;

    const digest = sha256(toCanonicalJson(result));
    const sameResults = digest === counts.result ? counts.sameResults + 1 : 1;
    this.#saveCallCounts(tx, turn, copyWith(counts, { result: digest, sameResults }));
    if (sameResults < loops.no_progress) return undefined;
    return `${tool} has returned this same result ${sameResults} times. Use it, or try something else.`;
  }

  #setFailures(tx: Transaction, count: number, batch?: string): void {
    const turn = this.#readTurnCounts(tx);
    const toolKey = this.#getToolKey();
    const { [toolKey]: _count, ...failures } = turn.failures ?? {};
    const { [toolKey]: _batch, ...failedBatches } = turn.failedBatches ?? {};
    if (count > 0) {
      failures[toolKey] = count;
      failedBatches[toolKey] = batch;
    }
    this.#saveTurnCounts(tx, turn, { failures, failedBatches });
  }

  #readTurnCounts(tx: Transaction): TurnCounts {
    const stored = tx.get<TurnCounts>(this.#key);
    if (stored) return stored;
    return tx.wasEvicted(this.#key, "until-pruned") ? { ...NEW_TURN, attempts: EVICTED_COUNT } : NEW_TURN;
  }

  #readCallCounts(tx: Transaction, turn: TurnCounts): CallCounts {
    const { progress } = turn;
    const stored = this.#findCallCounts(tx, turn);
    if (stored === "evicted") return { ...NEW_CALL, progress, runs: EVICTED_COUNT };
    if (stored && stored.progress >= progress) return stored;
    return { ...NEW_CALL, progress, succeeded: stored?.succeeded ?? false };
  }

  #findCallCounts(tx: Transaction, turn: TurnCounts): CallCounts | "evicted" | undefined {
    if (turn.lastFingerprint === this.#fingerprint) return turn.lastCounts;
    // A turn that the store has yet to fetch only looks new.
    if (turn.hasCallEntries === false && !tx.willRerun?.()) return undefined;
    const key = this.#getCallKey(this.#fingerprint);
    return tx.get<CallCounts>(key) ?? (tx.wasEvicted(key, "until-pruned") ? "evicted" : undefined);
  }

  #saveCallCounts(tx: Transaction, turn: TurnCounts, counts: CallCounts): void {
    const changes: Partial<TurnCounts> = { lastFingerprint: this.#fingerprint, lastCounts: counts };
    if (turn.lastFingerprint && turn.lastFingerprint !== this.#fingerprint) {
      tx.set(this.#getCallKey(turn.lastFingerprint), turn.lastCounts, "until-pruned");
      changes.hasCallEntries = true;
    }
    this.#saveTurnCounts(tx, turn, changes);
  }

  #saveTurnCounts(tx: Transaction, turn: TurnCounts, changes: Partial<TurnCounts>): void {
    tx.set(this.#key, copyWith(turn, changes), "until-pruned");
  }

  #getCallKey(fingerprint: string): string {
    return `${this.#key}:call:${fingerprint}`;
  }

  #getToolKey(): string {
    return encodeKeySegment(this.#agent, this.#plan.tool);
  }
}
