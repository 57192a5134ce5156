import { expect, test } from "vitest";
import { evaluate } from "../../src/index.ts";
import { createBudgetRule, createPolicy, getVerdict, transitionTo } from "../fixture.ts";

const evaluateCall = (policy, call) =>
  getVerdict(evaluate(policy, { agent: "clerk", tool: "pay", args: {}, ...call }));
const requiring = (that) => createPolicy({ pay: { require: [{ that }] } });

test("the first block wins, and lifting it shows the next", async () => {
  const tools = { pay: { max_amount: 10, require: [{ that: "args.ok" }] } };
  const grants = [{ user: "ana", allow_tools: ["*"] }];
  const call = { user: "ben", args: { amount: 11, ok: false } };
  const verdicts = [
    evaluateCall(createPolicy({}, { deny_tools: ["p*"], max_risk: "low", grants }), call),
    evaluateCall(createPolicy({}, { max_risk: "low", grants }), call),
    evaluateCall(createPolicy({}, { grants }), call),
    evaluateCall(createPolicy({ other: {} }), call),
    evaluateCall(createPolicy(tools), call),
    evaluateCall(createPolicy(tools), { args: { amount: 10, ok: false } }),
  ];
  const rules = ["deny_tools", "max_risk", "grants", "declared_tools", "max_amount", "require"];
  expect(await Promise.all(verdicts)).toEqual(rules.map((rule) => `block ${rule}`));
});

test("a block states that the call did not run, what would help, and where the rule is", () => {
  const policy = createPolicy({ pay: { require: [{ that: "false", else: "Look it up first." }] } });
  expect(evaluate(policy, { tool: "pay", args: {} })).toEqual({
    verdict: "block",
    rule: "require",
    reason: "The call to pay did not run. Look it up first.",
    place: { path: "agents.clerk.declared_tools.pay.require[0]" },
  });
});

test("an exemption lifts the global rules and nothing else", async () => {
  const top = { deny_tools: ["pay"], max_risk: "low", exempt_tools: ["pay"] };
  expect(await evaluateCall(createPolicy({ pay: {} }, top))).toBe("allow");
  expect(await evaluateCall(createPolicy({ other: {} }, top))).toBe("block declared_tools");
  const grants = [{ allow_tools: ["*"], max_risk: "low" }];
  expect(await evaluateCall(createPolicy({ pay: {} }, { ...top, grants }))).toBe("block grants");
});

test.each(["nobody", "constructor", "__proto__", "", null])("the agent %o has no tools", async (agent) => {
  expect(await evaluateCall(createPolicy({ "*": {} }), { agent })).toBe("block declared_tools");
});

test("every matching entry applies, and every_tool declares nothing", async () => {
  const clerk = { every_tool: { require: [{ that: "args.ok" }] } };
  const policy = createPolicy({ "p*": { max_amount: 5 }, pay: { max_amount: 50 } }, { clerk });
  expect(await evaluateCall(policy, { args: { amount: 6, ok: true } })).toBe("block max_amount");
  expect(await evaluateCall(policy, { args: { amount: 5, ok: false } })).toBe("block require");
  expect(await evaluateCall(policy, { args: { amount: 5, ok: true } })).toBe("allow");
  expect(await evaluateCall(policy, { tool: "other", args: { ok: true } })).toBe("block declared_tools");
});

test.each([
  ["get_order", undefined, "low"],
  ["listOrders", undefined, "low"],
  ["get_and_send", undefined, "medium"],
  ["search_then_delete", undefined, "high"],
  ["order_get", undefined, "high"],
  ["get_order", "high", "high"],
  ["drop_table", "low", "low"],
  ["get_order", "harmless", "high"],
  ["stated_exactly", "high", "low"],
  ["stated_loosely", "low", "medium"],
])("%s, registered as %s, has %s risk", async (tool, risk, expected) => {
  const require = [{ that: `risk == "${expected}"` }];
  const tools = { "*": { require }, "stated_*": { risk: "medium" }, stated_exactly: { risk: "low" } };
  expect(await evaluateCall(createPolicy(tools), { tool, risk })).toBe("allow");
});

test.each([[-1], ["5"], [null], [undefined], [Number.NaN], [Number.POSITIVE_INFINITY], [[5]], [true]])(
  "an amount of %o is blocked",
  async (amount) => {
    expect(await evaluateCall(createPolicy({ pay: { max_amount: 10 } }), { args: { amount } })).toBe(
      "block max_amount",
    );
  },
);

test.each([["yes"], [1], [null], [undefined], [{}]])("a condition that gives %o blocks", async (ok) => {
  expect(await evaluateCall(requiring("args.ok"), { args: { ok } })).toBe("block require");
});

test.each([[undefined], [null], [""], ["  "], [{}], [["ana"]]])(
  "a user of %o is treated as absent",
  async (user) => {
    expect(await evaluateCall(requiring('user != "ben"'), { user })).toBe("block require");
    const open = { user: "*", allow_tools: ["*"] };
    expect(await evaluateCall(createPolicy({ pay: {} }, { grants: [open] }), { user })).toBe("block grants");
    const grants = [{ allow_tools: ["*"] }, { user: "intern:*", deny_tools: ["pay"] }];
    expect(await evaluateCall(createPolicy({ pay: {} }, { grants }), { user })).toBe("block grants");
  },
);

test.each([[null], ["text"], [[1]], [5]])("arguments of %o are invalid", async (args) => {
  expect(await evaluateCall(createPolicy({ pay: {} }), { args })).toBe("block invalid_call");
});

test.each([
  ["a limit", createBudgetRule(100)],
  ["a transition", transitionTo("paid")],
  ["an approval", { needs_approval: "amount > 1" }],
  ["an approval that cannot be worked out", { needs_approval: "args.missing" }],
  ["a rule about labels", { require: [{ that: '!("untrusted" in labels)' }] }],
])("where %s remains, it is undecided", async (_, rules) => {
  const tools = { pay: { max_amount: 10, ...rules } };
  expect(await evaluateCall(createPolicy(tools), { args: { amount: 5 } })).toBe("undecided");
  expect(await evaluateCall(createPolicy(tools), { args: { amount: 11 } })).toBe("block max_amount");
  const warned = createPolicy(tools, { mode: "warn" });
  expect(await evaluateCall(warned, { args: { amount: 11 } })).toBe("undecided max_amount");
});

test("an approval that the call does not need leaves nothing undecided", async () => {
  expect(
    await evaluateCall(createPolicy({ pay: { needs_approval: "amount > 1" } }), { args: { amount: 1 } }),
  ).toBe("allow");
});

test("warn names the rule and allows; off allows", async () => {
  expect(await evaluateCall(createPolicy({}, { mode: "warn" }))).toBe("allow declared_tools");
  expect(await evaluateCall(createPolicy({}, { mode: "off" }))).toBe("allow");
});

test("mutating an evaluation changes no later one", async () => {
  const policy = createPolicy({ other: {} });
  Reflect.set(evaluate(policy, { tool: "pay", args: {} }), "verdict", "allow");
  expect(await evaluateCall(policy)).toBe("block declared_tools");
});

test.each([
  [{ user: "ana", channel: "slack" }, "pay", "allow"],
  [{ user: "ana", channel: "slack" }, "send", "block grants"],
  [{ user: "ana" }, "pay", "block grants"],
])(
  "a grant allows only its tools, to a caller who meets it in full: %j, %s",
  async (caller, tool, verdict) => {
    const grants = [{ user: "ana", channel: "slack", allow_tools: ["pay"] }];
    expect(await evaluateCall(createPolicy({ "*": {} }, { grants }), { ...caller, tool })).toBe(verdict);
  },
);

test("a longer wildcard wins over a shorter, and an entry that omits the key overrides neither", async () => {
  const tools = { "pa*": { amount: "args.long" }, "*": { amount: "args.short", max_amount: 5 }, pay: {} };
  expect(await evaluateCall(createPolicy(tools), { args: { long: 5, short: 6 } })).toBe("allow");
  expect(await evaluateCall(createPolicy(tools), { args: { long: 6, short: 5 } })).toBe("block max_amount");
});

test("every_tool's risk does not outrank a wildcard's higher one", async () => {
  const policy = createPolicy(
    { "*": { risk: "high" } },
    { max_risk: "low", clerk: { every_tool: { risk: "low" } } },
  );
  expect(await evaluateCall(policy, {})).toBe("block max_risk");
});

test.each([
  [0, 5, "allow"],
  [Number.NEGATIVE_INFINITY, 5, "block max_amount"],
  [1, "5", "block max_amount"],
  [1, Number.POSITIVE_INFINITY, "block max_amount"],
])("an amount of %o under a cap of %o: %s", async (amount, cap, verdict) => {
  const policy = createPolicy({ pay: { max_amount: "context.cap" } });
  expect(await evaluateCall(policy, { args: { amount }, context: { cap } })).toBe(verdict);
});

test("a block quotes a computed cap, and never a condition", () => {
  const reason = (pay) => evaluate(createPolicy({ pay }), { tool: "pay", args: { amount: 9 } }).reason;
  expect(reason({ max_amount: "2 * 4" })).toContain("over the cap of 8");
  expect(reason({ require: [{ that: "amount < 9" }] })).toMatch(/^[^<]+ does not meet a requirement [^<]+$/);
});

test.each([
  ['!("1" in facts.paid)', { facts: { paid: {} } }, "undecided"],
  ['!("1" in facts.paid)', { facts: { paid: {} }, labels: [] }, "allow"],
  ['!("1" in facts.paid)', { facts: { paid: { 1: true } } }, "block require"],
  ['!("read" in labels)', { labels: ["read"] }, "block require"],
  ['!("read" in labels)', { labels: [] }, "undecided"],
  ["now.getFullYear() == 2001", { now: new Date("2001-06-01") }, "allow"],
  ["now.getFullYear() > 2001 && !has(context.frozen)", { args: undefined }, "allow"],
  ["true", { tool: 7 }, "block invalid_call"],
])("%s, given %j: %s", async (that, call, verdict) => {
  const other = { labels: ["read"], remember: { as: "paid", key: "args.id" } };
  expect(await evaluateCall(createPolicy({ pay: { require: [{ that }] }, other }), call)).toBe(verdict);
});
