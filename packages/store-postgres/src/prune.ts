import { HOUR_OF_EVENT, KIND_FIELDS, KIND_OF_EVENT } from "./columns.ts";
import type { Connections } from "./connections.ts";
import { getCommittedIdRange } from "./log.ts";
import { SERVER_ID } from "./server.ts";

/** Pruning uses short transactions, so that it delays no call and does not time out on a large log. */
const BATCH_SIZE = 2000;

const NEXT_EVENTS = `select id::float8, chain, time from events where id between $1 and $2
  order by events.id limit ${BATCH_SIZE}`;

const REMOVE_EVENTS = `
  with removed as (delete from events where id = any ($1) returning chain, seq, hash, time, tenant, ${KIND_FIELDS}),
  anchored as (
    insert into anchors select distinct on (chain) chain, seq, hash from removed order by chain, seq desc
    on conflict (chain) do update set seq = excluded.seq, hash = excluded.hash where excluded.seq > anchors.seq),
  uncounted as (
    update tallies t set count = t.count - deleted.count
    from (
      select ${HOUR_OF_EVENT} as hour, chain, ${KIND_OF_EVENT} as kind, count(*)
      from removed group by 1, chain, tenant, ${KIND_FIELDS}) as deleted
    where (t.hour, t.chain, t.kind) = (deleted.hour, deleted.chain, deleted.kind))
  select count(*)::integer from removed`;

const REMOVE_ENTRIES = `
  with page as (select max(key) as last from (select key from entries where key >= $1 order by key limit ${BATCH_SIZE}) p),
  removed as (
    delete from entries where key = any (array(
      select key from entries
      where key >= $1 and key <= (select last from page) and removable_after < $2
        and (not by_clock or removable_after <= extract(epoch from now()) * 1000)
      for update skip locked))
    returning 1)
  select last, (select count(*)::integer from removed) from page`;

export async function pruneEvents(connections: Connections, before: number): Promise<number> {
  const { first, last } = await connections.transaction((session) =>
    getCommittedIdRange(session, { until: before }),
  );
  const chainsWithRecentEvent = new Set<string>();
  let removed = 0;
  // Starting from the very first event finds each chain's recent events that come before an old one.
  for (let next = first <= last ? 0 : Infinity; next <= last; ) {
    await connections.transaction(async (session) => {
      const rows = await session.query<{ id: number; chain: string; time: number }>(NEXT_EVENTS, [
        next,
        last,
      ]);
      next = (rows.at(-1)?.id ?? last) + 1;
      const ids: number[] = [];
      for (const { id, chain, time } of rows) {
        if (time >= before) chainsWithRecentEvent.add(chain);
        if (!chainsWithRecentEvent.has(chain)) ids.push(id);
      }
      const [, [deleted]] = await Promise.all([
        // Two pruners would lock the same rows in different orders.
        session.query("lock table anchors in share row exclusive mode"),
        session.query<{ count: number }>(REMOVE_EVENTS, [ids]),
        session.finish("delete from tallies where hour <= $1 and count = 0", [
          Math.max(...rows.map(({ time }) => time)),
        ]),
      ]);
      removed += deleted?.count ?? 0;
    });
  }
  return removed;
}

/** Removes the heads of the chains that no writer continues, because the server has restarted or changed. */
export async function pruneChainHeads(connections: Connections): Promise<void> {
  await connections.transaction((session) =>
    session.finish(`delete from chains where server <> ${SERVER_ID}`),
  );
}

export async function pruneEntries(connections: Connections, before: number): Promise<number> {
  let removed = 0;
  for (let from: string | undefined = ""; from !== undefined; ) {
    const values: unknown[] = [from, before];
    const [page] = await connections.transaction((session) =>
      session.finish<{ last: string | null; count: number }>(REMOVE_ENTRIES, values),
    );
    removed += page?.count ?? 0;
    // No key contains NUL, so this is the smallest key after `last`.
    from = typeof page?.last === "string" ? `${page.last}\x01` : undefined;
  }
  return removed;
}
