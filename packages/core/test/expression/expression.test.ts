import { evaluate as reference } from "@marcbachmann/cel-js";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { compileExpression, createLazyTable } from "../../src/expression/expression.ts";

const evaluateSource = (source, args = {}, bindings = {}) =>
  compileExpression(source).evaluate({ args, ...bindings });

describe("numbers", () => {
  const args = { n: 7, i: 1, price: 1.1, list: [10, 20], huge: 1e308 };

  test.each([
    ["7 / 2", 3],
    ["args.n / 2", 3.5],
    ["7 / 2.0", 3.5],
    ["args.n % 2", 1],
    ["5.5 % 2", 1.5],
    ["args.price * 3", 3.3],
    ["0.1 + 0.2 == 0.3", true],
    ["1000.1 - 1000", 0.1],
    ["100.0 / 3 * 3", 100],
    ["1e-30 / 4", 2.5e-31],
    ["args.n * 0 * -1", 0],
    ["args.n == 7 && 7 == 7.0 && size(args.list) == 2.0", true],
    ["args.n in [1, 7] && 10 in args.list", true],
    ["args.list == [10, 20.0]", true],
    ["args.list[args.i]", 20],
    ["args.n > 5 ? 1 : 0.5", 1],
    ["[1, 2.5, 'a', {'k': 3}]", [1, 2.5, "a", { k: 3 }]],
    ["{1: 'one', 2: 'two'}[args.i]", "one"],
    ["'abc'.substring(args.i)", "bc"],
    ["[0.1, 0.2].sum()", 0.3],
    ["[].sum()", 0],
    ["args.list.map(x, x * args.price).sum()", 33],
    ["string(args.n) + string(args.price)", "71.1"],
    ["5u + 1", 6],
    ["math.abs(-args.price) + math.greatest(args.list) + math.least(args.n, 9, 8, 9, 9, 9, 2)", 23.1],
    ["'9007199254740993' in [9007199254740993] && '9007199254740993' > 9007199254740992", true],
    ["'9007199254740993' == 9007199254740992 || '7' == 7", false],
  ])("%s", (source, value) => expect(evaluateSource(source, args)).toEqual(value));

  test.each([
    ["args.n / 0 > 1", /zero/],
    ["7 / 0", /zero/],
    ["args.n % 0", /zero/],
    ["args.huge * 10 / 100", /not finite/],
    ["[args.huge, args.huge].sum() > 0", /not finite/],
    ["double('inf') > 0", /double/],
    ["double('1e999') > 0", /not finite/],
    ["int('')", /int/],
    ["9223372036854775807 + 1 > 0", /overflow/],
    ["[9007199254740993]", /too large/],
    ["args.list[0.5]", /missing/],
    ["args.list[-1]", /missing/],
    ["'5' > 1", /string and/],
    ["[1, '2'].sum()", /int and string/],
  ])("%s is an error", (source, message) => expect(() => evaluateSource(source, args)).toThrow(message));

  test("money agrees with arithmetic in integer cents", () => {
    const cents = fc.integer({ min: -1e9, max: 1e9 });
    const property = fc.property(cents, cents, fc.nat(1000), (a, b, n) => {
      expect(evaluateSource("args.a * args.n - args.b", { a: a / 100, b: b / 100, n })).toBe(
        (a * n - b) / 100 + 0,
      );
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

test("agrees with the CEL library's own evaluator, on errors too", () => {
  const { bool } = fc.letrec((tie) => {
    const createForm = (text, ...kinds) =>
      fc.tuple(...kinds.map(tie)).map((parts) => `(${text.replace(/#(\d)/g, (_, i) => parts[i])})`);
    const createKind = (leaves, ...forms) => fc.oneof({ maxDepth: 3 }, fc.constantFrom(...leaves), ...forms);
    return {
      int: createKind(
        ["0", "1", "-3", "7", "args.absent"],
        ...[..."+-*/%"].map((operator) => createForm(`#0 ${operator} #1`, "int", "int")),
        createForm("size(#0)", "list"),
        createForm("#0[#1]", "list", "int"),
        createForm("#0 ? #1 : #2", "bool", "int", "int"),
        createForm("cel.bind(y, #0, y * y)", "int"),
      ),
      list: createKind(
        ["[1, 0, 2]", "[7]"],
        createForm("#0.map(x, x + #1)", "list", "int"),
        createForm("#0.filter(x, 2 / x > #1)", "list", "int"),
      ),
      bool: createKind(
        ["true", "false", "args.absent", "has(args.absent)"],
        ...["||", "&&"].map((operator) => createForm(`#0 ${operator} #1`, "bool", "bool")),
        ...["<", ">=", "==", "!="].map((operator) => createForm(`#0 ${operator} #1`, "int", "int")),
        ...["all", "exists", "exists_one"].map((loop) =>
          createForm(`#0.${loop}(x, 4 / x > #1)`, "list", "int"),
        ),
        createForm("!#0", "bool"),
        createForm("#0 in #1", "int", "list"),
      ),
    };
  });
  const getOutcome = (evaluate) => {
    try {
      return evaluate();
    } catch {
      return "error";
    }
  };
  const property = fc.property(bool, (source) => {
    expect(getOutcome(() => evaluateSource(source))).toBe(getOutcome(() => reference(source, { args: {} })));
  });
  fc.assert(property, { seed: 2, numRuns: 2000 });
});

describe("maps", () => {
  test("any own key is data, and no inherited name is", () => {
    const args = JSON.parse('{"constructor": {"constructor": 1}, "__proto__": 2, "size": 3, "plain": {}}');
    expect(
      evaluateSource("[args.constructor.constructor, args['__proto__'], args.size, size(args)]", args),
    ).toEqual([1, 2, 3, 4]);
    expect(
      evaluateSource(
        "has(args.plain.constructor) || 'toString' in args.plain || '__proto__' in args.plain",
        args,
      ),
    ).toBe(false);
    expect(evaluateSource("type(args) == map && args.constructor == {'constructor': 1}", args)).toBe(true);
    expect(Object.keys(evaluateSource("args", args))).toEqual(Object.keys(args));
  });

  test("a list is not coerced to the key that it contains", () => {
    expect(() => evaluateSource("args.id in {'a': 1}", { id: ["a"] })).toThrow(/cannot be a map's key/);
  });

  test("the keys of a map literal keep their types", () => {
    expect(
      evaluateSource("[1 in {'1': true}, true in {'true': 1}, '1' in {1: true}, args.n in {1: true}]", {
        n: 1,
      }),
    ).toEqual([false, false, false, true]);
    expect(evaluateSource("{1: 'int', '1': 'string'}['1']")).toBe("string");
    expect(() => evaluateSource("{1: 'int', '1': 'string'}")).toThrow(/two keys/);
  });

  test("a number that a JSON map has as a string key is an error, so that it passes no deny list", () => {
    const args = { denied: { 7: true } };
    expect(() => evaluateSource("!(7 in args.denied)", args)).toThrow(/string\(\)/);
    expect(evaluateSource("[8 in args.denied, string(7) in args.denied]", args)).toEqual([false, true]);
  });

  test("an error names the field and quotes no value", () => {
    expect(() => evaluateSource("args.map[args.key]", { map: {}, key: "hunter2" })).toThrow(
      /^args.map\[args.key\] is missing$/,
    );
    expect(() => evaluateSource("bool(args.key)", { key: "hunter2" })).toThrow(
      /^bool\(\) cannot convert this string$/,
    );
  });

  test("a lazy table is listed only when a rule needs all of it", () => {
    const rows = new Map([
      ["7", { total: 120 }],
      ["t,7", { total: 5 }],
    ]);
    const entries = vi.fn(() => rows);
    const facts = { orders: createLazyTable((key) => rows.get(String(key)), entries) };
    const lookups =
      "[7 in facts.orders, has(facts.orders.x), facts.orders[['t', args.id]].total, has(facts.orders[7].total)]";
    expect(evaluateSource(lookups, { id: 7 }, { facts })).toEqual([true, false, 5, true]);
    expect(entries).not.toHaveBeenCalled();
    expect(
      evaluateSource(
        "facts.orders.map(id, facts.orders[id].total).sum() + size(facts.orders)",
        {},
        { facts },
      ),
    ).toBe(127);
    expect(evaluateSource("facts", {}, { facts })).toEqual({ orders: Object.fromEntries(rows) });
  });
});

describe("variables", () => {
  test("are read only when needed, and their errors propagate unchanged", () => {
    const absent = new Error("no user");
    const bindings = {
      args: { open: true },
      get user() {
        throw absent;
      },
    };
    expect(compileExpression("args.open || user == 'a'").evaluate(bindings)).toBe(true);
    expect(() => compileExpression("user == 'a' || !args.open").evaluate(bindings)).toThrow(absent);
  });

  test("are listed with their paths, without those that a macro binds", () => {
    const { variables, paths, plainPath } = compileExpression(
      "has(args.a) && args.a.b == args['c'].d && 'e' in args && args.list.all(user, user.x in facts.orders[tool].y)",
    );
    expect([...variables]).toEqual(["args", "facts", "tool"]);
    expect(Object.fromEntries(paths.map(({ path, guarded }) => [path.join("."), guarded]))).toEqual({
      "args.a": true,
      "args.a.b": true,
      "args.c.d": false,
      "args.e": true,
      "args.list": false,
      "facts.orders": false,
    });
    expect(plainPath).toBeUndefined();
    expect(compileExpression("args.total['net']").plainPath).toEqual(["args", "total", "net"]);
  });

  test("are listed through optional syntax and two-variable macros", () => {
    const { variables, paths } = compileExpression(
      "args.?a.b.orValue(user) == facts[?'orders'].optMap(tool, tool.c).or(context.?d) && args.e.all(k, v, k != v.f)",
    );
    expect([...variables]).toEqual(["args", "user", "facts", "context"]);
    expect(Object.fromEntries(paths.map(({ path, guarded }) => [path.join("."), guarded]))).toEqual({
      "args.a": true,
      "args.a.b": true,
      "facts.orders": true,
      "context.d": true,
      "args.e": false,
    });
  });

  test("an inner macro does not overwrite an outer macro's variable", () => {
    expect(evaluateSource("cel.bind(x, [1, 2].map(x, x * 2), x.map(y, x.map(x, x + y).sum()))")).toEqual([
      10, 14,
    ]);
  });
});

describe("the work budget", () => {
  const createRange = (from) => Array.from({ length: 30_000 }, (_, i) => from + i);
  const args = { a: createRange(0), b: createRange(1e6), copy: createRange(0), text: "x".repeat(2 ** 20) };

  test.each([
    "args.a.all(x, args.b.all(y, x != y))",
    "args.a.exists(x, x in args.b) || true",
    "[1, 2].exists(i, i == 2 || args.a.all(x, args.a == args.copy))",
    "args.a.all(x, !args.text.contains('y'))",
    "args.a.map(x, args.text).join() != ''",
    "args.a.map(x, args.b)",
    "args.text.replace('', args.text) != ''",
    "args.a.map(x, '').join(args.text) != ''",
    "args.text.lastIndexOf(args.text.substring(500000) + 'y') < 0",
    "args.a.all(x, args.text.charAt(1000000) == 'x')",
    "args.a.all(x, args.text.reverse() != '')",
    "args.a.all(x, strings.quote(args.text) != '')",
    "'%s'.format([args.a.map(x, args.text)]) != ''",
    "args.a.all(x, math.greatest(args.b) > 0)",
    "args.a.all(i, x, args.b.exists(j, y, j == 0))",
    "args.a.all(x, args.?b.optMap(list, list.sum()).hasValue())",
  ])("stops %s", (source) => expect(() => evaluateSource(source, args)).toThrow(/work budget/));

  test("is 10 million steps: 1% under passes, and 1% over does not", () => {
    // A scan costs a step for each 16 characters, so each iteration costs about 100,000.
    const text = "x".repeat(1_600_000);
    const runScans = (iterationCount) =>
      evaluateSource("args.list.all(x, !args.text.contains('y'))", {
        text,
        list: Array(iterationCount).fill(0),
      });
    expect(runScans(99)).toBe(true);
    expect(() => runScans(101)).toThrow("work budget of 10,000,000 steps");
  });

  test("allows a pass over the largest arguments", () => {
    const list = new Array(2 ** 21).fill(1);
    expect(evaluateSource("args.list.all(x, x >= 0 && x < 10) && args.list.sum() > 0", { list })).toBe(true);
    expect(evaluateSource("args.text.matches('^(a+)+$')", { text: `${"a".repeat(2 ** 22)}!` })).toBe(false);
  });
});
