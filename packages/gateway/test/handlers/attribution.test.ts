import { hash } from "node:crypto";
import { definePolicy, memoryStore } from "@checkrein/core";
import { expect, onTestFinished, test, vi } from "vitest";
import { createKey, createSignInLink, revokeKey, revokeSignInLinks } from "../../src/index.ts";
import { createFixture, sendRequest } from "../fixture.ts";

const HOUR = 3_600_000;
const policy = definePolicy({
  version: 1,
  agents: {
    support: {
      approval_timeout: "24h",
      declared_tools: {
        refund: { needs_approval: true, approvers: { that: "approver.id != user" } },
        wire: { needs_approval: true, approvers: { count: 2 } },
      },
    },
  },
});

async function requestApproval(tool: string) {
  const fixture = await createFixture({ policy });
  const { url, store, preCheck, createCaller } = fixture;
  const call = { tool, args: {}, user: "u-1" };
  const { id } = (await preCheck(call)).approval;
  return {
    ...fixture,
    approve: async (caller) => (await caller(`POST /v1/approvals/${id}/approve`, {})).status,
    resume: async () => (await preCheck({ ...call, approval: id })).verdict,
    createReviewer: (fields) => createCaller({ kind: "reviewer", ...fields }),
    async signInWithLink(name?: string) {
      const [, token] = (await createSignInLink(store, { url, name })).split("#token=");
      const { headers } = await sendRequest(url, "POST /v1/session", {}, { token });
      const cookie = headers["set-cookie"][0].split(";")[0];
      return (route, body?) => sendRequest(url, route, { cookie, origin: url }, body);
    },
  };
}

test.each([
  [{ name: "Dana" }, { name: "dana" }, "allow"],
  [{ name: "Dana", subject: "u-2" }, { name: "Dana", subject: "u-3" }, "allow"],
  [{ name: "dana" }, { name: "dana" }, "ask"],
  [{ name: "Dana", subject: "u-2" }, { name: "Dana's phone", subject: "u-2" }, "ask"],
])("approvals with the keys %j and %j give %s", async (first, second, expected) => {
  const { approve, resume, createReviewer } = await requestApproval("wire");
  for (const fields of [first, second]) await approve(await createReviewer(fields));
  expect(await resume()).toBe(expected);
});

test("a version 1 key has no subject, so its name identifies its owner in any letter case", async () => {
  const { approve, createReviewer, store, withKey } = await requestApproval("wire");
  const key = `ckr_${"a".repeat(43)}`;
  const digest = hash("sha256", key, "hex");
  const fields = { name: "Dana", kind: "reviewer", agents: [], roles: [], hint: "aaaa" };
  const info = { id: digest.slice(0, 16), ...fields, createdAt: 1, createdBy: "operator" };
  await store.transact((tx) => tx.set(`gateway/key/${info.id}`, { digest, info }, "always"));
  expect(await approve(withKey(key))).toBe(200);
  expect(await approve(await createReviewer({ name: "dana" }))).toBe(409);
});

test("`approver.id` is the key's subject, which defaults to its name", async () => {
  const { approve, createReviewer } = await requestApproval("refund");
  expect(await approve(await createReviewer({ name: "u-1" }))).toBe(403);
  expect(await approve(await createReviewer({ name: "Dana", subject: "u-1" }))).toBe(403);
  expect(await approve(await createReviewer({ name: "u-1", subject: "u-2" }))).toBe(200);
});

test.each([undefined, "lee"])("a sign-in link named %s and a key do not meet `count: 2`", async (name) => {
  const { approve, resume, reviewer, signInWithLink } = await requestApproval("wire");
  const link = await signInWithLink(name);
  expect([await approve(link), await approve(reviewer), await approve(link)]).toEqual([403, 200, 403]);
  expect(await resume()).toBe("ask");
});

test("revoking a key revokes its approval of a call that is not released", async () => {
  const { approve, resume, reviewer, createReviewer, store } = await requestApproval("refund");
  expect(await approve(reviewer)).toBe(200);
  await revokeKey(store, reviewer.info.id, { by: "test" });
  expect(await resume()).toBe("ask");
  await approve(await createReviewer({ name: "dana" }));
  expect(await resume()).toBe("allow");
});

test("revoking sign-in links revokes the approval of a session that has signed out, and no later one", async () => {
  const { approve, resume, signInWithLink, store } = await requestApproval("refund");
  const leaked = await signInWithLink();
  expect(await approve(leaked)).toBe(200);
  await leaked("DELETE /v1/session");
  await revokeSignInLinks(store, { by: "test" });
  expect(await resume()).toBe("ask");
  await approve(await signInWithLink());
  expect(await resume()).toBe("allow");
});

test("pruning removes the revocations of a key and of sign-in links, and neither signs in again", async () => {
  const { approve, reviewer, signInWithLink, store } = await requestApproval("refund");
  const link = await signInWithLink();
  await revokeKey(store, reviewer.info.id, { by: "test" });
  await revokeSignInLinks(store, { by: "test" });
  await store.prune(Date.now() + 23 * HOUR);
  // Both revocations, and the summary of the expired approval.
  expect(await store.prune(Date.now() + 25 * HOUR)).toMatchObject({ entries: 3 });
  expect([await approve(reviewer), await approve(link)]).toEqual([401, 401]);
});

test("an expired key has no access, no session and no approvals", async () => {
  const { approve, resume, createCaller, url, store } = await requestApproval("refund");
  const expiresAt = Date.now() + HOUR;
  const admin = await createCaller({
    kind: "admin",
    name: "root",
    expiresAt: new Date(expiresAt).toISOString(),
  });
  const agent = await createCaller({ kind: "agent", agents: ["support"], expiresAt });
  const { headers } = await sendRequest(url, "POST /v1/session", {}, { key: admin.key });
  const cookie = headers["set-cookie"][0].split(";")[0];
  expect([admin.info.expiresAt, await approve(admin)]).toEqual([expiresAt, 200]);

  vi.useFakeTimers({ toFake: ["Date"], now: expiresAt - 1 });
  onTestFinished(() => void vi.useRealTimers());
  expect((await agent("GET /v1/me")).status).toBe(200);
  vi.setSystemTime(expiresAt);
  for (const response of [
    admin("GET /v1/me"),
    agent("GET /v1/me"),
    sendRequest(url, "GET /v1/me", { cookie }),
  ])
    expect((await response).status).toBe(401);
  expect(await resume()).toBe("ask");
  expect((await createFixture({ store })).signInLink).toBeDefined();
});

test.each([
  [{ expiresAt: 1_800_000_000 }, "in the future"],
  [{ expiresAt: "30d" }, "expiresAt: Invalid ISO datetime"],
  [{ expiresAt: 9e15 }, "expiresAt"],
  [{ subject: " " }, "subject"],
  [{ kind: "agent", agents: ["support"], subject: "u-1" }, "accepts `subject`"],
])("a key with %j is rejected", async (fields, message) => {
  const request = { kind: "reviewer", name: "dana", ...fields, by: "test" };
  await expect(createKey(memoryStore(), request)).rejects.toThrow(message);
});
