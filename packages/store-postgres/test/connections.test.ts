import { once } from "node:events";
import { connect, createServer } from "node:net";
import { createAdmin } from "@checkrein/core";
import { isPostgresMissing, runSql, startPostgres } from "@checkrein/testing/postgres";
import { times } from "@checkrein/testing/store";
import { describe, expect, it, onTestFinished } from "vitest";
import { incrementCounter, openStore } from "./helpers.ts";

const POLL_OPTIONS = { timeout: 30_000 };
const OPTIONS = { timeoutMs: 30_000 };

/** Like a DNS name: changing `target` affects only new connections. */
async function startEndpoint(target) {
  const endpoint = { target, url: "", sockets: new Set() };
  const listener = createServer((client) => {
    const upstream = connect(Number(new URL(endpoint.target).port), "127.0.0.1");
    endpoint.sockets.add(client);
    for (const [socket, peer] of [
      [client, upstream],
      [upstream, client],
    ]) {
      socket
        .on("error", () => {})
        .on("close", () => peer.destroy())
        .pipe(peer);
    }
    client.on("close", () => endpoint.sockets.delete(client));
  }).listen(0, "127.0.0.1");
  await once(listener, "listening");
  onTestFinished(() => void listener.close());
  endpoint.url = Object.assign(new URL(target), { port: listener.address().port }).href;
  return endpoint;
}

async function startReplicatedStore() {
  const { cluster: primary, close } = await startPostgres({ restartable: true });
  onTestFinished(close);
  const endpoint = await startEndpoint(primary.url);
  const store = await openStore(endpoint.url, OPTIONS);
  await Promise.all(times(40, () => incrementCounter(store)));
  const standby = await primary.createStandby();
  onTestFinished(() => standby.remove());
  return { primary, standby, endpoint, store };
}

async function demote({ url }) {
  await runSql(url, "alter system set default_transaction_read_only = on");
  await runSql(url, "select pg_reload_conf()");
  await expect
    .poll(() => runSql(url, "show transaction_read_only"), POLL_OPTIONS)
    .toEqual([{ transaction_read_only: "on" }]);
}

const promote = ({ url }) => runSql(url, "select pg_promote()");

describe.skipIf(isPostgresMissing({ restartable: true }))("a failover", { timeout: 120_000 }, () => {
  it("moves open connections from the demoted primary to the new one, and fails no call", async () => {
    const { primary, standby, endpoint, store } = await startReplicatedStore();
    const [decider, reader, pruner] = await Promise.all(times(3, () => openStore(endpoint.url, OPTIONS)));
    await promote(standby);
    // The new primary lacks this commit, so its chain must not be continued.
    await Promise.all([incrementCounter(store), decider.transact((tx) => tx.get("n"))]);
    await demote(primary);
    endpoint.target = standby.url;

    const counts = await Promise.all(times(40, () => incrementCounter(store)));
    expect(counts.sort((a, b) => a - b)).toEqual(times(40, (index) => 41 + index));
    expect(await decider.transact((tx) => tx.get("n"))).toBe(80);
    expect(await createAdmin({ store: reader }).verify()).toMatchObject({ ok: true, events: 80 });
    expect(await pruner.prune(Number.MAX_SAFE_INTEGER)).toMatchObject({ events: 80 });
  });

  it("keeps no connection to a standby, and recovers when the endpoint reaches a primary", async () => {
    const { primary, standby, endpoint, store } = await startReplicatedStore();
    endpoint.target = standby.url;
    await primary.stop({ crash: true });
    await expect.poll(() => endpoint.sockets.size, POLL_OPTIONS).toBe(0);
    await expect(incrementCounter(store)).rejects.toThrow("read-only (25006)");
    expect(await store.events({ limit: 99 })).toHaveLength(40);
    await expect.poll(() => endpoint.sockets.size, { timeout: 5000 }).toBe(0);

    await promote(standby);
    expect(await incrementCounter(store)).toBe(41);
    expect(await createAdmin({ store }).verify()).toMatchObject({ ok: true, events: 41 });
  });
});
