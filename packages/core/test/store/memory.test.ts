import { expect, test } from "vitest";
import { memoryStore } from "../../src/index.ts";
import {
  createBudgetRule,
  createFixture,
  getVerdict,
  HOUR,
  MINUTE,
  returns,
  START,
  throws,
  transitionTo,
} from "../fixture.ts";

const createSmallStore = (tools) => createFixture(tools, { store: memoryStore({ maxBytes: 128 * 1024 }) });
const LOOK = { remember: { as: "pages", key: "args.id" } };

async function generateTraffic(call) {
  for (let id = 0; id < 300; id++) {
    const fields = { turn: `t${id}`, idempotencyKey: `k${id}`, ...returns("x".repeat(200)) };
    expect(await getVerdict(call("look", { id }, fields))).toBe("allow");
  }
}

test("the oldest events, facts and finished keys are evicted, and the remaining log verifies", async () => {
  const { call, admin } = createSmallStore({
    look: LOOK,
    use: { require: [{ that: "args.id in facts.pages" }] },
  });
  await generateTraffic(call);
  const events = await admin.events();
  expect(JSON.stringify(events).length).toBeLessThan(64 * 1024);
  expect(events.at(-1).seq).toBe(600);
  expect(await admin.verify()).toMatchObject({ ok: true, events: events.length });
  expect([await getVerdict(call("use", { id: 0 })), await getVerdict(call("use", { id: 299 }))]).toEqual([
    "block require",
    "allow",
  ]);
  expect((await call("look", { id: 299 }, { idempotencyKey: "k299" })).replayed).toBe(true);
});

test("charges, labels, workflow states and kill switches survive the eviction of other entries", async () => {
  const read = { labels: ["read"], require: [{ that: '!("read" in labels)' }] };
  const tools = { pay: createBudgetRule(1), cancel: transitionTo("cancelled"), read, stopped: {} };
  const { call, admin } = createSmallStore({ ...tools, look: LOOK });
  const all = () =>
    Promise.all(Object.keys(tools).map((tool) => getVerdict(call(tool, { id: 1, amount: 1 }))));
  await admin.kill({ tool: "stopped", by: "dana" });
  await all();
  await generateTraffic(call);
  expect(await all()).toEqual(["block limits", "block transition", "block require", "block killed"]);
});

test("a call in flight is not evicted", async () => {
  const { call, admin } = createSmallStore({
    pay: { ...createBudgetRule(1), release_on_error: true },
    look: LOOK,
  });
  const handler = () => generateTraffic(call).then(() => Promise.reject(new Error("Declined.")));
  const pay = () => call("pay", { amount: 1 }, { idempotencyKey: "slow", handler });
  await pay();
  expect(await admin.budgets()).toEqual([]);
  expect(await pay()).toMatchObject({ replayed: true, error: new Error("Declined.") });
});

test("when full of charges it blocks new ones until some expire, and allows other calls", async () => {
  const { guard, call, clock, admin } = createSmallStore({
    pay: createBudgetRule(1, { by: "user", per: "1h" }),
    other: {},
  });
  const pay = (user) => call("pay", { amount: 1 }, { user });
  const permit = await guard.preCheck({ tool: "pay", args: { amount: 1 }, user: "ana" });
  for (let i = 0; i < 999; i++) await pay(`user-${i}`);
  expect(await pay("user-999")).toMatchObject({
    rule: "unavailable",
    reason: expect.stringContaining("memory store is full"),
  });
  expect(await getVerdict(pay("user-0"))).toBe("block limits");
  expect(await getVerdict(call("other"))).toBe("allow");
  expect(await getVerdict(guard.postCheck(permit, { result: 1 }))).toBe("allow");
  await admin.kill({ user: "ben", by: "dana" });
  clock.now += HOUR;
  expect(await getVerdict(pay("user-999"))).toBe("allow");
});

test("a paused call and a failed call's transition are not evicted", async () => {
  const { guard, call, admin } = createSmallStore({ pay: {}, cancel: transitionTo("cancelled"), look: LOOK });
  const start = () => guard.preCheck({ tool: "pay", args: {}, resumeKey: "r1" });
  const permit = await start();
  await guard.postCheck(permit, { paused: true });
  await call("cancel", { id: 1 }, throws());
  await generateTraffic(call);
  expect(await admin.unsettled()).toMatchObject([{ status: "paused" }, { status: "failed" }]);
  expect(await start()).toMatchObject({ verdict: "allow", id: permit.id });
});

test("failed calls do not fill it", async () => {
  const { call } = createSmallStore({ pay: createBudgetRule(1e6) });
  for (let i = 0; i < 200; i++) {
    const fields = { idempotencyKey: `k${i}`, ...throws() };
    expect(await getVerdict(call("pay", { amount: 1 }, fields))).toBe("allow");
  }
});

test.each([0, -1, Number.NaN])("a maxBytes of %d is rejected", (maxBytes) => {
  expect(() => memoryStore({ maxBytes })).toThrow("maxBytes");
});

test("an entry's value counts towards its size, and a rewritten entry is evicted last", async () => {
  const store = memoryStore({ maxBytes: 400_000 });
  const writeEntry = (key, value) => store.transact((tx) => tx.set(key, value, "while-room"));
  writeEntry("busy/turn", 0);
  for (let i = 0; i < 300; i++) {
    writeEntry(`page/${i}`, { lines: ["x".repeat(1000)] });
    expect(store.transact((tx) => tx.get("busy/turn"))).toBe(i);
    writeEntry("busy/turn", i + 1);
  }
  const { length } = await store.list("page/", { limit: 999 });
  expect(length).toBeGreaterThan(50);
  expect(length).toBeLessThan(100);
});

test("events of any size and script are stored intact, in about a quarter of the capacity", async () => {
  const { call, admin } = createSmallStore({});
  const recordInput = async (input) => {
    await call("pay", {}, { input });
    expect((await admin.events({ newest: true, limit: 1 }))[0].input).toBe(input);
  };
  for (let i = 1; i <= 60; i++) await recordInput("€".repeat(i % 20 ? i * 5 : 5000));
  expect(await admin.verify()).toMatchObject({ ok: true });
  const bytes = Buffer.byteLength(JSON.stringify(await admin.events()));
  expect(bytes).toBeGreaterThan(20 * 1024);
  expect(bytes).toBeLessThan(40 * 1024);
});

test("when full it also fails approvals and observed calls, and evicts each total as it expires", async () => {
  const pay = createBudgetRule(1, { by: "user", per: "1h" });
  const tools = { pay, ask: { needs_approval: true } };
  const { guard, call, clock } = createFixture(tools, { store: memoryStore({ maxBytes: 16 * 1024 }) });
  const payAs = (user) => getVerdict(call("pay", { amount: 1 }, { user }));
  let users = 0;
  while ((await payAs(`user-${users}`)) === "allow" && users++ < 50) clock.now += MINUTE;
  expect(await getVerdict(guard.preCheck({ tool: "ask", args: {} }))).toBe("block unavailable");
  const step = { tool: "pay", args: { amount: 1 }, user: "ben" };
  expect(await getVerdict(guard.observe(step, { result: 1 }))).toBe("withhold unavailable");
  for (const minutes of [0, 1, 2]) {
    clock.now = START + HOUR + minutes * MINUTE;
    expect([await payAs(`new-${minutes}`), await payAs("ben")]).toEqual(["allow", "block unavailable"]);
  }
});
