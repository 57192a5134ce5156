import { describe, expect, test } from "vitest";
import {
  createBudgetRule,
  createFixture,
  getVerdict,
  HOUR,
  START,
  throws,
  transitionTo,
} from "../fixture.ts";

const by = "dana";

/** Five calls, an hour apart: two allowed, one of them withheld, and three blocked. */
async function createHistory() {
  const tools = { pay: { max_amount: 10 }, peek: { withhold_if: '!("trusted" in labels)' } };
  const made = createFixture(tools);
  const calls = [
    ["pay", { amount: 1 }],
    ["pay", { amount: 11 }, { user: "ben" }],
    ["pay", { amount: 12 }, { conversation: "c2" }],
    ["peek"],
    ["peek", {}, { conversation: undefined }],
  ];
  for (const each of calls) {
    await made.call(...each);
    made.clock.now += HOUR;
  }
  return made;
}

describe("events", () => {
  test.each([
    [{}, [1, 2, 3, 4, 5, 6, 7]],
    [{ agent: "clerk", verdict: "block" }, [3, 4, 7]],
    [{ agent: "other" }, []],
    [{ tool: "pay", user: "ana" }, [1, 2, 4]],
    [{ conversation: "c2" }, [4]],
    [{ since: new Date(START + HOUR), until: new Date(START + 3 * HOUR).toISOString() }, [3, 4]],
    [{ limit: 2 }, [1, 2]],
    [{ limit: 2, newest: true }, [6, 7]],
    [{ limit: 0 }, []],
  ])("%j finds %j", async (query, found) => {
    const { admin } = await createHistory();
    expect((await admin.events(query)).map(({ seq }) => seq)).toEqual(found);
  });

  test.each([{ since: "yesterday" }, { limit: -1 }, { user: "" }, { after: "nonsense" }])(
    "%j is an error",
    async (query) => {
      await expect(createFixture({}).admin.events(query)).rejects.toMatchObject({ code: "invalid" });
    },
  );

  test("a long log is returned complete and in order, from either end and from a cursor", async () => {
    const { call, admin } = createFixture({});
    for (let i = 0; i < 2500; i++) await call("pay", { i });
    const all = await admin.events();
    expect(all.map(({ args }) => args.i)).toEqual([...Array(2500).keys()]);
    expect(await admin.events({ newest: true, limit: 2100 })).toEqual(all.slice(400));
    expect(await admin.events({ after: all[9].cursor, before: all[1500].cursor })).toEqual(
      all.slice(10, 1500),
    );
  });
});

test("stats report the share of calls that were blocked, and by which rule", async () => {
  const { admin } = await createHistory();
  expect(await admin.stats()).toMatchObject({
    calls: 5,
    refused: 3,
    withheld: 1,
    refusedShare: 0.6,
    byRule: [
      { rule: "max_amount", refused: 2, share: 0.4 },
      { rule: "withhold_if", refused: 1, share: 0.2 },
    ],
    byTool: [
      { tool: "pay", calls: 3 },
      { tool: "peek", calls: 2 },
    ],
  });
  expect(await admin.stats({ since: START + HOUR, until: START + 2 * HOUR })).toMatchObject({
    calls: 1,
    refusedShare: 1,
  });
  expect(await admin.stats({ agent: "other" })).toMatchObject({ calls: 0, refusedShare: 0 });
});

test("a log verifies against its checkpoint, before and after pruning, and another log does not", async () => {
  const { admin } = await createHistory();
  const { checkpoint, ...first } = await admin.verify();
  expect(first).toEqual({ ok: true, events: 7 });
  expect(await admin.prune({ before: START + 2 * HOUR, by })).toMatchObject({ events: 3 });
  expect(await admin.verify(checkpoint)).toMatchObject({ ok: true, events: 6 });
  expect(await admin.events({ type: "admin" })).toMatchObject([
    { action: "prune", by, data: { before: START + 2 * HOUR } },
    { action: "pruned", by, data: { events: 3 } },
  ]);
  expect(await createFixture({}).admin.verify(checkpoint)).toMatchObject({
    ok: false,
    problem: { kind: "removed" },
  });
  await expect(admin.verify({ heads: [] })).rejects.toMatchObject({ code: "invalid" });
});

test("pruning, even with a future `before`, removes no restriction", async () => {
  const { call, admin, clock } = createFixture({
    pay: createBudgetRule(1, { per: "24h" }),
    cancel: transitionTo("cancelled"),
    read: { labels: ["read"], require: [{ that: '!("read" in labels)' }] },
  });
  const all = () =>
    Promise.all(["pay", "cancel", "read"].map((tool) => getVerdict(call(tool, { id: 1, amount: 1 }))));
  await all();
  await admin.kill({ user: "ben", by });
  clock.now += HOUR;
  await admin.prune({ before: START + 1000 * HOUR, by });
  expect(await all()).toEqual(["block limits", "block transition", "block require"]);
  expect(await getVerdict(call("pay", {}, { user: "ben" }))).toBe("block killed");
});

test.each([
  [true, "paid", [{ used: "7" }]],
  [false, "open", []],
])("a failed call is listed with its reservations, and settled as done: %s", async (done, state, budgets) => {
  const { call, admin } = createFixture({
    pay: { ...createBudgetRule(10, { by: "user" }), ...transitionTo("paid") },
    other: {},
  });
  await call("other", {}, throws());
  await call("pay", { id: 1, amount: 7 }, throws());
  const unsettled = await admin.unsettled();
  const holds = {
    charges: [{ limit: "budget", by: "ana", amount: "7" }],
    moves: [{ key: "1", from: "open", to: "paid" }],
  };
  expect(unsettled).toMatchObject([{ tool: "pay", status: "failed", ...holds }]);

  const settle = (request) => admin.settle(unsettled[0].id, request);
  await expect(settle({ by })).rejects.toMatchObject({ code: "invalid" });
  await settle({ done, by });
  await expect(settle({ done: false, by })).rejects.toMatchObject({ code: "not_found" });
  expect(await admin.workflow("order", 1)).toMatchObject({ state, held: undefined });
  expect(await admin.budgets()).toMatchObject(budgets);
  expect(await admin.events({ type: "admin" })).toMatchObject([{ action: "settle", by, data: { done } }]);
});

test("a call that is settled while it runs is not released twice, and its key stays used", async () => {
  const { guard, call, admin } = createFixture({ pay: { ...createBudgetRule(10), release_on_error: true } });
  await call("pay", { amount: 3 });
  const keyed = { tool: "pay", args: { amount: 7 }, idempotencyKey: "k1" };
  const permit = await guard.preCheck(keyed);
  await admin.settle(permit.id, { done: false, by });
  await guard.postCheck(permit, { error: new Error("No.") });
  expect(await admin.budgets()).toMatchObject([{ used: "3" }]);
  expect((await guard.preCheck(keyed)).verdict).toBe("replay");
});

test("the completion of a call that was settled while it ran is still recorded", async () => {
  const { call, admin } = createFixture({ pay: createBudgetRule(5) });
  await call("pay", { amount: 1 }, { handler: (_, { id }) => admin.settle(id, { done: true, by }) });
  expect(await admin.events({ type: "after" })).toHaveLength(1);
});
