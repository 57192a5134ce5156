// The baseline: a budget and two events for each call, in SQL. It has no hash chain, rolling window or statistics.
import pg from "pg";
import type { Sampler } from "../measure.ts";
import { CALLERS, createChargeSampler, getEventTexts } from "../stored-calls.ts";
import { AGENT, BUDGET } from "../workload.ts";

const TABLES = `
  create table budgets (key text primary key, used numeric not null);
  create table events (id bigint generated always as identity primary key, verdict text, text text)`;

/** What filtering the log needs. The common types and verdicts are in no index, as in the store. */
const INDEXES = `
  alter table events add time timestamptz default now(), add type text, add rule text, add agent text collate "C",
    add tool text collate "C", add "user" text collate "C", add conversation text collate "C", add call text collate "C";
  ${["agent", "tool", '"user"', "conversation", "call"].map((column) => `create index on events (${column}, id);`).join("")}
  create index on events (type, id) where type <> 'before' and type <> 'after';
  create index on events (verdict, id) where verdict <> 'allow';
  create index on events (rule, id) where rule is not null`;

export async function createSqlSampler(
  url: string,
  userCount: number,
  connectionCount: number,
  isIndexed: boolean,
): Promise<Sampler> {
  const pool = new pg.Pool({ connectionString: url, max: connectionCount, idleTimeoutMillis: 0 });
  await pool.query(isIndexed ? `${TABLES}; ${INDEXES}` : TABLES);
  await pool.query("insert into budgets select 'user-' || n, 40 from generate_series(0, $1::integer - 1) n", [
    userCount,
  ]);
  const columns = isIndexed ? 'verdict, text, type, agent, tool, "user", call' : "verdict, text";
  const listFields = (type: string, user: string, call: string): string =>
    isIndexed ? `, '${type}', '${AGENT}', 'issue_refund', ${user}, ${call}` : "";
  // One prepared statement is a whole transaction, so a hot row is not locked across round trips.
  const chargeSql = `with charged as (
      insert into budgets values ($1, $2) on conflict (key) do update set used = budgets.used + $2
      where budgets.used + $2 <= ${BUDGET} returning key)
    insert into events (${columns})
    values (case when exists (select from charged) then 'allow' else 'block' end, $3${listFields("before", "$1", "$4")})
    returning verdict`;
  const recordSql = `insert into events (${columns}) values ('allow', $1${listFields("after", "$2", "$3")})`;

  const [before, after] = await getEventTexts();
  let serial = 0;
  async function charge(user: string, amount: number): Promise<boolean> {
    // Rising ids, like the store's, keep the index's inserts adjacent.
    const call = String(serial++).padStart(24, "0");
    const chargeValues = isIndexed ? [user, amount, before, call] : [user, amount, before];
    const { rows } = await pool.query({ name: "charge", text: chargeSql, values: chargeValues });
    if (rows[0].verdict !== "allow") return false;
    await pool.query({ name: "record", text: recordSql, values: isIndexed ? [after, user, call] : [after] });
    return true;
  }
  return createChargeSampler(charge, userCount, CALLERS);
}
