import { describe, expect, test } from "vitest";
import { compileExpression } from "../../src/expression/expression.ts";
import { createFixture, getVerdict } from "../fixture.ts";

const evaluateSource = (source, args) => compileExpression(source).evaluate({ args });

describe.each([
  "has(args.payment.amount) && args.payment.amount > 100",
  "'amount' in args.payment && args.payment.amount > 100",
  "args.payment.?amount.orValue(0) > 100",
  "args.?payment.amount.orValue(0) > 100",
  "args[?'payment'][?'amount'].optMap(x, x > 100).orValue(false)",
])("needs_approval: %s", (source) => {
  const { guard } = createFixture({ pay: { needs_approval: source } });
  const checkPayment = (payment) => guard.preCheck({ tool: "pay", args: { payment } });

  test.each([['{"amount":5000}'], [[{ amount: 5000 }]], [[5000]], [5000], [null], [true]])(
    "blocks the payment %j",
    async (payment) => expect(await getVerdict(checkPayment(payment))).toBe("block needs_approval"),
  );

  test.each([
    [{ amount: 5000 }, "ask"],
    [{ amount: 5 }, "allow"],
    [{}, "allow"],
  ])("evaluates the map %j", async (payment, expected) => {
    expect((await checkPayment(payment)).verdict).toBe(expected);
  });
});

test("`in` searches a list of strings, and rejects a list whose items have that field", () => {
  expect(evaluateSource("'admin' in args.roles", { roles: ["user", "admin"] })).toBe(true);
  expect(evaluateSource("'admin' in args.roles", { roles: ["user", { name: "x" }] })).toBe(false);
  expect(() => evaluateSource("'admin' in args.roles", { roles: [{ admin: true }] })).toThrow(
    "args.roles has the type list, expected a map",
  );
});

test.each(["args.?role != 'admin'", "!(args.?role in ['admin'])", "args.role.orValue('')", "args.?role"])(
  "%s is an error, since it confuses an optional with its value",
  (source) => expect(() => evaluateSource(source, { role: "admin" })).toThrow(/optional/),
);

test("an optional keeps null, and evaluates its fallback only when it is empty", () => {
  expect(evaluateSource("args.?note.orValue(args.absent)", { note: null })).toBe(null);
  expect(evaluateSource("args.list[?1].or(args.list[?0]).value()", { list: [7] })).toBe(7);
});
