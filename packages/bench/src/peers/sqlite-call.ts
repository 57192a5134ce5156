/*
 * A hand-written call on SQLite. It checks and charges a budget atomically, writes a hash-chained event
 * with the arguments before the handler and one with the result after it, and indexes both by the fields
 * that the log's queries filter on. Its budget is a sum for each calendar day, not a rolling window. It
 * has no policy, redaction, kill switch, record of a call in flight or text search.
 */
import { hash, randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import Database from "better-sqlite3";
import type { Charge } from "../stored-calls.ts";
import { AGENT, BUDGET, handleRefund, INPUT } from "../workload.ts";

const DAY_MS = 86_400_000;
const TOOL = "issue_refund";

const SCHEMA = `
  CREATE TABLE budgets (user TEXT, day INTEGER, used REAL NOT NULL, PRIMARY KEY (user, day)) WITHOUT ROWID;
  CREATE TABLE events (
    id INTEGER PRIMARY KEY, time INTEGER NOT NULL, type TEXT NOT NULL, call TEXT NOT NULL, agent TEXT,
    tool TEXT, user TEXT, conversation TEXT, verdict TEXT, hash TEXT NOT NULL, text TEXT NOT NULL
  );
  CREATE INDEX events_by_time ON events (time);
  CREATE INDEX events_by_call ON events (call);
  CREATE INDEX events_by_user ON events (user);
  CREATE INDEX events_by_tool ON events (tool);
  CREATE INDEX events_by_conversation ON events (conversation) WHERE conversation IS NOT NULL;
  CREATE INDEX events_by_verdict ON events (verdict) WHERE verdict <> 'allow'`;

/** Resolves after `work` is committed and synced. */
type Commit = <Result>(work: () => Result) => Result | Promise<Result>;

/** Opens a file with the store's durability and checkpoint interval, and by default its page size. */
export function openDatabase(file: string, pageBytes = 4096): Database.Database {
  return new Database(file).exec(
    `PRAGMA page_size = ${pageBytes}; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;
    PRAGMA wal_autocheckpoint = 4000`,
  );
}

/** With `isGrouped`, the transactions of one turn of the event loop share a commit. */
export function createHandWrittenCharge(file: string, isGrouped: boolean): Charge {
  const db = existsSync(file) ? openDatabase(file) : openDatabase(file).exec(SCHEMA);
  const transaction = db.transaction((work: () => unknown) => work()).immediate as Commit;
  const commit = isGrouped ? groupCommits(transaction) : transaction;
  const chargeBudget = db.prepare(
    `INSERT INTO budgets SELECT :user, :day, :amount WHERE :amount <= ${BUDGET}
    ON CONFLICT DO UPDATE SET used = used + :amount WHERE used + :amount <= ${BUDGET}`,
  );
  const insertEvent = db.prepare(
    "INSERT INTO events (time, type, call, agent, tool, user, verdict, hash, text) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
  );
  let head = "";

  function recordEvent(type: string, call: string, user: string, verdict: string, fields: object): void {
    const time = Date.now();
    const text = JSON.stringify({ type, time, call, agent: AGENT, tool: TOOL, user, verdict, ...fields });
    head = hash("sha256", head + text);
    insertEvent.run(time, type, call, AGENT, TOOL, user, verdict, head, text);
  }

  return async (user, amount) => {
    // The id starts with the time, so that inserts into its index are appends.
    const call = `${Date.now().toString(36)}-${randomUUID().slice(-12)}`;
    const args = { order_id: "O-1001", amount };
    const isAllowed = await commit(() => {
      const { changes } = chargeBudget.run({ user, day: Math.floor(Date.now() / DAY_MS), amount });
      recordEvent("before", call, user, changes > 0 ? "allow" : "block", { args, input: INPUT });
      return changes > 0;
    });
    if (!isAllowed) return false;
    const result = handleRefund(args);
    await commit(() => recordEvent("after", call, user, "allow", { result }));
    return true;
  };
}

function groupCommits(transaction: Commit): Commit {
  let queue: (() => unknown)[] = [];
  let results: Promise<unknown[]>;
  return async <Result>(work: () => Result) => {
    if (queue.length === 0) {
      results = setImmediate().then(() => {
        const batch = queue;
        queue = [];
        return transaction(() => batch.map((each) => each()));
      });
    }
    const index = queue.push(work) - 1;
    return (await results)[index] as Result;
  };
}
