import { createHash } from "node:crypto";
import { expect, test, vi } from "vitest";
import { CARD, createFixture, returns, SECRET, START, throws } from "../fixture.ts";

const sha256 = (text) => createHash("sha256").update(text).digest("hex");

test("an allowed call records one event before its handler and one after", async () => {
  const notified = [];
  const { call, admin } = createFixture({ pay: {} }, { onEvent: (event) => notified.push(event) });
  await call("pay", { amount: 5 }, { input: "Pay it.", handler: () => notified.length });
  const events = await admin.events();
  const who = { agent: "clerk", tool: "pay", user: "ana", conversation: "c1", input: "Pay it." };
  const shared = { ...who, args: { amount: 5 }, time: START, verdict: "allow", call: events[0].call };
  expect(events).toMatchObject([
    { ...shared, type: "before", toolTrust: 100, policy: expect.stringMatching(/^[\da-f]{16}$/) },
    { ...shared, type: "after", outcome: "succeeded", result: 1, durationMs: expect.any(Number) },
  ]);
  expect(notified).toEqual(events.map(({ cursor, ...event }) => event));
});

test.each([
  ["drop", {}, "deny_tools", undefined, "deny_tools"],
  ["other", {}, "declared_tools", 0, "agents.clerk.declared_tools"],
  ["pay", { amount: 11 }, "max_amount", 0, "agents.clerk.declared_tools.pay.max_amount"],
  ["pay", { amount: 1 }, "require", 100, "agents.clerk.declared_tools.pay.require[0]"],
])(
  "a block of %s %o records one event, with its rule, trust and location",
  async (tool, args, rule, trust, path) => {
    const pay = { max_amount: 10, require: [{ that: "false" }] };
    const { call, admin } = createFixture({ pay }, { policy: { deny_tools: ["drop"] } });
    const { reason } = await call(tool, args);
    const events = await admin.events();
    expect(events).toMatchObject([{ verdict: "block", rule, reason, place: { path } }]);
    expect(events[0].toolTrust).toBe(trust);
  },
);

test("the policy's digest changes with its rules", async () => {
  const digest = async (max_amount) => {
    const { call, admin } = createFixture({ pay: { max_amount } });
    await call("pay");
    return (await admin.events())[0].policy;
  };
  expect(await digest(1)).toBe(await digest(1));
  expect(await digest(1)).not.toBe(await digest(2));
});

test("events contain the evaluated arguments, even if the handler or a listener mutates them", async () => {
  const { call, admin, ran } = createFixture(
    { pay: {} },
    { onEvent: (event) => Object.assign(event.args, { n: 3 }) },
  );
  await call("pay", { n: 1 }, { handler: (args) => ++args.n });
  expect(ran).toEqual([{ n: 2 }]);
  expect((await admin.events()).map(({ args }) => args)).toEqual([{ n: 1 }, { n: 1 }]);
});

test.each([CARD, SECRET])(
  "%s is redacted from every field, and still reaches the handler",
  async (hidden) => {
    const text = `see ${hidden} now`;
    const enrich = { lost: () => Promise.reject(new Error(text)) };
    const { call, admin, ran } = createFixture({ "*": {} }, { enrich });
    const fields = { user: text, conversation: text, turn: text, channel: text, input: text, risk: text };
    const args = { [text]: [{ text }] };
    expect((await call(text, args, { ...fields, context: args, ...returns(args) })).result).toBe(args);
    await call("fails", {}, throws(new Error(text)));
    await call("lost");
    await admin.kill({ user: text, by: text, note: text });
    const log = JSON.stringify(await admin.events());
    expect(log).toContain("see [redacted] now");
    expect(log).not.toContain(hidden);
    expect(ran[0]).toEqual(args);
    expect(await admin.events({ user: text, type: "before" })).toHaveLength(1);
  },
);

test("a long field is redacted, then truncated at 16 KiB, with a digest of the whole redacted value", async () => {
  const { call, admin } = createFixture({ pay: {} });
  const padText = (middle) => `${"é".repeat(8186)} ${middle} ${"x".repeat(100)}`;
  await call("pay", { note: padText(CARD) }, returns(padText(CARD)));
  const [, after] = await admin.events();
  const scrubbed = padText("[redacted]");
  expect(Buffer.byteLength(after.result)).toBe(16 * 1024);
  expect(scrubbed.startsWith(after.result)).toBe(true);
  expect(after.args).not.toContain("42");
  expect(after.cut).toEqual({ result: sha256(scrubbed), args: sha256(JSON.stringify({ note: scrubbed })) });
});

test.each([[() => "low"], [Symbol("low")], [5n], [{}]])(
  "a risk of %o is high, and the log stays readable",
  async (risk) => {
    const { call, admin } = createFixture({ get_order: {} });
    await call("get_order", {}, { risk });
    expect(await admin.events()).toMatchObject([{ risk: "high" }, { risk: "high" }]);
  },
);

test("events contain what a replay of the log needs", async () => {
  const approver = () => ({ approved: true, by: "dana" });
  const { guard, call, admin } = createFixture(
    { pay: { failed_if: "result == 0", max_amount: 1 } },
    { approver },
  );
  const options = { needsApproval: true };
  await call("pay", { amount: 1 }, { risk: "low", options, ...returns(0) });
  await call("pay", { amount: 2 }, { options });
  await guard.observe({ tool: "pay", args: { amount: 1 } }, { result: 1 }, options);
  const events = await admin.events();
  expect(events).toMatchObject([
    { action: "requested", toolAsks: true, registeredRisk: "low" },
    { action: "approved" },
    { type: "before", toolAsks: true },
    { type: "after", outcome: "failed", failedBy: "failed_if" },
    { verdict: "block", toolAsks: true },
    { type: "observed", toolAsks: true },
  ]);
  expect(events.at(-1)).not.toHaveProperty("failedBy");
  expect(await admin.events({ call: events[0].call })).toHaveLength(4);
});

test("a replay is recorded with its verdict, and names the call that ran", async () => {
  const { call, admin } = createFixture({ peek: { withhold_if: true } });
  for (let i = 0; i < 2; i++) await call("peek", {}, { idempotencyKey: "k1" });
  const [before, , replay] = await admin.events();
  expect(replay).toMatchObject({ type: "replay", rule: "withhold_if", data: { original: before.call } });
});

test("guidance is recorded, and so is why a result is not", async () => {
  const { call, admin } = createFixture({ look: {} }, { policy: { clerk: { loops: { failures: 1 } } } });
  await call("look", {}, { turn: "t1", ...throws() });
  await call("look", {}, returns(new Blob([]).stream()));
  expect(await admin.events({ type: "after" })).toMatchObject([
    { guidance: expect.stringContaining("has failed") },
    { detail: expect.stringContaining("is a stream") },
  ]);
});

test("an event names its redacted fields", async () => {
  const { call, admin } = createFixture({ pay: {} });
  await call("pay", { card: CARD }, { user: SECRET, input: "x".repeat(16 * 1024), context: { n: 1 } });
  const [event] = await admin.events({ user: SECRET });
  expect(await admin.events({ user: "[redacted]" })).toEqual([]);
  expect(event.scrubbed).toEqual(["user", "args"]);
  expect(event).not.toHaveProperty("cut");
  expect(await admin.verify()).toMatchObject({ ok: true });
});

test("a field is truncated by bytes, not characters", async () => {
  const { call, admin } = createFixture({ pay: {} });
  await call("pay", {}, { input: "€".repeat(6000) });
  expect((await admin.events())[0].input).toBe("€".repeat(5461));
});

test("a store is given no secret to index an event by", async () => {
  const { store } = createFixture({});
  const record = vi.fn();
  const transact = (decide, now) => decide({ now, get: () => undefined, record });
  await createFixture({}, { store: { ...store, transact } }).call(
    "pay",
    {},
    { user: SECRET, conversation: CARD },
  );
  const loggedId = expect.stringMatching(/^\[redacted\]#[a-p]{20}$/);
  expect(record.mock.calls).toMatchObject([[{ user: loggedId, conversation: loggedId }]]);
});
