import { expect, expectTypeOf, test } from "vitest";
import * as z from "zod";
import { BlockedError, SetupError } from "../../src/index.ts";
import { createFixture } from "../fixture.ts";

function setUp(hooks) {
  const fixture = createFixture({ pay: { max_amount: 100 }, list: {}, peek: { withhold_if: true } }, hooks);
  return { ...fixture, asked: (handler) => fixture.guard.turn({ user: "ana", input: "Please." }, handler) };
}

test("a sync or an async function is named after itself, keeps its types, and returns a promise", async () => {
  const { guard, asked } = setUp();
  const sync = guard.harness(function pay(args: { amount: number }) {
    return args.amount;
  });
  const later = guard.harness("pay", async (args: { amount: number }) => `paid ${args.amount}`);
  expectTypeOf(sync).parameters.toEqualTypeOf<[{ amount: number }]>();
  expectTypeOf(sync).returns.toEqualTypeOf<Promise<number>>();
  expectTypeOf(later).returns.toEqualTypeOf<Promise<string>>();
  expect([sync.name, later.name]).toEqual(["pay", "pay"]);
  await expect(asked(() => sync({ amount: 5 }))).resolves.toBe(5);
  await expect(asked(() => later({ amount: 5 }))).resolves.toBe("paid 5");
});

test("a block and a withheld result throw BlockedError, which distinguishes them", async () => {
  const { guard, asked } = setUp();
  let runs = 0;
  const refused = await asked(() => guard.harness("pay", () => runs++)({ amount: 101 })).catch((e) => e);
  expect(refused).toBeInstanceOf(BlockedError);
  expect(refused).toMatchObject({ rule: "max_amount", tool: "pay", ran: false, reason: refused.message });
  expect(runs).toBe(0);
  await expect(asked(guard.harness("peek", () => runs++))).rejects.toMatchObject({
    rule: "withhold_if",
    ran: true,
  });
  expect(runs).toBe(1);
});

test("the handler's own result and error come back untouched, with no guidance", async () => {
  const { guard } = createFixture({ read: { read_only: true } });
  const [result, error] = [{ rows: [] }, new RangeError("No.")];
  const read = guard.harness("read", ({ fail }) => (fail ? Promise.reject(error) : result));
  await guard.turn({ input: "Read." }, async () => {
    for (let i = 0; i < 3; i++) expect(await read({})).toBe(result);
    for (let i = 0; i < 3; i++) await expect(read({ fail: true })).rejects.toBe(error);
  });
  expect([result, error.message]).toEqual([{ rows: [] }, "No."]);
});

test.each([undefined, {}, { input: "" }, { input: " \n" }])("the turn %o has no input", async (identity) => {
  const { guard, admin } = setUp();
  const list = guard.harness("list", () => expect.unreachable());
  const reason = expect.stringContaining("guard.turn({ input");
  await expect(identity ? guard.turn(identity, list) : list()).rejects.toMatchObject({
    rule: "invalid_call",
    reason,
  });
  expect(await admin.events()).toMatchObject([{ verdict: "block", rule: "invalid_call" }]);
});

test("params names positional parameters, and one without a name is blocked", async () => {
  const { guard, asked } = setUp();
  const pay = guard.harness("pay", (id, amount, note = "none") => [id, amount, note], {
    params: ["id", "amount", "note"],
  });
  expect(await asked(() => pay("O-1", 5))).toEqual(["O-1", 5, "none"]);
  await expect(asked(() => pay("O-1", 500))).rejects.toMatchObject({ rule: "max_amount" });
  const list = guard.harness("list", () => expect.unreachable());
  for (const unnamed of [() => pay("O-1", 5, "", true), () => list("O-1"), () => list({}, 5)]) {
    const reason = expect.stringContaining("params");
    await expect(asked(unnamed)).rejects.toMatchObject({ rule: "invalid_call", reason });
  }
});

test("a function that is called with nothing gets nothing", async () => {
  const { guard, asked } = setUp();
  expect(await asked(guard.harness("list", (count = 10) => count))).toBe(10);
  expect(await asked(() => guard.harness("list", (filter) => filter)({}))).toEqual({});
});

test("a schema rejects invalid arguments, and its output is what is evaluated and run", async () => {
  const { guard, asked } = setUp();
  const schema = z.object({ amount: z.coerce.number().default(1) });
  const pay = guard.harness("pay", (args) => args, { schema });
  expect(await asked(() => pay({ amount: "5", stray: 1 }))).toEqual({ amount: 5 });
  expect(await asked(pay)).toEqual({ amount: 1 });
  await expect(asked(() => pay({ amount: "500" }))).rejects.toMatchObject({ rule: "max_amount" });
  const reason = expect.stringContaining("amount:");
  await expect(asked(() => pay({ amount: "lots" }))).rejects.toMatchObject({ rule: "invalid_call", reason });
});

test("the handler gets what was evaluated, though the caller changes its object meanwhile", async () => {
  const { guard, asked } = setUp({ enrich: { pay: async () => ({}) } });
  const args = { amount: 5, to: ["ana"] };
  const createPaymentFixture = asked(() => guard.harness("pay", (judged) => judged)(args));
  args.amount = 5000;
  args.to.push("ben");
  expect(await createPaymentFixture).toEqual({ amount: 5, to: ["ana"] });
});

// Each applies a decorator the way that its kind of compiler does.
const standard = (decorator, prototype, name) => {
  prototype[name] = decorator(prototype[name], { kind: "method", name });
};
const experimental = (decorator, prototype, name) => {
  const descriptor = Object.getOwnPropertyDescriptor(prototype, name);
  Object.defineProperty(prototype, name, decorator(prototype, name, descriptor));
};

test.each([standard, experimental])(
  "a decorated method keeps its `this` and its name (%o)",
  async (decorate) => {
    const { guard, asked } = setUp();
    class Till {
      cash = 200;
      pay({ amount }) {
        return this.cash - amount;
      }
      hand(amount) {
        return this.cash - amount;
      }
    }
    const { pay } = Till.prototype;
    // As another decorator would leave it.
    Till.prototype.pay = function logged(args) {
      return pay.call(this, args);
    };
    decorate(guard.harness, Till.prototype, "pay");
    decorate(guard.harness({ name: "pay", params: ["amount"] }), Till.prototype, "hand");
    const account = new Till();
    expect(await asked(() => Promise.all([account.pay({ amount: 5 }), account.hand(7)]))).toEqual([195, 193]);
    await expect(asked(() => account.hand(101))).rejects.toMatchObject({ rule: "max_amount", tool: "pay" });
  },
);

test("what has no name, or is no function, is an error at set-up", () => {
  const { guard } = setUp();
  for (const params of [[() => 1], ["pay"], ["", () => 1], [null]]) {
    expect(() => guard.harness(...params)).toThrow(SetupError);
  }
});
