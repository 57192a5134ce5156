// What one hook process leaves for the next. It contains no arguments and no results.
import { isDeepStrictEqual } from "node:util";
import type { Store } from "@checkrein/core";
import { type DetachedCall, deriveKey } from "@checkrein/core/adapter";
import type { Retention, Transaction } from "@checkrein/core/store";

export interface SessionRecord {
  /** Changes with each prompt, for a host that has no turn ids. */
  turn?: string;
  /** The user's latest prompts, oldest first, redacted as the log is. */
  prompts: string[];
  /** Prompts that the model has scheduled. They arrive later in the user's role. */
  scheduledPrompts: string[];
  /** The approvals that are open at the main agent's permission prompt. */
  approvalIds: string[];
  /** A fork that has not yet joined its parent's conversation. */
  isNewFork?: boolean;
  /** The id of the session that a fork descends from. */
  conversation?: string;
  /** Set once the transcript contains output that the model must not read. */
  stop?: Stop;
}

export interface Stop {
  tool: string;
  /** The host's process that received the output. */
  processId: string | undefined;
  /** The calls whose output is still in the host's session file. */
  callIds: string[];
  /** The host's process that may continue the session. */
  resumedBy?: string;
}

/** A call between two of its hooks. `digest` identifies the tool and arguments that were evaluated. */
export type CallRecord =
  | { status: "authorized"; digest: string; detached: DetachedCall }
  /** At the host's permission prompt. */
  | { status: "asked"; digest: string; approvalId: string }
  /** In the queue. An identical call continues to wait for this approval. */
  | { status: "queued"; approvalId: string; expiresAt: number }
  /** Its result must have been replaced by a text that contains `notice`. */
  | { status: "withheld"; notice: string };

/** A call whose output a rule checks, while it has a `CallRecord`. */
export interface OpenCall {
  id: string;
  tool: string;
  /** The host's process that runs it. */
  processId: string | undefined;
  agentId?: string;
}

export interface TrackedFile {
  tool: string;
  /** The modification time and size of the contents last checked. */
  version: string;
  /** Of the lines in which a change would expose a redacted value, if it has one. */
  digest?: string;
}

/** By absolute path. `undefined` removes a file. */
export type TrackedFiles = Record<string, TrackedFile | undefined>;

const NEW_SESSION: SessionRecord = { prompts: [], scheduledPrompts: [], approvalIds: [] };
/** `provenance` keeps its own index of the prompts that any call has carried. */
const MAX_PROMPT_COUNT = 50;
const MAX_TOTAL_PROMPT_LENGTH = 2 ** 18;
/** Identical calls without an id share a key, and one that the host denies is never removed. */
const MAX_CALL_COUNT = 100;

export class SessionState {
  readonly #store: Store;
  readonly #key: string;
  readonly #openCallsKey: string;
  /** Each agent of a session has read other files. */
  readonly #filesKey: string;

  constructor(store: Store, host: string, sessionId: string, agentId = "") {
    this.#store = store;
    this.#key = `hook:${deriveKey(host, sessionId).slice(0, 32)}`;
    this.#openCallsKey = `${this.#key}:open`;
    this.#filesKey = `${this.#key}:files:${agentId}`;
  }

  async readSession(): Promise<SessionRecord> {
    return this.#store.transact((tx) => tx.get<SessionRecord>(this.#key) ?? NEW_SESSION);
  }

  /** Returns the record as it was before the update. */
  async updateSession(update: (record: SessionRecord) => Partial<SessionRecord>): Promise<SessionRecord> {
    return this.#store.transact((tx) => {
      const previous = tx.get<SessionRecord>(this.#key) ?? NEW_SESSION;
      const record = { ...previous, ...update(previous) };
      tx.set(this.#key, record, getRetention(record));
      return previous;
    });
  }

  async listOpenCalls(): Promise<OpenCall[]> {
    return this.#store.transact((tx) => tx.get<OpenCall[]>(this.#openCallsKey) ?? []);
  }

  async readCall(key: string): Promise<CallRecord | undefined> {
    const storeKey = this.#getCallKey(key);
    return this.#store.transact((tx) => tx.get<CallRecord[]>(storeKey)?.at(-1));
  }

  async pushCall(key: string, record: CallRecord, openCall?: OpenCall): Promise<void> {
    const storeKey = this.#getCallKey(key);
    await this.#store.transact((tx) => {
      const records = [...(tx.get<CallRecord[]>(storeKey) ?? []), record];
      tx.set(storeKey, records.slice(-MAX_CALL_COUNT), "until-pruned");
      if (openCall)
        tx.set(
          this.#openCallsKey,
          [...(tx.get<OpenCall[]>(this.#openCallsKey) ?? []), openCall],
          "while-room",
        );
    });
  }

  /** Removes the latest record, so that a call is never matched with an earlier one that the host denied. */
  async popCall(key: string, replacement?: CallRecord): Promise<CallRecord | undefined> {
    const storeKey = this.#getCallKey(key);
    return this.#store.transact((tx) => {
      const records = tx.get<CallRecord[]>(storeKey) ?? [];
      const remaining = records.slice(0, -1).concat(replacement ?? []);
      // Pruning must not skip the check that a replacement was accepted.
      if (remaining.length > 0) tx.set(storeKey, remaining, replacement ? "while-room" : "until-pruned");
      else if (records.length > 0) tx.delete(storeKey);
      if (remaining.length === 0) this.#closeCall(tx, key);
      return records.at(-1);
    });
  }

  async readTrackedFiles(): Promise<TrackedFiles> {
    return this.#store.transact((tx) => tx.get<TrackedFiles>(this.#filesKey) ?? {});
  }

  async updateTrackedFiles(updates: TrackedFiles): Promise<void> {
    if (Object.keys(updates).length === 0) return;
    await this.#store.transact((tx) => {
      const previous = tx.get<TrackedFiles>(this.#filesKey) ?? {};
      const files = Object.fromEntries(
        Object.entries({ ...previous, ...updates }).filter(([, file]) => file),
      );
      if (!isDeepStrictEqual(files, previous)) tx.set(this.#filesKey, files, "while-room");
    });
  }

  async clearTrackedFiles(): Promise<void> {
    await this.#store.transact((tx) => tx.delete(this.#filesKey));
  }

  #closeCall(tx: Transaction, id: string): void {
    const calls = tx.get<OpenCall[]>(this.#openCallsKey) ?? [];
    const remaining = calls.filter((call) => call.id !== id);
    if (remaining.length === calls.length) return;
    if (remaining.length > 0) tx.set(this.#openCallsKey, remaining, "while-room");
    else tx.delete(this.#openCallsKey);
  }

  #getCallKey(key: string): string {
    return `${this.#key}:${deriveKey(key).slice(0, 32)}`;
  }
}

/** Without its record, a stopped session would continue, a scheduled prompt would count as the user's, and a fork would lose its labels. */
function getRetention({ stop, scheduledPrompts, isNewFork, conversation }: SessionRecord): Retention {
  if (stop) return "always";
  return scheduledPrompts.length > 0 || isNewFork || conversation ? "while-room" : "until-pruned";
}

/** Returns the latest prompts that fit the limits. A longer prompt is cut at a space, since part of a token is another token. */
export function appendPrompt(prompts: readonly string[], prompt: string): string[] {
  const isTooLong = prompt.length > MAX_TOTAL_PROMPT_LENGTH;
  const end = isTooLong ? Math.max(0, prompt.lastIndexOf(" ", MAX_TOTAL_PROMPT_LENGTH)) : prompt.length;
  const latest = [...prompts, prompt.slice(0, end)].slice(-MAX_PROMPT_COUNT);
  while (latest.reduce((length, text) => length + text.length, 0) > MAX_TOTAL_PROMPT_LENGTH) latest.shift();
  return latest;
}
