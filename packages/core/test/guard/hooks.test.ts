import { describe, expect, test, vi } from "vitest";
import * as z from "zod";
import { CARD, createFixture, getVerdict, returns, START, throws } from "../fixture.ts";

const dana = { approved: true, by: "dana" };
const PASSED = { passed: true, score: 1, checks: [] };
const createSchema = (validate) => ({ "~standard": { validate } });
const tamper = (args) => Object.assign(args, { amount: 900 });

test("neither needsApproval nor an edit's validation can change what runs", async () => {
  const approver = () => ({ ...dana, args: { amount: 2 } });
  const { call, ran } = createFixture({ pay: {} }, { approver });
  await call("pay", { amount: 1 }, { options: { needsApproval: (args) => !tamper(args) } });
  const schema = createSchema((args) => ({ value: tamper(args) }));
  await call("pay", { amount: 1 }, { options: { needsApproval: true, schema, parsed: true } });
  expect(ran).toEqual([{ amount: 1 }, { amount: 2 }]);
});

test("no hook sees a call that is invalid", async () => {
  const hook = vi.fn();
  const { guard } = createFixture({ pay: {} }, { enrich: { pay: hook }, grader: hook });
  const call = { tool: "pay", args: { n: Number.NaN } };
  const options = { schema: createSchema(hook), needsApproval: hook };
  expect(await getVerdict(guard.preCheck(call, options))).toBe("block invalid_call");
  expect(await getVerdict(guard.observe(call, { result: 1 }, options))).toBe("withhold invalid_call");
  expect(hook).not.toHaveBeenCalled();
});

test("a hook that times out has its signal aborted", async () => {
  const grader = vi.fn(() => new Promise(() => {}));
  expect(await getVerdict(createFixture({ pay: {} }, { grader, hookTimeoutMs: 1 }).call("pay"))).toBe(
    "block quality",
  );
  expect(grader.mock.calls[0][0].signal.aborted).toBe(true);
});

test("the grader and the result rules see the parsed, enriched and edited call", async () => {
  const grader = vi.fn(() => PASSED);
  const approver = ({ args }) => ({ ...dana, args: { ...args, amount: 2 } });
  const hooks = { grader, approver, enrich: { pay: ({ amount }) => ({ fee: amount }) } };
  const { call, ran } = createFixture(
    { pay: { needs_approval: true, withhold_if: "amount != 2 || context.fee != 2" } },
    hooks,
  );
  const schema = z.object({ amount: z.number().default(1), on: z.coerce.date() });
  expect(await getVerdict(call("pay", { on: START }, { options: { schema } }))).toBe("allow");
  expect(grader.mock.calls.map(([{ args, context }]) => [args.amount, context.fee])).toEqual([
    [1, 1],
    [2, 2],
  ]);
  expect(ran).toEqual([{ amount: 2, on: new Date(START) }]);
});

describe("a schema", () => {
  test("whose output is not plain data blocks the call", async () => {
    const options = { schema: z.object({ url: z.string().transform((url) => new URL(url)) }) };
    const outcome = createFixture({ pay: {} }).call("pay", { url: "https://acme.test" }, { options });
    expect(await getVerdict(outcome)).toBe("block invalid_call");
  });

  test("passes its output to the hooks, and logs the arguments that it rejects", async () => {
    const check = vi.fn(() => true);
    const { call, admin } = createFixture({ pay: {} }, { resultChecks: [check] });
    const options = { schema: z.object({ amount: z.number().default(1) }) };
    await call("pay", {}, { options });
    expect(check.mock.calls).toMatchObject([["done", { args: { amount: 1 } }]]);
    await call("pay", { amount: "x" }, { options });
    expect(await admin.events({ verdict: "block" })).toMatchObject([{ args: { amount: "x" } }]);
  });

  test("reports its first five issues to the model", async () => {
    const issues = [{ message: "a" }, ...[..."bcdef"].map((message) => ({ message, path: [{ key: "n" }] }))];
    const { reason } = await createFixture({ pay: {} }).call(
      "pay",
      {},
      { options: { schema: createSchema(() => ({ issues })) } },
    );
    expect(reason).toContain("(a; n: b; n: c; n: d; n: e)");
  });
});

describe("a result check", () => {
  const checking = (check) => createFixture({ look: {} }, { resultChecks: [check] });

  test("sees a copy of a result or an error's message, and which it is", async () => {
    const check = vi.fn(() => true);
    const { guard, call } = checking(check);
    await call("look", {}, returns({ a: 1 }));
    await call("look", {}, throws());
    await guard.postCheck(await guard.preCheck({ tool: "look", args: {} }), { paused: true });
    expect(check.mock.calls).toMatchObject([
      [{ a: 1 }, { failed: false }],
      ["It broke.", { failed: true }],
    ]);
  });

  test.each([
    [{ withhold: "Unsafe.", replace: "clean" }, "Unsafe."],
    [{ withhold: { quoting: "rosebud" } }, "A check did not pass it."],
  ])("that returns %j withholds", async (answer, why) => {
    expect((await checking(() => answer).call("look")).reason).toContain(why);
  });

  test("that replaces an error keeps its kind, unless the name could leak data", async () => {
    const { call } = checking(() => ({ replace: "Failed." }));
    const replaced = async (error) => String((await call("look", {}, throws(error))).error);
    expect(await replaced(new RangeError(CARD))).toBe("RangeError: Failed.");
    expect(await replaced(Object.assign(new Error(), { name: CARD }))).toBe("Error: Failed.");
    expect(await replaced(null)).toBe("Error: Failed.");
  });

  test("cannot bring back a result that is past the limit", async () => {
    const deep = Array.from({ length: 300 }).reduce((inner) => [inner], 1);
    const outcome = checking(() => ({ replace: 1 })).call("look", {}, returns(deep));
    expect(await getVerdict(outcome)).toBe("withhold invalid_result");
  });
});

test("a result check is shown the arguments that ran, and an empty context for none", async () => {
  const check = vi.fn(() => true);
  const hooks = { approver: () => ({ ...dana, args: { amount: 2 } }), resultChecks: [check] };
  await createFixture({ pay: { needs_approval: true } }, hooks).call("pay", { amount: 1 });
  expect(check.mock.calls).toMatchObject([["done", { args: { amount: 2 }, context: {} }]]);
});
