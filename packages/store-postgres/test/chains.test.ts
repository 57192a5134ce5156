import { createAdmin } from "@checkrein/core";
import { isPostgresMissing, runSql } from "@checkrein/testing/postgres";
import { createEventDraft, times } from "@checkrein/testing/store";
import { beforeAll, describe, expect, it } from "vitest";
import { holdLock, openStore, useServer } from "./helpers.ts";

const START = Date.UTC(2027, 0, 1);
const MINUTE = 60_000;

describe.skipIf(isPostgresMissing())("hash chains", () => {
  const server = useServer();
  let url: string;
  let schemaCount = 0;
  beforeAll(async () => {
    url = await server.createDatabase();
  });

  /** Returns the link that the store has assigned to the event. */
  async function recordEvent(store, time) {
    const event = createEventDraft({ time });
    await store.transact((tx) => tx.record(event));
    return event.link;
  }

  async function createFixture() {
    const schema = `store_${schemaCount++}`;
    const openWriter = () => openStore(url, { schema, timeoutMs: 30_000 });
    const reader = await openWriter();
    async function recordAndClose(time) {
      const writer = await openWriter();
      const link = await recordEvent(writer, time);
      await writer.close();
      const backends = `select from ${schema}.chains join pg_stat_activity using (pid)`;
      await expect.poll(() => runSql(url, backends), { timeout: 20_000, interval: 10 }).toEqual([]);
      return link;
    }
    return { schema, reader, admin: createAdmin({ store: reader }), openWriter, recordAndClose };
  }

  it("keeps one anchor for any number of successive writers, and verifies an earlier checkpoint", async () => {
    const { reader, admin, recordAndClose } = await createFixture();
    await recordAndClose(START);
    const { checkpoint } = await admin.verify();
    for (let index = 1; index < 5; index++) {
      await reader.prune(START + index);
      await recordAndClose(START + index);
    }
    await reader.prune(START + 5);
    expect(await reader.anchors()).toMatchObject([{ seq: 5 }]);
    expect(await admin.verify(checkpoint)).toMatchObject({ ok: true, events: 0 });
  });

  it("continues a connected writer's chain after an idle minute, and gives that writer another", async () => {
    const { reader, admin, openWriter } = await createFixture();
    const [frozen, early, late] = await Promise.all(times(3, openWriter));
    const links = [
      await recordEvent(frozen, START),
      await recordEvent(early, START + MINUTE),
      await recordEvent(late, START + MINUTE + 1),
      await recordEvent(frozen, START + MINUTE + 2),
      await recordEvent(late, START + MINUTE + 3),
    ];
    expect(links.map(({ seq }) => seq)).toEqual([1, 1, 2, 1, 3]);
    expect(await reader.events({ limit: 9 })).toMatchObject(links);
    expect(await admin.verify()).toMatchObject({ ok: true, events: 5 });
  });

  it("does not fork a chain that writers compete for", async () => {
    const { admin, openWriter } = await createFixture();
    const writers = await Promise.all(times(5, openWriter));
    for (let round = 0; round < 20; round++) {
      const competitors = writers.filter((_, index) => (index + round) % 3 > 0);
      await Promise.all(competitors.map((writer) => recordEvent(writer, START + 2 * MINUTE * round)));
    }
    const { problem, checkpoint } = await admin.verify();
    expect(problem).toBeUndefined();
    expect(checkpoint.heads.length).toBeLessThan(2 * writers.length);
  });

  it("does not wait for a chain that another session has locked", async () => {
    const { schema, reader, admin } = await createFixture();
    await recordEvent(reader, START);
    const session = await holdLock(url, `select from ${schema}.chains for update`);
    expect(await recordEvent(reader, START + 2 * MINUTE)).toMatchObject({ seq: 1 });
    await session.release();
    expect(await admin.verify()).toMatchObject({ ok: true, events: 2 });
  });

  it("does not continue a chain whose latest event would delay pruning", async () => {
    const { reader, recordAndClose } = await createFixture();
    await recordAndClose(START + 1000 * MINUTE);
    await recordAndClose(START);
    expect(await reader.prune(START + 1)).toMatchObject({ events: 1 });
  });

  it("does not continue a chain of another server, and prunes its head", async () => {
    const { schema, reader, recordAndClose } = await createFixture();
    await recordAndClose(START);
    await runSql(url, `update ${schema}.chains set server = 'previous'`);
    const { chain, seq } = await recordAndClose(START + 1);
    await reader.prune(START);
    expect([seq, await runSql(url, `select chain from ${schema}.chains`)]).toEqual([1, [{ chain }]]);
  });

  it("reports a deleted chain before and after another writer continues it", async () => {
    const { schema, admin, recordAndClose } = await createFixture();
    const { chain } = await recordAndClose(START);
    const { checkpoint } = await admin.verify();
    await runSql(url, `delete from ${schema}.events`);
    expect(await admin.verify(checkpoint)).toMatchObject({ problem: { kind: "removed", chain } });
    await recordAndClose(START + 1);
    expect(await admin.verify()).toMatchObject({ problem: { kind: "removed", chain } });
  });

  it.each([
    "delete from tallies",
    "update tallies set hour = 0",
    "update tallies set last_time = 0",
    "update tallies set first_time = 'Infinity'",
    "update tallies set last_id = 0",
    "update tallies set first_id = 2",
  ])("reports an event that `%s` hides from a query by time", async (statement) => {
    const { schema, reader, admin } = await createFixture();
    await recordEvent(reader, START);
    await runSql(url, `set search_path = ${schema}; ${statement}`);
    expect(await reader.events({ since: START, until: START + 1, limit: 1 })).toEqual([]);
    expect(await admin.verify()).toMatchObject({ ok: false, problem: { kind: "edited", seq: 1 } });
  });

  it.each(["delete from chains", "update chains set seq = 0, hash = chain"])(
    "reports the deleted events of a running writer despite `%s`",
    async (statement) => {
      const { schema, reader, admin } = await createFixture();
      const { chain } = await recordEvent(reader, START);
      await runSql(url, `set search_path = ${schema}; delete from events; ${statement}`);
      await recordEvent(reader, START + 1);
      expect(await admin.verify()).toMatchObject({ problem: { kind: "removed", chain } });
    },
  );
});
