import { definePolicy, memoryStore } from "@checkrein/core";
import { revokeKey } from "@checkrein/gateway";
import { describe, expect, test, vi } from "vitest";
import { BlockedError, connectGuard, type PendingApproval } from "../src/index.ts";
import { createFixture, policy, refund, startFaultProxy } from "./fixture.ts";

const pay = () => vi.fn(() => "paid");
const UNAVAILABLE = { verdict: "block", rule: "unavailable" };

test("a harnessed function runs, is blocked and is redacted as with a local guard", async () => {
  const { connect, admin } = await createFixture();
  const guard = await connect();
  const lookUp = guard.harness("look_up", (_: object) => ({ email: "ana@acme.test", at: new Date(0) }));
  const giveBack = guard.harness("refund", (_: { amount: number }) => "paid");
  await guard.turn({ user: "ana", input: "Help" }, async () => {
    expect(await lookUp({})).toEqual({ email: "[redacted]", at: new Date(0) });
    await expect(giveBack({ amount: 5000 })).rejects.toThrow(BlockedError);
    await expect(giveBack({ amount: Number.NaN })).rejects.toMatchObject({ rule: "invalid_call" });
  });
  expect((await admin.events({ agent: "support" })).map(({ verdict }) => verdict)).toEqual([
    "allow",
    "allow",
    "block",
    "block",
  ]);
  expect(() => guard.describe({ name: "refund", schema: { properties: { sum: {} } } })).toThrow(
    "args.amount",
  );
});

test("a keyed call runs once, a grader is called, and an observed call is evaluated", async () => {
  const grader = ({ args }) => ({ passed: args.amount !== 13, score: 1, checks: [] });
  const guard = await (await createFixture()).connect({ grader });
  const body = pay();
  const keyed = { ...refund(40), idempotencyKey: "k" };
  await guard.run(keyed, body);
  expect(await guard.run(keyed, body)).toEqual({ verdict: "allow", result: "paid", replayed: true });
  expect(await guard.run(refund(13), body)).toMatchObject({ rule: "quality" });
  expect(body).toHaveBeenCalledOnce();
  expect(await guard.observe(refund(5000), { result: "paid" })).toMatchObject({ verdict: "withhold" });
});

test("an invalid option is named in the error", async () => {
  const { connect, key, createKeyFor } = await createFixture();
  await expect(connect({ key: undefined })).rejects.toThrow("`key` must be");
  await expect(connect({ url: "localhost:8787" })).rejects.toThrow("`url` must be");
  await expect(connect({ key: `ckr_${"a".repeat(43)}` })).rejects.toThrow("unknown or revoked");
  await expect(connect({ key: await createKeyFor({ kind: "admin", name: "root" }) })).rejects.toThrow(
    "for agent keys",
  );
  await expect(connect({ agent: "billing" })).rejects.toThrow("may act as: support");
  await expect(connect({ approver: "pause" })).rejects.toThrow("needs a `reviewerKey`");
  await expect(connect({ approver: "pause", reviewerKey: key })).rejects.toThrow("Its kind is agent");
  await connect({ key: `${key}\n` });
});

test("a guard that connected while the policy was off skips no hook once it is on", async () => {
  const store = memoryStore();
  const off = await createFixture({ store, policy: definePolicy({ ...policy.definition, mode: "off" }) });
  const guard = await off.connect();
  await off.close();
  await createFixture({ store, port: Number(new URL(off.url).port) });
  const needsApproval = () => Promise.reject(new Error("no answer"));
  expect(await guard.run(refund(40), pay(), { needsApproval })).toMatchObject({ rule: "needs_approval" });

  // Its copy of the policy is refreshed too.
  expect(guard.describe({ name: "refund" }).mayAsk).toBe(false);
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 31_000 });
  await guard.run(refund(1), pay()).finally(vi.useRealTimers);
  await vi.waitUntil(() => guard.describe({ name: "refund" }).mayAsk, 30_000);
});

describe("a pending approval", () => {
  test("waits on the gateway's queue by default, and runs with a reviewer's edit", async () => {
    const { connect, admin } = await createFixture();
    const running = (await connect()).run(refund(200), ({ amount }) => amount);
    const { id } = await vi.waitUntil(async () => (await admin.approvals())[0], 30_000);
    await admin.approve(id, { by: "dana", args: { amount: 150 } });
    expect(await running).toMatchObject({ verdict: "allow", result: 150 });
  });

  test("is answered by a function as its key, whatever roles it claims, and never for the requester", async () => {
    const { connect, createKeyFor, admin } = await createFixture();
    async function answeredBy(by: string, roles: string[]) {
      const reviewerKey = await createKeyFor({ kind: "reviewer", name: "chat-app", roles });
      const guard = await connect({
        reviewerKey,
        approver: () => ({ approved: true, by, roles: ["finance"] }),
      });
      return (await guard.run(refund(200), pay())).verdict;
    }
    expect(await answeredBy("lee", [])).toBe("block");
    expect(await answeredBy("ana", ["finance"])).toBe("block");
    expect(await answeredBy("lee", ["finance"])).toBe("allow");
    expect(await admin.approvals({ status: "used" })).toMatchObject([
      { answers: [{ by: "chat-app", note: "(for lee, unverified)" }] },
    ]);
  });

  test("can pause, and be resumed by another guard with each person's own key", async () => {
    const { connect, createKeyFor } = await createFixture();
    const keys = { lee: await createKeyFor({ kind: "reviewer", name: "lee", roles: ["finance"] }) };
    const pausing = () => connect({ approver: "pause", reviewerKey: ({ by }) => keys[by] });
    for (const [by, approved, verdict] of [
      ["sam", true, "ask"],
      ["lee", "yes", "block"],
      ["lee", true, "allow"],
    ] as const) {
      const { id } = (await (await pausing()).preCheck(refund(200))) as PendingApproval;
      const answer = { approved: approved as boolean, by };
      const guard = await pausing();
      const decision = await guard.preCheck(refund(200), { approval: id, answer });
      expect(decision).toMatchObject({ verdict });
      // Otherwise `close` waits for the call.
      if (decision.verdict === "allow") await guard.postCheck(decision, { result: "refunded" });
    }
  });
});

describe("a gateway that fails", () => {
  test("blocks calls while it is down, withholds an in-flight result, and recovers", async () => {
    const { connect, close, url, key, store } = await createFixture();
    const guard = await connect({ retries: 1 });
    const cutOff = await guard.run(refund(40), () => close().then(() => "raw"));
    expect(cutOff).toEqual({
      verdict: "withhold",
      rule: "unavailable",
      reason: expect.stringContaining("happened"),
    });
    const body = pay();
    const refused = await guard.run(refund(40), body);
    expect(refused).toMatchObject(UNAVAILABLE);
    expect(refused.reason).not.toContain("127.0.0.1");
    expect(body).not.toHaveBeenCalled();
    await expect(connectGuard({ url, key, retries: 0 })).rejects.toThrow(
      `cannot be reached. Check that \`checkrein serve\` is listening at ${url}.`,
    );

    await createFixture({ store, port: Number(new URL(url).port) });
    expect(await guard.run(refund(40), body)).toMatchObject({ result: "paid" });
  });

  test("blocks once the key is revoked, with that reason", async () => {
    const { connect, store, local } = await createFixture();
    const guard = await connect();
    await revokeKey(store, (await local.events())[0]?.data?.id as string, { by: "test" });
    const refusal = { ...UNAVAILABLE, reason: expect.stringContaining("revoked") };
    await vi.waitFor(async () => expect(await guard.run(refund(0), pay())).toMatchObject(refusal), 30_000);
  });

  test("is retried after a lost response, without a second charge", async () => {
    const { connect, url, local } = await createFixture();
    const link = await startFaultProxy(url, {
      "/v1/pre-check": ["drop response", { status: 502, text: "" }],
      "/v1/post-check": ["drop response"],
      "/v1/observe": ["drop response"],
    });
    const guard = await connect({ url: link.url });
    const body = pay();
    expect(await guard.run({ ...refund(40), idempotencyKey: "k" }, body)).toEqual({
      verdict: "allow",
      result: "paid",
    });
    expect(body).toHaveBeenCalledOnce();
    expect(await guard.observe(refund(2), { result: "paid" })).toMatchObject({ rule: "unavailable" });
    expect(await local.budgets()).toMatchObject([{ used: "42" }]);
    expect((await local.events({ agent: "support" })).map(({ type }) => type)).toEqual([
      "before",
      "after",
      "observed",
    ]);
  });

  test("times out when it does not respond", async () => {
    const { connect, url } = await createFixture();
    const link = await startFaultProxy(url, { "/v1/pre-check": ["stall"] });
    const guard = await connect({ url: link.url, timeoutMs: 2000, retries: 0 });
    expect(await guard.run(refund(40), pay())).toMatchObject({
      ...UNAVAILABLE,
      reason: expect.stringContaining("did not answer"),
    });
  });

  const granted = '{"verdict":"allow","id":"a","idempotencyKey":"a","withholds":false,"redacts":false}';
  test.each([
    { text: "" },
    { text: "<html>Sign in to the network</html>" },
    { text: "null" },
    { text: '{"verdict":"allow"}' },
    { text: granted.replace("allow", "ALLOW") },
    { text: '{"verdict":"ask"}' },
    { status: 302, text: granted },
    { status: 500, text: granted },
  ])("gives no permission and no raw result by answering %j", async (odd) => {
    const { connect, url } = await createFixture();
    const link = await startFaultProxy(url, { "/v1/pre-check": [odd], "/v1/post-check": [odd] });
    const guard = await connect({ url: link.url, retries: 0 });
    const body = pay();
    expect(await guard.run(refund(40), body)).toMatchObject(UNAVAILABLE);
    expect(body).not.toHaveBeenCalled();
    expect(await guard.run(refund(40), body)).toMatchObject({ verdict: "withhold", rule: "unavailable" });
  });
});

test("connections are kept alive", async () => {
  const { connect, url } = await createFixture();
  const link = await startFaultProxy(url, {});
  const guard = await connect({ url: link.url });
  for (let i = 0; i < 20; i++) await guard.run(refund(1), pay());
  expect(link.connections).toBeLessThan(5);
});
