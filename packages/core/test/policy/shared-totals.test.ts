import { expect, test } from "vitest";
import { findPolicyWarnings } from "../../src/internal/authoring.ts";
import { createFixture, createPolicy, getVerdict } from "../fixture.ts";

const DAILY = { name: "daily", sum: "amount", by: "user", per: "24h", max: 600 };
const SHARED = { ...DAILY, scope: "policy" };
const createAgent = (limit) => ({ declared_tools: { pay: { limits: [limit] } } });
const createTwoAgentPolicy = (first, second) =>
  createPolicy({ pay: { limits: [first] } }, { agents: { retention: createAgent(second) }, workflows: {} });

test("agents share one total, which the budgets of each list", async () => {
  const agents = { retention: createAgent(SHARED), sales: createAgent({ ...DAILY, name: "own" }) };
  const { call, admin } = createFixture({ pay: { limits: [SHARED] } }, { policy: { agents } });
  const pay = (agent, amount, user = "ana") => getVerdict(call("pay", { amount }, { agent, user }));
  expect(await pay("clerk", 400)).toBe("allow");
  expect(await pay("retention", 255)).toBe("block limits");
  expect(await pay("retention", 200)).toBe("allow");
  expect(await pay("clerk", 1)).toBe("block limits");
  expect(await pay("sales", 600)).toBe("allow");

  const shared = {
    agent: undefined,
    sharedBy: ["clerk", "retention"],
    limit: "daily",
    by: "ana",
    used: "600",
  };
  expect(await admin.budgets()).toMatchObject([shared, { agent: "sales" }]);
  expect(await admin.budgets({ agent: "retention" })).toMatchObject([shared]);
  expect(await admin.budgets({ agent: "sales" })).toMatchObject([{ limit: "own" }]);
  expect(await pay("retention", 600, "bo")).toBe("allow");
});

test("an agent in warn mode is not blocked, and its charges count for the others", async () => {
  const agents = { retention: { mode: "warn", ...createAgent(SHARED) } };
  const { call } = createFixture({ pay: { limits: [SHARED] } }, { policy: { agents } });
  expect((await call("pay", { amount: 700 }, { agent: "retention" })).verdict).toBe("allow");
  expect(await getVerdict(call("pay", { amount: 1 }))).toBe("block limits");
});

test.each([
  [{ per: "1h" }, 'differ in "per"'],
  [{ max: 700 }, 'differ in "max"'],
  [{ by: "tenant" }, 'differ in "by"'],
  [{ by: undefined }, 'only some have "by"'],
  [{ scope: undefined }, 'only some have "scope: policy"'],
  [{ scope: "agent" }, 'only some have "scope: policy"'],
])("a shared limit that is also defined with %j is a load error", (change, message) => {
  expect(() => createTwoAgentPolicy(SHARED, { ...SHARED, ...change })).toThrow(message);
  expect(() => createTwoAgentPolicy({ ...SHARED, ...change }, SHARED)).toThrow(message);
});

test.each([{ per: "1d" }, { sum: "args.cents / 100" }, { by: "args.customer" }, { mode: "warn", max: 300 }])(
  "a shared limit may also be defined with %j",
  (change) => {
    expect(findPolicyWarnings(createTwoAgentPolicy({ ...SHARED, ...change }, SHARED))).toEqual([]);
  },
);

test("a name that agents repeat without a scope is a warning", () => {
  expect(findPolicyWarnings(createTwoAgentPolicy(DAILY, DAILY))).toMatchObject([
    {
      message: expect.stringMatching(/"clerk", "retention".*"daily"/),
      fix: expect.stringContaining("scope: policy"),
    },
  ]);
  const separate = { ...DAILY, scope: "agent" };
  expect(findPolicyWarnings(createTwoAgentPolicy(separate, { ...separate, max: 1 }))).toEqual([]);
});
