import { parseArguments } from "@checkrein/core/adapter";
import { createId } from "@checkrein/core/internal";
import { listScalars, type ToolCall, type ToolResult } from "./messages.ts";

export interface Turn {
  id: string;
  input?: string;
  /** Every message so far that the user certainly wrote. */
  userMessages: string[];
  /** A `user` message that arrived during a tool call. It is the user's only if that call was cancelled. */
  unconfirmedInput?: string;
}

interface PendingRequest {
  source: string;
  calls: ToolCall[];
  turn: Turn;
  /** A result was withheld while these calls ran, so a sub-agent may have returned it through them. */
  enclosesWithheld?: true;
}

export interface MatchedRequest extends Pick<PendingRequest, "turn" | "enclosesWithheld"> {
  /** For each result, its call. */
  calls: (ToolCall | undefined)[];
}

/** A shorter argument, such as `1`, occurs in unrelated text. */
const MIN_QUOTED_LENGTH = 4;

/**
 * Tracks the tool requests that have no results yet, and the turn that each was made in. The two belong
 * together: an `AgentTool` or `TeamTool` streams its model-written task with `source: "user"`, between
 * its request and its result.
 */
export class RequestTracker {
  /** Oldest first. */
  #pending: PendingRequest[] = [];
  #turn: Turn = { id: createId(), userMessages: [] };

  /** Returns whether the user certainly wrote it. If so, it has started a turn. */
  addUserMessage(content: unknown): boolean {
    const parts = [content].flat().filter((part) => typeof part === "string");
    const text = parts.join("\n");
    if (this.#pending.length === 0) {
      this.startTurn(text || undefined);
      return true;
    }
    const argumentValues = this.#pending.flatMap(({ calls }) =>
      calls.flatMap((call) => listScalars(parseArguments(call.arguments).args)),
    );
    if (parts.length > 0 && parts.every((part) => argumentValues.includes(part))) return false;
    // Either a tool composed this task, or the run was cancelled and the user wrote again. Until the stream
    // shows which, calls have no `input`.
    const quotesModel = argumentValues.some(
      (value) => value.length >= MIN_QUOTED_LENGTH && text.includes(value),
    );
    const { id, userMessages } = this.#turn;
    this.#turn = { id, userMessages, unconfirmedInput: quotesModel ? undefined : text };
    return false;
  }

  addRequest(source: string, calls: ToolCall[]): void {
    const { unconfirmedInput } = this.#turn;
    // An agent makes no request while its tools run, so its earlier request was cancelled.
    if (unconfirmedInput && this.#pending[0]?.source === source) this.startTurn(unconfirmedInput);
    this.#pending.push({ source, calls, turn: this.#turn });
  }

  /** Removes the newest request that matches `results`. An older one may be from a cancelled step. */
  takeRequest(source: string, results: ToolResult[]): MatchedRequest {
    const request = this.#pending.findLast(
      (pending) => pending.source === source && matchCalls(pending.calls, results).every(Boolean),
    );
    if (!request) return { calls: [], turn: this.#turn };
    this.#pending = this.#pending.filter((pending) => pending !== request);
    this.#turn = request.turn;
    return { ...request, calls: matchCalls(request.calls, results) };
  }

  reportWithheldResult(): void {
    for (const request of this.#pending) request.enclosesWithheld = true;
  }

  getTurnId(): string {
    return this.#turn.id;
  }

  startTurn(input?: string): void {
    this.#pending = [];
    // A `TaskResult` repeats the run's messages.
    const earlier = this.#turn.userMessages.filter((text) => text !== input);
    this.#turn = { id: createId(), input, userMessages: input ? [...earlier, input] : earlier };
  }
}

/** Finds the call of each result. Empty and duplicate ids are matched by index. */
function matchCalls(calls: ToolCall[], results: ToolResult[]): (ToolCall | undefined)[] {
  const unmatched = [...calls];
  return results.map(({ call_id, name }) => {
    const index = unmatched.findIndex(
      (call) => (!call.id || !call_id || call.id === call_id) && (!name || call.name === name),
    );
    return index < 0 ? undefined : unmatched.splice(index, 1)[0];
  });
}
