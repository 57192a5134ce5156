import { describe, expect, test } from "vitest";
import { createAdmin, evaluate, parsePolicy } from "../../src/index.ts";
import { findPolicyWarnings, listReads } from "../../src/internal/authoring.ts";
import { createFixture, createPolicy, getVerdict, returns } from "../fixture.ts";

const createRequirePolicy = (variables, that) =>
  createPolicy({ pay: { require: [{ that }] } }, { variables });
const evaluateRequirement = (variables, that, args = {}) =>
  evaluate(createRequirePolicy(variables, that), { tool: "pay", args, user: "ana" }).verdict;

describe("evaluation", () => {
  test("a variable reads facts, and one that cannot be evaluated blocks", async () => {
    const { call } = createFixture(
      {
        look_up: { remember: { as: "orders", key: "args.id" } },
        pay: { max_amount: "variables.order.total" },
      },
      { policy: { variables: { order: "facts.orders[args.id]" } } },
    );
    await call("look_up", { id: "O-1" }, returns({ total: 80 }));
    expect(await getVerdict(call("pay", { id: "O-1", amount: 80 }))).toBe("allow");
    expect(await getVerdict(call("pay", { id: "O-1", amount: 81 }))).toBe("block max_amount");
    expect(await getVerdict(call("pay", { id: "O-2", amount: 1 }))).toBe("block max_amount");
  });

  test.each([
    [{ missing: "args.absent" }, "true || variables.missing", "allow"],
    [{ missing: "args.absent" }, "variables.missing == 1", "block"],
    [{ cap: 2.5, on: true }, "variables.on && variables['cap'] == 2.5", "allow"],
    [{ sum: "1 + 2" }, "variables.sum * 2 == 6", "allow"],
    [{ a: "variables.b + 1", b: "1 // a comment" }, "variables.a == 2", "allow"],
    [{ caller: "user" }, "['eve'].all(user, variables.caller == 'ana' && user == 'eve')", "allow"],
    [{ ones: "[1, 1].map(x, x)" }, "[7].all(y, size(variables.ones) == 2 && y == 7)", "allow"],
    [{ a: "1" }, "[{'a': 2}].all(variables, variables.a == 2)", "allow"],
    [{ note: "args.?note" }, "variables.note.orValue('none') == 'none'", "allow"],
    [{ input: "args" }, "!has(variables.input.force)", "allow"],
    [{ hour: "duration('1h')" }, "now + variables.hour > now", "allow"],
  ])("with %j, %s gives %s", (variables, that, verdict) => {
    expect(evaluateRequirement(variables, that)).toBe(verdict);
  });

  test("a variable is evaluated once for each rule, however often it is read", () => {
    const variables = { v0: "args.count" };
    for (let level = 1; level <= 40; level++)
      variables[`v${level}`] = `variables.v${level - 1} + variables.v${level - 1}`;
    expect(evaluateRequirement(variables, `variables.v40 == ${2 ** 40}`, { count: 1 })).toBe("allow");
  });

  test("a presence test in a variable blocks a list in place of the map that the rule selects from", () => {
    const variables = { forced: '"force" in args.options' };
    const that = "!variables.forced || !args.options.force";
    expect(evaluateRequirement(variables, that, { options: {} })).toBe("allow");
    expect(evaluateRequirement(variables, that, { options: ["a"] })).toBe("block");
  });

  test("equal text is compiled separately for each policy", () => {
    expect([true, false].map((ok) => evaluateRequirement({ ok }, "variables.ok"))).toEqual([
      "allow",
      "block",
    ]);
  });

  test("an admin with no policy evaluates the variables of approvers and amount", async () => {
    const variables = { total: "args.cents / 100", senior: 'amount < 10 || "manager" in approver.roles' };
    const pay = { amount: "variables.total", needs_approval: true, approvers: { that: "variables.senior" } };
    const { guard, store, clock } = createFixture({ pay }, { policy: { variables } });
    const admin = createAdmin({ store, now: () => clock.now });
    const { id } = await guard.preCheck({ tool: "pay", args: { cents: 5000 }, user: "ana" });
    await expect(admin.approve(id, { by: "eli" })).rejects.toMatchObject({ code: "forbidden" });
    expect(await admin.approve(id, { by: "dana", roles: ["manager"] })).toMatchObject({ status: "approved" });
  });

  test("within() in a variable resolves paths", async () => {
    const { call } = createFixture(
      { read: { require: [{ that: "variables.inside" }] } },
      { policy: { variables: { inside: "within(args.path, '/srv/data')" } } },
    );
    expect(await getVerdict(call("read", { path: "/srv/data/a" }))).toBe("allow");
    expect(await getVerdict(call("read", { path: "/srv/data/../a" }))).toBe("block require");
  });
});

describe("load errors", () => {
  test.each([
    [
      { order: "args.id" },
      "variables.ordr == 1",
      "variables.ordr is not defined. Did you mean variables.order?",
    ],
    [{ order: "args.id" }, "order == 1", "Did you mean variables.order?"],
    [undefined, "variables.constructor", "variables.constructor is not defined"],
    [{ a: "variables.a" }, "variables.a", "cycle: a -> a"],
    [{ z: "variables.a", a: "variables.b + 1", b: "[variables.a]" }, "true", "cycle: a -> b -> a"],
    [{ unused: "argz.id" }, "true", 'Unknown variable "argz"'],
    [{ a: "1 +", b: "variables.a" }, "variables.b", 'The expression "1 +" is not valid'],
    [{ a: "facts.orders[args.id]" }, "variables.a.ok", 'Nothing remembers the fact "orders"'],
    [{ all: "facts" }, "variables.all.orders.ok", 'Nothing remembers the fact "orders"'],
    [{ a: "result.ok" }, "variables.a", 'The variable "result" cannot be used here'],
    [{ a: "amount + 1" }, "variables.a", "can never be true or false"],
    [{ a: "1" }, "variables[args.name] == 1", "must be read by its name"],
    [{ a: "1" }, "has(variables.a)", "must be read by its name"],
    [{ "own-order": "true" }, "true", "Use letters, digits and _"],
    [{ holiday: "2027-12-25" }, "args.day != variables.holiday", "a subtraction, not a date"],
    [{ a: ["x"] }, "variables.a", "must be a string"],
    [{ pattern: "'('" }, "args.id.matches(variables.pattern)", "is not valid"],
  ])("%j with %s is one error", (variables, that, message) => {
    const problems = [expect.anything()];
    expect(() => createRequirePolicy(variables, that)).toThrow(message);
    expect(() => createRequirePolicy(variables, that)).toThrow(expect.objectContaining({ problems }));
  });

  test("an amount cannot reach itself, nor approvers within(), through a variable", () => {
    const variables = { double: "amount * 2", home: "within(args.path, '/home')" };
    expect(() => createPolicy({ pay: { amount: "variables.double" } }, { variables })).toThrow("from itself");
    const pay = { needs_approval: true, approvers: { that: "variables.home" } };
    expect(() => createPolicy({ pay }, { variables })).toThrow("within() cannot be used");
  });

  test("a number that may have a thousands separator is an error", () => {
    const text = "version: 1\nvariables: { cap: 1.500 }\nagents: { a: { declared_tools: {} } }";
    expect(() => parsePolicy(text)).toThrow("could mean 1.5 or 1500");
  });

  test("an error is reported at the variable's line", () => {
    const text = "version: 1\nvariables:\n  a: usr\nagents: { a: { declared_tools: {} } }";
    expect(() => parsePolicy(text, "p.yaml")).toThrow(/^p.yaml:3: Unknown variable "usr"/);
  });
});

describe("static analysis", () => {
  const variables = { options: "args.options", rate: "context.rates[args.currency]" };
  const tools = { pay: { require: [{ that: "!variables.options.force && variables.rate > 0" }] } };

  test("a rule reads what its variables read", () => {
    const reads = listReads(createPolicy(tools, { variables }).getPlan("clerk", "pay"));
    expect(reads.map(({ path }) => path.join("."))).toEqual([
      "args.options.force",
      "context.rates",
      "args.currency",
    ]);
  });

  test("arguments are checked against the tool's schema, and reported as read", () => {
    const { guard } = createFixture(tools, { policy: { variables }, enrich: { pay: () => ({}) } });
    const { readsArgument } = guard.describe({ name: "pay" });
    const paths = [["options", "force"], ["currency"], ["options", "depth"]];
    expect(paths.map(readsArgument)).toEqual([true, true, false]);
    const properties = { currency: {}, options: { properties: { forced: {} } } };
    expect(() => guard.describe({ name: "pay", schema: { properties } })).toThrow("args.options.force");
  });

  test("a rule that reads labels through a variable is undecided without state", () => {
    expect(evaluateRequirement({ clean: "size(labels) == 0" }, "variables.clean")).toBe("undecided");
  });

  test.each([
    [{ cap: 100, large: "amount > variables.cap" }, { max_amount: "variables.cap" }, /over 100/],
    [{ tag: "'untrusted'", large: "variables.tag in labels" }, {}, /the label "untrusted"/],
  ])("warnings see through %j", (definitions, rules, message) => {
    const policy = createPolicy(
      { pay: { ...rules, needs_approval: "variables.large" } },
      { variables: definitions, workflows: {} },
    );
    expect(findPolicyWarnings(policy)).toMatchObject([{ message: expect.stringMatching(message) }]);
  });
});
