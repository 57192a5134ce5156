import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { inspect } from "node:util";
import { createAdmin } from "@checkrein/core";
import { SetupError, UnavailableError } from "@checkrein/core/store";
import { isPostgresMissing, runSql } from "@checkrein/testing/postgres";
import { times } from "@checkrein/testing/store";
import { describe, expect, it, onTestFinished } from "vitest";
import { postgresStore } from "../src/index.ts";
import { increment, incrementCounter, openStore, useServer } from "./helpers.ts";

async function expectStoreError(work, url, reason, kind = UnavailableError) {
  const error = await work.catch((thrown) => thrown);
  expect(error).toBeInstanceOf(kind);
  expect(error.message).toMatch(reason);
  for (const secret of [new URL(url).password, "127.0.0.1"]) expect(inspect(error)).not.toContain(secret);
}

/** A proxy to the test server. A connection that has dropped data stays unresponsive. */
async function startProxy(url) {
  const sockets = [];
  const proxy = { url: "", silent: false, dropWrites: false, dropCommitResponse: false };
  const listener = createServer((client) => {
    const upstream = connect(Number(new URL(url).port), "127.0.0.1");
    let dead = false;
    sockets.push(
      client.on("error", () => {}),
      upstream.on("error", () => {}),
    );
    client.on("data", (data) => {
      dead ||= proxy.silent || (proxy.dropWrites && data.includes("from write("));
      if (!dead) upstream.write(data);
    });
    upstream.on("data", (data) => {
      if (proxy.dropCommitResponse && data.includes("COMMIT\0")) client.destroy();
      else if (!dead) client.write(data);
    });
  }).listen(0, "127.0.0.1");
  await once(listener, "listening");
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    listener.close();
  });
  proxy.url = Object.assign(new URL(url), { port: listener.address().port }).href;
  return proxy;
}

describe.skipIf(isPostgresMissing({ restartable: true }))("a PostgreSQL store", () => {
  const server = useServer({ restartable: true });

  describe("under faults", () => {
    it("fails while the server is down, and recovers", async () => {
      const url = await server.createDatabase();
      const store = await openStore(url);
      await incrementCounter(store);
      await server.cluster.stop();
      onTestFinished(() => server.cluster.start());
      for (const work of [
        () => incrementCounter(store),
        () => store.events({ limit: 1 }),
        () => postgresStore(url),
      ]) {
        await expectStoreError(work(), url, /cannot be reached/);
      }
      await server.cluster.start();
      expect(await incrementCounter(store)).toBe(2);
    });

    it("loses nothing acknowledged when the server crashes under load, even if it does not sync by default", async () => {
      const url = await server.createDatabase();
      await runSql(url, `alter database ${new URL(url).pathname.slice(1)} set synchronous_commit = off`);
      const store = await openStore(url);
      const results = [];
      let target = Infinity;
      onTestFinished(() => {
        target = 0;
      });
      const load = times(16, async () => {
        while (results.length < target) {
          await incrementCounter(store).then(
            (result) => results.push(result),
            (error) => expect(error).toBeInstanceOf(UnavailableError),
          );
        }
      });
      await expect.poll(() => results.length, { timeout: 20_000 }).toBeGreaterThan(100);
      await server.cluster.stop({ crash: true });
      await server.cluster.start();
      target = results.length + 100;
      await Promise.all(load);

      expect(new Set(results).size).toBe(results.length);
      expect(await createAdmin({ store }).verify()).toMatchObject({ ok: true, events: Math.max(...results) });
    });

    it("times out on an unresponsive server, rejects calls when its queue is full, and recovers", async () => {
      const proxy = await startProxy(await server.createDatabase());
      const store = await openStore(proxy.url, { timeoutMs: 2000 });
      await incrementCounter(store);
      proxy.silent = true;
      const queued = Promise.allSettled(times(10_000, () => incrementCounter(store)));
      await expectStoreError(incrementCounter(store), proxy.url, /more work waiting/);
      await Promise.all(
        [store.tally({}), postgresStore(proxy.url, { timeoutMs: 2000 })].map((work) =>
          expectStoreError(work, proxy.url, /did not answer in time/),
        ),
      );
      expect(new Set((await queued).map(({ reason }) => reason?.name))).toEqual(
        new Set(["UnavailableError"]),
      );
      proxy.silent = false;
      await expect.poll(() => store.transact((tx) => tx.get("n")), { timeout: 20_000 }).toBe(1);
      expect(await store.events({ limit: 9 })).toHaveLength(1);
    });

    it("releases the locks of a process that is partitioned from the server", async () => {
      const url = await server.createDatabase();
      const proxy = await startProxy(url);
      const [partitioned, other] = [
        await openStore(proxy.url, { timeoutMs: 2000 }),
        await openStore(url, { timeoutMs: 30_000 }),
      ];
      proxy.dropWrites = true;
      await expectStoreError(incrementCounter(partitioned), url, /did not answer in time/);
      expect(await incrementCounter(other)).toBe(1);
    });

    it("leaves no transaction open after an invalid query", async () => {
      const url = await server.createDatabase();
      const store = await openStore(url);
      await expect(store.events({ after: "nonsense", limit: 1 })).rejects.toThrow(/cursor/);
      const states =
        "select state from pg_stat_activity where application_name = 'checkrein' and datname = current_database()";
      expect(await runSql(url, states)).toEqual([{ state: "idle" }]);
    });

    it("neither repeats a commit whose response was lost nor continues its chain", async () => {
      const proxy = await startProxy(await server.createDatabase());
      const store = await openStore(proxy.url);
      await incrementCounter(store);
      proxy.dropCommitResponse = true;
      await expectStoreError(incrementCounter(store), proxy.url, /may or may not have been saved/);
      proxy.dropCommitResponse = false;
      expect(await incrementCounter(store)).toBe(3);
      expect((await store.events({ limit: 9 })).map(({ seq }) => seq)).toEqual([1, 2, 1]);
      expect(await createAdmin({ store }).verify()).toMatchObject({ ok: true });
    });

    it("reports a full disk, and continues its chain once there is space", async () => {
      const url = await server.createDatabase();
      const store = await openStore(url);
      await incrementCounter(store);
      await runSql(
        url,
        `create function full_disk() returns trigger language plpgsql as 'begin raise disk_full; end';
        create trigger full_disk before insert on checkrein.events execute function full_disk()`,
      );
      await expectStoreError(incrementCounter(store), url, /disk is full/);
      await runSql(url, "drop function full_disk cascade");
      expect(await incrementCounter(store)).toBe(2);
      expect((await store.events({ limit: 9 })).map(({ seq }) => seq)).toEqual([1, 2]);
    });
  });

  describe("when it opens", () => {
    it("rejects a newer schema, as does a store that was open already", async () => {
      const url = await server.createDatabase();
      const older = await openStore(url);
      await runSql(url, "update checkrein.schema_version set version = 99");
      await expectStoreError(postgresStore(url), url, /version 99, which is newer/, SetupError);
      const write = older.transact((tx) => increment(tx, "n"));
      await expectStoreError(write, url, /a newer Checkrein has upgraded/);
      expect(await runSql(url, "select from checkrein.entries")).toEqual([]);
    });

    it("creates nothing with `create: false`", async () => {
      const url = await server.createDatabase();
      await expectStoreError(postgresStore(url, { create: false }), url, /no Checkrein store/, SetupError);
      expect(await runSql(url, "select from pg_namespace where nspname = 'checkrein'")).toEqual([]);
    });

    it("can be read by a role that may only read", async () => {
      const url = await server.createDatabase();
      await incrementCounter(await openStore(url));
      await runSql(
        url,
        `create role auditor login password 'read-only-secret';
        grant usage on schema checkrein to auditor;
        grant select on all tables in schema checkrein to auditor;
        grant select on all sequences in schema checkrein to auditor`,
      );
      const asAuditor = Object.assign(new URL(url), {
        username: "auditor",
        password: "read-only-secret",
      }).href;
      const store = await openStore(asAuditor, { create: false });
      expect(await createAdmin({ store }).verify()).toMatchObject({ ok: true, events: 1 });
      await expectStoreError(incrementCounter(store), asAuditor, /lacks a privilege/);
    });

    it.each([
      ["owner", "alter table checkrein.entries owner to owner"],
      ["grantee", "grant select, insert, update, delete on checkrein.entries to grantee"],
    ])("can be written by its tables' %s after another role has migrated it", async (role, statement) => {
      const url = await server.createDatabase();
      await runSql(url, readFileSync(new URL("version-1.sql", import.meta.url), "utf8"));
      await runSql(
        url,
        `create role ${role} login password 'writer-secret';
        set search_path = checkrein;
        grant usage on schema checkrein to ${role};
        grant all on schema_version, events, tallies, anchors, event_ids to ${role};
        ${statement}`,
      );
      await openStore(url);
      const writerUrl = Object.assign(new URL(url), { username: role, password: "writer-secret" }).href;
      const store = await openStore(writerUrl);
      expect(await incrementCounter(store)).toBe(1);
      expect(await store.prune(0)).toMatchObject({ events: 0 });
    });

    it("keeps stores in different schemas apart, whatever their names", async () => {
      const url = await server.createDatabase();
      for (const schema of ["one", 'Odd "name"; --'])
        expect(await incrementCounter(await openStore(url, { schema }))).toBe(1);
    });

    it.each([
      [{ password: "not-the-password" }, /user or the password/],
      [{ pathname: "absent" }, /does not exist/],
    ])("reports the error in a URL with %o", async (change, reason) => {
      const url = Object.assign(new URL(server.cluster.url), change).href;
      await expectStoreError(postgresStore(url), url, reason, SetupError);
    });

    it("accepts a URL object, and a string with surrounding whitespace", async () => {
      const url = await server.createDatabase();
      expect([
        await incrementCounter(await openStore(new URL(url))),
        await incrementCounter(await openStore(` ${url}\r\n`)),
      ]).toEqual([1, 2]);
    });

    it("rejects an invalid URL and invalid options", async () => {
      for (const url of [undefined, "", "checkrein.db", "postgres://me:a#b@127.0.0.1/db"]) {
        await expect(postgresStore(url)).rejects.toBeInstanceOf(SetupError);
      }
      for (const options of [
        { schema: "" },
        { schema: "pg_rein" },
        { timeoutMs: 0 },
        { timeoutMs: Infinity },
      ]) {
        await expect(postgresStore(server.cluster.url, options)).rejects.toBeInstanceOf(SetupError);
      }
    });
  });
});
