import { expect, test } from "vitest";
import { createFixture, getVerdict, START } from "../fixture.ts";

const by = "dana";

test.each([
  [{}, [true, true, true, true]],
  [{ agent: "clerk" }, [true, false, true, true]],
  [{ user: "ana" }, [true, true, false, true]],
  [{ tool: "pay" }, [true, true, true, false]],
  [{ user: "pay" }, [false, false, false, false]],
])("a switch for %o blocks the calls in its scope until it is resumed", async (scope, expected) => {
  const { call, admin } = createFixture(
    { "*": {} },
    { policy: { agents: { other: { declared_tools: { "*": {} } } } } },
  );
  const calls = [["pay"], ["pay", {}, { agent: "other" }], ["pay", {}, { user: "ben" }], ["send"]];
  const getKilledFlags = () =>
    Promise.all(calls.map(async (each) => (await call(...each)).rule === "killed"));
  await admin.kill({ ...scope, by, note: "A drill." });
  expect(await getKilledFlags()).toEqual(expected);
  expect(await admin.killSwitches()).toEqual([{ ...scope, by, note: "A drill.", time: START }]);
  await admin.resume({ ...scope, by });
  expect(await getKilledFlags()).toEqual([false, false, false, false]);
});

test.each(["block", "warn", "off"])("in %s mode it is checked first, a replay included", async (mode) => {
  const { call, admin } = createFixture({ pay: {} }, { policy: { mode } });
  await call("pay", {}, { idempotencyKey: "k1" });
  await admin.kill({ by });
  expect(await getVerdict(call("pay", null))).toBe("block killed");
  expect(await getVerdict(call("pay", {}, { idempotencyKey: "k1" }))).toBe("block killed");
});

test("resuming one switch leaves the others on", async () => {
  const { call, admin } = createFixture({ pay: {} });
  for (const scope of [{}, {}, { tool: "pay" }]) await admin.kill({ ...scope, by });
  await admin.resume({ by });
  await expect(admin.resume({ by })).rejects.toMatchObject({ code: "not_found" });
  expect(await getVerdict(call("pay"))).toBe("block killed");
});

test.each([
  { user: "", by },
  { user: null, by },
  { users: "ana", by },
  { user: "ana", tool: "pay", by },
  { by: "" },
])("%o is rejected, and does not select every call", async (request) => {
  const { admin } = createFixture({ pay: {} });
  await expect(admin.kill(request)).rejects.toMatchObject({ code: "invalid" });
  await admin.kill({ by });
  await expect(admin.resume(request)).rejects.toMatchObject({ code: "invalid" });
  expect(await admin.killSwitches()).toHaveLength(1);
});

test("a switch that is set twice is on, and is resumed once", async () => {
  const { call, admin } = createFixture({ pay: {} });
  for (let i = 0; i < 2; i++) await admin.kill({ tool: "pay", by });
  expect(await getVerdict(call("pay"))).toBe("block killed");
  await admin.resume({ tool: "pay", by });
  expect([await getVerdict(call("pay")), await admin.killSwitches()]).toEqual(["allow", []]);
  await admin.kill({ user: "ana", by });
  expect(await getVerdict(call("pay"))).toBe("block killed");
});

test.each([42n, { id: "42" }, ["42"]])(
  "the user %o does not escape a kill switch in off mode",
  async (user) => {
    const { call, admin, ran } = createFixture({ pay: {} }, { policy: { mode: "off" } });
    await admin.kill({ user: "42", by: "dana" });
    expect(await getVerdict(call("pay", {}, { user }))).toBe("block invalid_call");
    expect(ran).toEqual([]);
  },
);
