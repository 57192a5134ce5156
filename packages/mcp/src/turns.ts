import { createId } from "@checkrein/core/internal";
import type { GovernOptions } from "./options.ts";

const DEFAULT_IDLE_MS = 30_000;
const DEFAULT_MAX_AGE_MS = 5 * 60_000;
const MIN_SWEEP_SIZE = 64;

interface Turn {
  readonly id: string;
  readonly startTime: number;
  inFlightCount: number;
  lastCallTime: number;
}

/**
 * MCP has no turns, so one ends after an idle period or at a maximum age. Only ended turns are removed,
 * because evicting a current one would reset its loop limits.
 */
export class TurnTracker {
  readonly #turns = new Map<string, Turn>();
  #nextSweepSize = MIN_SWEEP_SIZE;

  /** Returns the caller's turn, which is not idle until `finishCall`. */
  startCall(
    callerKey: string,
    { turnIdleMs = DEFAULT_IDLE_MS, turnLongestMs = DEFAULT_MAX_AGE_MS }: GovernOptions,
  ): Turn {
    const now = Date.now();
    const hasEnded = ({ startTime, inFlightCount, lastCallTime }: Turn): boolean =>
      now - startTime >= turnLongestMs || (inFlightCount === 0 && now - lastCallTime >= turnIdleMs);
    let turn = this.#turns.get(callerKey);
    if (!turn || hasEnded(turn)) {
      this.#sweepTurns(hasEnded);
      turn = { id: createId(), startTime: now, inFlightCount: 0, lastCallTime: now };
      this.#turns.set(callerKey, turn);
    }
    turn.inFlightCount++;
    return turn;
  }

  finishCall(turn: Turn): void {
    turn.inFlightCount--;
    turn.lastCallTime = Date.now();
  }

  #sweepTurns(hasEnded: (turn: Turn) => boolean): void {
    if (this.#turns.size < this.#nextSweepSize) return;
    for (const [callerKey, turn] of this.#turns) if (hasEnded(turn)) this.#turns.delete(callerKey);
    this.#nextSweepSize = MIN_SWEEP_SIZE + 2 * this.#turns.size;
  }
}
