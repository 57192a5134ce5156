import { expect, test, vi } from "vitest";
import { memoryStore } from "../../src/index.ts";
import { createKeyHasher, RotatingBloomFilter } from "../../src/store/bloom-filter.ts";
import { Tombstones } from "../../src/store/tombstones.ts";
import {
  createBudgetRule,
  createFixture,
  getVerdict,
  HOUR,
  returns,
  START,
  transitionTo,
} from "../fixture.ts";

const FLAG = { remember: { as: "flagged", key: "args.id" } };
const UNFLAGGED = { require: [{ that: "!(args.id in facts.flagged)" }] };

function createSmallStore(tools, policy) {
  const fixture = createFixture(
    { ...tools, other: { ...FLAG, labels: ["read"] } },
    { store: memoryStore({ maxBytes: 128 * 1024 }), policy },
  );
  let conversationCount = 0;
  /** Each conversation is new, and leaves a key, a fact, a label and loop counts. */
  async function runConversations(count) {
    const verdicts = new Set();
    for (let index = 0; index < count; index++) {
      const id = `new-${conversationCount++}`;
      verdicts.add(
        await getVerdict(fixture.call("other", { id }, { conversation: id, turn: id, idempotencyKey: "k" })),
      );
    }
    expect([...verdicts]).toEqual(["allow"]);
  }
  return { ...fixture, runConversations };
}

test("350 large results cost the default store no used key and no small fact", async () => {
  const { call } = createFixture({ flag: FLAG, pay: UNFLAGGED, fetch: {} });
  const pay = (id) => call("pay", { id }, { idempotencyKey: id });
  await pay("paid");
  await call("flag", { id: "bad" });
  const large = returns("x".repeat(250_000));
  for (let index = 0; index < 350; index++)
    await call("fetch", {}, { idempotencyKey: `k${index}`, ...large });
  expect(await pay("paid")).toEqual({ verdict: "allow", result: "done", replayed: true });
  expect([await getVerdict(pay("bad")), await getVerdict(pay("good"))]).toEqual(["block require", "allow"]);
  expect(await getVerdict(call("fetch", {}, { idempotencyKey: "k0" }))).toBe("withhold replay");
});

test.each([{ idempotencyKey: "k1" }, { resumeKey: "r1" }])(
  "an evicted key %j does not run again",
  async (key) => {
    const { call, runConversations } = createSmallStore({ pay: {} });
    await call("pay", {}, key);
    await runConversations(300);
    const handler = vi.fn();
    expect(await call("pay", {}, { ...key, handler: handler })).toMatchObject({
      rule: "replay",
      reason: expect.stringContaining("evicted"),
    });
    expect(handler).not.toHaveBeenCalled();
    expect(await getVerdict(call("pay", {}, { idempotencyKey: "k2" }))).toBe("allow");
  },
);

test.each([
  [undefined, "acme"],
  ["acme", undefined],
])("an evicted resume key of the tenant %s does not run again for the tenant %s", async (first, second) => {
  const { call, runConversations } = createSmallStore({ pay: {} });
  await call("pay", {}, { resumeKey: "r1", tenant: first });
  await runConversations(300);
  const handler = vi.fn();
  await call("pay", {}, { resumeKey: "r1", tenant: second, handler });
  expect(handler).not.toHaveBeenCalled();
});

test.each(["!(args.id in facts.flagged)", "facts.flagged.all(id, id != args.id)", "size(facts.flagged) < 2"])(
  "evicting one of two facts does not make %s true",
  async (that) => {
    const { call, runConversations } = createSmallStore({ flag: FLAG, pay: { require: [{ that }] } });
    await call("flag", { id: "a" });
    await runConversations(300);
    await call("flag", { id: "b" });
    expect(await call("pay", { id: "a" })).toMatchObject({
      rule: "require",
      reason: expect.stringContaining("no longer on record"),
    });
    expect(await getVerdict(call("pay", { id: "a" }, { conversation: "c2" }))).toBe("allow");
  },
);

test("an evicted fact is usable again once it is looked up again", async () => {
  const { call, runConversations } = createSmallStore({
    flag: FLAG,
    use: { require: [{ that: "args.id in facts.flagged" }] },
  });
  await call("flag", { id: "a" });
  await runConversations(300);
  await call("flag", { id: "a" });
  expect(await getVerdict(call("use", { id: "a" }))).toBe("allow");
});

test("evicted labels block the rules that read them, even after another label is added", async () => {
  const send = { require: [{ that: '!("untrusted" in labels)' }] };
  const { call, runConversations } = createSmallStore({
    read: { labels: ["untrusted"] },
    tag: { labels: ["x"] },
    send,
  });
  await call("read");
  await runConversations(600);
  await call("tag");
  expect(await call("send")).toMatchObject({
    rule: "require",
    reason: expect.stringContaining("no longer on record"),
  });
  expect(await getVerdict(call("send", {}, { conversation: "c2" }))).toBe("allow");
});

test.each([
  ["calls_per_turn", { calls_per_turn: 1, repeats: 0 }],
  ["repeats", { calls_per_turn: 0, repeats: 1 }],
])("evicting a turn's counts does not reset %s", async (rule, loops) => {
  const { call, runConversations } = createSmallStore({ pay: {} }, { clerk: { loops } });
  const payInTurn = (turn) => getVerdict(call("pay", {}, { turn }));
  await payInTurn("t1");
  await runConversations(300);
  expect([await payInTurn("t1"), await payInTurn("t1"), await payInTurn("t2")]).toEqual([
    `block ${rule}`,
    `block ${rule}`,
    "allow",
  ]);
});

test("a pending approval survives eviction, and an evicted rejection still blocks", async () => {
  const { guard, admin, runConversations } = createSmallStore({ pay: { needs_approval: true } });
  const authorize = (resumeKey) => guard.preCheck({ tool: "pay", args: {}, resumeKey });
  const [pending, rejected] = [await authorize("r1"), await authorize("r2")];
  await admin.reject(rejected.id, { by: "dana" });
  await runConversations(100);
  expect(await admin.approval(rejected.id)).toBeUndefined();
  expect(await authorize("r1")).toMatchObject({ verdict: "ask", id: pending.id });
  expect(await getVerdict(authorize("r2"))).toBe("block needs_approval");
});

test("a total that was evicted while the clock was ahead blocks until its window has passed", async () => {
  const { call, clock, store, runConversations } = createSmallStore({
    pay: createBudgetRule(500, { by: "user", per: "1h" }),
  });
  const pay = (user) => getVerdict(call("pay", { amount: 500 }, { user }));
  await pay("ana");
  clock.now = START + 1000 * HOUR;
  await runConversations(600);
  expect(await store.list("limit/", { limit: 1 })).toEqual([]);
  clock.now = START + HOUR - 1;
  expect([await pay("ana"), await pay("ben")]).toEqual(["block limits", "allow"]);
  clock.now = START + HOUR;
  expect(await pay("ana")).toBe("allow");

  const monthly = createFixture({ pay: createBudgetRule(1200, { by: "user", per: "30d" }) }, { store });
  monthly.clock.now = clock.now;
  expect(await getVerdict(monthly.call("pay", { amount: 500 }))).toBe("block limits");
});

test("a 128 KiB store allows 10,000 new conversations, and still knows the first one's key", async () => {
  const { call, runConversations } = createSmallStore({});
  await runConversations(10_000);
  const first = { conversation: "new-0", idempotencyKey: "k" };
  expect(await getVerdict(call("other", { id: "new-0" }, first))).toBe("withhold replay");
});

test("a rotating filter keeps a generation of keys, and does not saturate", () => {
  const filter = new RotatingBloomFilter(0);
  const hashKey = createKeyHasher();
  const generationSize = 2 ** 17;
  for (let index = 0; index <= 2 * generationSize; index++) filter.add(hashKey(`key-${index}`));
  expect([filter.has(hashKey("key-0")), filter.has(hashKey(`key-${generationSize}`))]).toEqual([false, true]);
  expect(Array.from({ length: 10_000 }, (_, index) => filter.has(hashKey(`new-${index}`)))).not.toContain(
    true,
  );
});

test("overloaded tombstones forget no key, and warn once", () => {
  const emitWarning = vi.spyOn(process, "emitWarning").mockImplementation(() => {});
  const tombstones = new Tombstones(0);
  for (let index = 0; index < 2 ** 18 + 10; index++) tombstones.add(`key-${index}`, "while-room");
  expect(tombstones.has("key-0", "while-room")).toBe(true);
  expect(emitWarning).toHaveBeenCalledExactlyOnceWith(
    expect.stringContaining("durable store"),
    "CheckreinWarning",
  );
  emitWarning.mockRestore();
});

test.each([
  ["a total for each conversation", "limits", createBudgetRule(1, { by: "conversation" })],
  [
    "a monthly total for each conversation",
    "limits",
    createBudgetRule(1, { by: "conversation", per: "30d" }),
  ],
  ["a permanent total for each id", "limits", createBudgetRule(1, { by: "args.id" })],
  ["a workflow state for each id", "transition", transitionTo("paid")],
])("%s does not fill the store, and blocks once it is evicted", async (_, rule, pay) => {
  const { call } = createSmallStore({ pay, lifetime: { limits: [{ name: "lifetime", max: 2 }] } });
  const payOnce = (id) => getVerdict(call("pay", { id, amount: 1 }, { conversation: `c${id}` }));
  await call("lifetime");
  for (let id = 0; id < 1000; id++) expect(await payOnce(id)).toBe("allow");
  expect([await payOnce(0), await payOnce(999)]).toEqual([`block ${rule}`, `block ${rule}`]);
  expect(await getVerdict(call("lifetime"))).toBe("allow");
});

test("an evicted workflow state is not reported as the initial one, and an operator can set it", async () => {
  const { call, admin } = createSmallStore({ pay: transitionTo("paid") });
  for (let id = 0; id < 1000; id++) await call("pay", { id });
  expect((await admin.workflow("order", 0)).state).toBeUndefined();
  await admin.setWorkflow("order", 0, { state: "open", by: "dana" });
  expect(await getVerdict(call("pay", { id: 0 }))).toBe("allow");
});

test("labels do not displace a permanent total or a workflow state", async () => {
  const { call, runConversations } = createSmallStore({
    pay: { ...createBudgetRule(2, { by: "user" }), ...transitionTo("paid") },
    close: { ...createBudgetRule(2, { by: "user" }), ...transitionTo("closed") },
  });
  await call("pay", { id: 1, amount: 1 });
  await runConversations(1000);
  expect(await getVerdict(call("close", { id: 1, amount: 1 }))).toBe("allow");
});
