import { describe, expect, test } from "vitest";
import { createGuard, SetupError, UnavailableError } from "../../src/index.ts";
import {
  CARD,
  createBudgetRule,
  createFixture,
  createPolicy,
  getVerdict,
  HOUR,
  MINUTE,
  START,
  throws,
  transitionTo,
} from "../fixture.ts";

test.each([createBudgetRule(1), { labels: ["untrusted"] }, transitionTo("paid")])(
  "%j needs an explicit store",
  (rules) => {
    expect(() => createGuard({ policy: createPolicy({ pay: rules }) })).toThrow(SetupError);
    expect(() =>
      createGuard({ policy: createPolicy({ pay: {} }, { clerk: { every_tool: rules } }) }),
    ).toThrow(/store/);
  },
);

describe("limits", () => {
  test.each([
    [1.1 * 3, 3.3, "allow"],
    [0.1 + 0.2, 0.3, "allow"],
    [3.30000000000001, 3.3, "block limits"],
    [1234567890123.451, 1234567890123.45, "block limits"],
  ])("the caller's %d against a limit of %d: %s", async (amount, max, verdict) => {
    const { call } = createFixture({ pay: createBudgetRule(max) });
    expect(await getVerdict(call("pay", { amount }))).toBe(verdict);
  });

  test("without `sum` they count calls, and without `per` they never expire", async () => {
    const { call, clock } = createFixture({ pay: { limits: [{ name: "once", by: "args.id", max: 1 }] } });
    await call("pay", { id: 7 });
    clock.now += 100_000 * HOUR;
    expect(await getVerdict(call("pay", { id: "7" }))).toBe("block limits");
    expect(await getVerdict(call("pay", { id: [7] }))).toBe("allow");
  });

  test("a charge counts for its whole window, and at most 1/60 more", async () => {
    const { call, clock } = createFixture({ pay: createBudgetRule(10, { per: "1h" }) });
    const payAt = (time, amount) => {
      clock.now = START + time;
      return getVerdict(call("pay", { amount }));
    };
    await payAt(0, 6);
    await payAt(MINUTE - 1, 1);
    await payAt(MINUTE, 3);
    expect(await payAt(HOUR - 1, 1)).toBe("block limits");
    expect(await payAt(HOUR + MINUTE - 1, 8)).toBe("block limits");
    expect(await payAt(HOUR + MINUTE - 1, 7)).toBe("allow");
  });

  test("an expired charge is subtracted from the total once", async () => {
    const { call, clock, admin } = createFixture({ pay: createBudgetRule(10, { per: "1h" }) });
    for (const amount of [10, 0, 10, 0, 10]) {
      expect(await getVerdict(call("pay", { amount }))).toBe("allow");
      expect((await call("pay", { amount: 1 })).reason).toContain("of 10 in any 1h. Nothing is left");
      clock.now += HOUR / 2;
    }
    expect(await admin.budgets()).toMatchObject([{ used: "10" }]);
  });

  test("pruning keeps an unexpired charge after the clock moved backward", async () => {
    const { call, clock, admin } = createFixture({ pay: createBudgetRule(10, { per: "1h" }) });
    await call("pay", { amount: 5 });
    clock.now -= HOUR;
    await call("pay", { amount: 5 });
    clock.now = START + HOUR - 1;
    await admin.prune({ before: clock.now, by: "dana" });
    expect(await admin.budgets()).toMatchObject([{ used: "10" }]);
  });

  test("pruning keeps a total that has no window", async () => {
    const { call, clock, admin } = createFixture({ pay: createBudgetRule(1) });
    await call("pay", { amount: 1 });
    clock.now += HOUR;
    await admin.prune({ before: clock.now, by: "dana" });
    expect(await getVerdict(call("pay", { amount: 1 }))).toBe("block limits");
  });

  test.each([
    [1, 5],
    [5, 1],
  ])("two entries that name one total charge it once, at the larger sum (%i, %i)", async (first, second) => {
    const createLimit = (sum) => ({ limits: [{ name: "budget", sum, max: 10 }] });
    const { call, admin } = createFixture({ "p*": createLimit(first), pay: createLimit(second) });
    await call("pay");
    await call("pay");
    expect(await admin.budgets()).toMatchObject([{ used: "10" }]);
  });

  test.each([
    [[Number.MAX_SAFE_INTEGER, 2], "9007199254740993"],
    [[2, Number.MAX_SAFE_INTEGER], "9007199254740993"],
    [[1, 1e-20], "1.00000000000000000001"],
    [[1e-20, 1], "1.00000000000000000001"],
  ])("%j add up exactly", async (amounts, used) => {
    const { call, admin } = createFixture({ pay: createBudgetRule(1e20) });
    for (const amount of amounts) await call("pay", { amount });
    expect(await admin.budgets()).toMatchObject([{ used }]);
  });

  test("the remainder is exact, and so is a limit above 2^53", async () => {
    const { call } = createFixture({
      pay: createBudgetRule(1),
      send: createBudgetRule(1e16, { name: "large" }),
    });
    await call("pay", { amount: 0.9 });
    expect((await call("pay", { amount: 1 })).reason).toContain("of 1. Only 0.1 is left");
    await call("send", { amount: 1e16 });
    expect(await getVerdict(call("send", { amount: 1 }))).toBe("block limits");
  });

  test("1e-20 exceeds a spent integer limit, and a fractional limit has an exact remainder", async () => {
    const { call } = createFixture({
      pay: createBudgetRule(1),
      send: createBudgetRule(1.1, { name: "other" }),
    });
    for (const tool of ["pay", "send"]) await call(tool, { amount: 1 });
    expect(await getVerdict(call("pay", { amount: 1e-20 }))).toBe("block limits");
    expect((await call("send", { amount: 1 })).reason).toContain("Only 0.1 is left");
  });

  test("a key is displayed redacted and truncated, and a blank one blocks the call", async () => {
    const { call, admin } = createFixture({ pay: { limits: [{ name: "once", by: "args.id", max: 1 }] } });
    await call("pay", { id: `${CARD} ${"x".repeat(999)}` });
    expect(await admin.budgets()).toMatchObject([{ by: "[redacted] ".padEnd(200, "x") }]);
    expect(await getVerdict(call("pay", { id: " " }))).toBe("block limits");
  });

  test.each([{}, { per: "24h" }])("a busy total stays small: %j", async (more) => {
    const { call, clock, store } = createFixture({ pay: createBudgetRule(99, more) });
    for (let i = 0; i < 20; i++, clock.now += 1000) await call("pay", { amount: 1 });
    expect(JSON.stringify(await store.list("limit/", { limit: 9 })).length).toBeLessThan(250);
  });

  test("a charge whose commit fails leaves the total unchanged", async () => {
    const { call, clock, store, admin } = createFixture({ pay: createBudgetRule(10, { per: "1h" }) });
    await call("pay", { amount: 1 });
    const transact = (decide, now) =>
      store.transact((tx) => {
        decide(tx);
        throw new UnavailableError("the disk is full");
      }, now);
    await createFixture({ pay: createBudgetRule(10, { per: "1h" }) }, { store: { ...store, transact } }).call(
      "pay",
      {
        amount: 5,
      },
    );
    clock.now += HOUR;
    await call("pay", { amount: 10 });
    expect(await admin.budgets()).toMatchObject([{ used: "10" }]);
  });

  test("a clock that moves backward releases no charge", async () => {
    const { call, clock } = createFixture({ pay: createBudgetRule(10, { per: "1h" }) });
    await call("pay", { amount: 5 });
    clock.now -= 5 * HOUR;
    await call("pay", { amount: 5 });
    clock.now = START + HOUR - 1;
    expect(await getVerdict(call("pay", { amount: 1 }))).toBe("block limits");
  });

  test("a computed 1.1 × 3 fits in 3.3, and 1e-30 more does not", async () => {
    const { call } = createFixture({ pay: { amount: "args.price * args.count", ...createBudgetRule(3.3) } });
    expect(await getVerdict(call("pay", { price: 1.1, count: 3 }))).toBe("allow");
    expect(await getVerdict(call("pay", { price: 1e-30, count: 1 }))).toBe("block limits");
  });

  test.each([
    [{ amount: -1 }, {}],
    [{ amount: "1" }, {}],
    [{}, {}],
    [{ amount: 1 }, { user: undefined }],
    [{ amount: 1 }, { user: "" }],
  ])("%o from %o cannot be charged, and is blocked", async (args, caller) => {
    const { call } = createFixture({ pay: createBudgetRule(10, { by: "user" }) });
    expect(await getVerdict(call("pay", args, caller))).toBe("block limits");
  });

  test("`else` is the reason only when the limit is exceeded", async () => {
    const { call } = createFixture({
      pay: { limits: [{ name: "once", by: "args.id", max: 1, else: "It is paid." }] },
    });
    await call("pay", { id: 1 });
    expect((await call("pay", { id: 1 })).reason).toBe("The call to pay did not run. It is paid.");
    expect((await call("pay", {})).reason).not.toContain("It is paid.");
  });

  test("a call that one limit blocks is charged to none, and its reason has the remainder", async () => {
    const limits = [{ name: "calls", max: 5 }, ...createBudgetRule(10).limits];
    const { call, admin } = createFixture({ pay: { limits } });
    await call("pay", { amount: 7 });
    expect((await call("pay", { amount: 7 })).reason).toContain("Only 3 is left");
    expect(await admin.budgets()).toMatchObject([
      { limit: "budget", used: "7" },
      { limit: "calls", used: "1" },
    ]);
  });

  test("a total outlives a change of policy, and belongs to its agent", async () => {
    const { call, store } = createFixture({ pay: createBudgetRule(10) });
    await call("pay", { amount: 10 });
    const next = createFixture(
      { send: createBudgetRule(11) },
      { store, policy: { agents: { other: { declared_tools: { send: createBudgetRule(11) } } } } },
    );
    expect(await getVerdict(next.call("send", { amount: 2 }))).toBe("block limits");
    expect(await getVerdict(next.call("send", { amount: 2 }, { agent: "other" }))).toBe("allow");
  });
});

describe("release_on_error", () => {
  const createSetup = () =>
    createFixture({
      pay: {
        ...createBudgetRule(10),
        ...transitionTo("paid"),
        release_on_error: true,
        failed_if: "result.bad",
      },
    });
  const getReservations = async (admin) => [
    (await admin.budgets()).length,
    (await admin.workflow("order", 1)).held !== undefined,
  ];
  const args = { id: 1, amount: 10 };

  test.each([throws(), { handler: () => ({ bad: true }) }])(
    "releases the charge and the transition",
    async (ending) => {
      const { call, admin } = createSetup();
      await call("pay", args, ending);
      expect(await getReservations(admin)).toEqual([0, false]);
    },
  );

  test.each([
    ["an abort", throws(new DOMException("Stop.", "AbortError"))],
    ["a timeout", throws(new DOMException("Late.", "TimeoutError"))],
    ["a failed_if that cannot be evaluated", { handler: () => ({}) }],
  ])("releases nothing after %s", async (_, ending) => {
    const { call, admin } = createSetup();
    await call("pay", args, ending);
    expect(await getReservations(admin)).toEqual([1, true]);
  });

  test.each([30, 60])("a failure after %i minutes releases only its own charge", async (minutes) => {
    const { guard, call, clock, admin } = createFixture({
      pay: { ...createBudgetRule(10, { per: "1h" }), release_on_error: true },
    });
    const permit = await guard.preCheck({ tool: "pay", args: { amount: 0.7 } });
    clock.now += minutes * MINUTE;
    await call("pay", { amount: 1.1 });
    await call("pay", { amount: 0.1 });
    await guard.postCheck(permit, { error: new Error("Declined.") });
    expect(await admin.budgets()).toMatchObject([{ used: "1.2" }]);
    clock.now += 59 * MINUTE;
    expect(await admin.budgets()).toMatchObject([{ used: "1.2" }]);
    clock.now += MINUTE;
    expect(await admin.budgets()).toEqual([]);
  });

  test("releases nothing after a stream that failed_if cannot read", async () => {
    const { call, admin } = createFixture({
      pay: { ...createBudgetRule(10), release_on_error: true, failed_if: "result == null" },
    });
    await call("pay", args, { handler: () => new Blob([]).stream() });
    expect(await admin.unsettled()).toMatchObject([{ status: "unknown" }]);
  });

  test("releases nothing when the run was cancelled, whatever the handler throws", async () => {
    const { call, admin } = createSetup();
    const run = new AbortController();
    const handler = () => {
      run.abort();
      throw new Error("The socket closed.");
    };
    await call("pay", args, { handler, options: { signal: run.signal } });
    expect(await getReservations(admin)).toEqual([1, true]);
  });
});

test.each([
  ["a reading that is 2 minutes behind", [-400 * 24 * HOUR, -HOUR / 30]],
  ["an earlier reading that was ahead", [400 * 24 * HOUR, -400 * 24 * HOUR, 1]],
])("a reading far in the past destroys no charge, even with %s", async (_, offsets) => {
  const { call, clock } = createFixture({ pay: createBudgetRule(500, { per: "30d" }) });
  const start = clock.now;
  await call("pay", { amount: 400 });
  for (const offset of offsets) {
    clock.now = start + offset;
    await call("pay", { amount: 1 });
  }
  clock.now = start + HOUR;
  expect(await getVerdict(call("pay", { amount: 400 }))).toBe("block limits");
});
