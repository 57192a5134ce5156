import { createGuard } from "@checkrein/core";
import { createKey } from "@checkrein/gateway";
import { expect, test } from "vitest";
import { connectAdmin, type PendingApproval, RequestError } from "../src/index.ts";
import { createFixture, policy, refund } from "./fixture.ts";

const by = "dana";

test("returns the same data as a local admin, across pages", async () => {
  const { admin, local, store } = await createFixture();
  const guard = createGuard({ policy, store, agent: "support" });
  for (let i = 0; i < 2100; i++) await guard.preCheck(refund(i < 3 ? 1 : 5000 + i));
  await guard.preCheck(refund(200));
  const queries = [{}, { limit: 0 }, { limit: 1001 }, { newest: true }, { newest: true, limit: 2000 }];
  for (const query of [
    ...queries,
    { verdict: "allow" as const, since: new Date(0), until: Date.now() + 1 },
  ]) {
    expect(await admin.events(query)).toEqual(await local.events(query));
  }
  for (const method of ["stats", "verify", "approvals", "unsettled", "budgets", "killSwitches"] as const) {
    expect(await admin[method](), method).toEqual(await local[method]());
  }
  const heads = [{ chain: "gone", seq: 1, hash: "0" }];
  expect(await admin.verify({ version: 1, heads })).toMatchObject({ ok: false });
});

test("fetches every page of unsettled calls", async () => {
  const { admin, local, store, url } = await createFixture();
  const guard = createGuard({ policy, store, agent: "support" });
  for (let id = 0; id < 1100; id++) await guard.preCheck({ tool: "ship", args: { id } });
  const all = await local.unsettled();
  expect(all).toHaveLength(1100);
  expect(await admin.unsettled()).toEqual(all);
  expect(await admin.unsettled({ after: all[9].id, limit: 1001 })).toEqual(all.slice(10, 1011));

  const { key } = await createKey(store, { kind: "viewer", name: "wall", by });
  const get = (query) =>
    fetch(`${url}/v1/unsettled${query}`, { headers: { authorization: `Bearer ${key}` } });
  expect((await (await get("")).json()).calls).toHaveLength(100);
  expect((await get("?limit=1001")).status).toBe(400);
});

test("a large approval is listed in full, unless `abridged` is set", async () => {
  const { admin, local, connect } = await createFixture();
  const args = { amount: 200, memo: "x".repeat(5000) };
  const outcome = (await connect()).run({ ...refund(200), args }, () => "paid");
  await expect.poll(() => admin.approvals(), { timeout: 30_000 }).toMatchObject([{ args }]);
  expect(await admin.approvals()).toEqual(await local.approvals());
  const abridged = await admin.approvals({ abridged: true });
  expect(abridged).toMatchObject([{ abridged: true, args: { amount: 200 } }]);
  expect(abridged).toEqual(await local.approvals({ abridged: true }));
  await admin.approve(abridged[0].id, { by: "dana" });
  expect((await outcome).result).toBe("paid");
});

test("actions are attributed to the key's name", async () => {
  const { admin, local, store } = await createFixture();
  const guard = createGuard({ policy, store, agent: "support" });
  await admin.kill({ user: "ana", by: "lee", note: "Fraud." });
  expect(await local.killSwitches()).toMatchObject([
    { user: "ana", by, note: "(for lee, unverified) Fraud." },
  ]);
  await admin.resume({ user: "ana", by });

  const { id } = (await guard.preCheck(refund(200))) as PendingApproval;
  expect(await admin.reject(id, { by })).toMatchObject({ status: "rejected" });
  expect(await admin.approval(id)).toEqual(await local.approval(id));

  await guard.preCheck({ tool: "ship", args: { id: ["eu", 7] } });
  await admin.settle((await admin.unsettled())[0]?.id as string, { by, done: true });
  expect((await admin.workflow("order", ["eu", 7])).state).toBe("shipped");
  await admin.setWorkflow("order", ["eu", 7], { by, state: "open" });
  expect((await local.workflow("order", ["eu", 7])).history.at(-1)).toMatchObject({ to: "open", by });
  expect(await admin.prune({ by, before: new Date(0) })).toEqual({ events: 0, entries: 0 });
});

test("an invalid request rejects with a RequestError", async () => {
  const { admin, url, key } = await createFixture();
  expect(await admin.approval("no/such one")).toBeUndefined();
  await expect(admin.approve("none", { by })).rejects.toMatchObject({ code: "not_found" });
  await expect(admin.events({ since: new Date("never") })).rejects.toMatchObject({ code: "invalid" });
  await expect(admin.prune({ by, before: new Date("never") })).rejects.toMatchObject({ code: "invalid" });
  await expect(connectAdmin({ url, key }).events()).rejects.toThrow(RequestError);
});
