import { startPostgres } from "@checkrein/testing/postgres";
import { createEventDraft } from "@checkrein/testing/store";
import pg from "pg";
import { afterAll, beforeAll, onTestFinished } from "vitest";
import { postgresStore } from "../src/index.ts";

/** A server for the enclosing `describe`. */
export function useServer(needs?) {
  const server = { createDatabase: undefined, cluster: undefined, close: undefined };
  beforeAll(async () => void Object.assign(server, await startPostgres(needs)));
  afterAll(() => server.close?.());
  return server;
}

export async function openStore(url, options?) {
  const store = await postgresStore(url, options);
  onTestFinished(() => store.close());
  return store;
}

/** Another session, with a transaction open in which it has run `statement`. */
export async function holdLock(url, statement) {
  const client = new pg.Client(url);
  await client.connect();
  onTestFinished(() => client.end());
  await client.query(`begin; set local search_path = checkrein; ${statement}`);
  return { release: () => client.query("commit") };
}

export function increment(tx, key) {
  const count = (tx.get(key) ?? 0) + 1;
  tx.set(key, count, "always");
  return count;
}

export const incrementCounter = (store) =>
  store.transact((tx) => {
    tx.record(createEventDraft());
    return increment(tx, "n");
  });
