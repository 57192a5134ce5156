import { describe, expect, it } from "vitest";
import { createCall, createFixture, createRequest, getText, waitUntil } from "../helpers.ts";

it.each([
  [{ type: "number", multipleOf: 0.01 }, 19.99, 19.995],
  [{ type: "integer", maximum: 2n ** 63n - 1n, default: 2n ** 63n - 1n }, 5, "5"],
  [{ type: "string", oneOf: [{ format: "date" }, { pattern: "^now$" }] }, "now", 5],
  [{ type: "string", not: { pattern: "^/" } }, "notes", 5],
])("a schema rejects only what its server would: %o", async (value, valid, invalid) => {
  const tools = [{ name: "read", inputSchema: { properties: { value } } }];
  const { sendFromClient, serverInbox } = createFixture(undefined, { tools });
  await sendFromClient([
    createCall(1, "read", { value: invalid }),
    createCall(2, "read", { value: valid }),
    createCall(3, "read"),
  ]);
  expect(serverInbox.map(({ params }) => params.arguments)).toEqual([{ value: valid }, {}]);
});

describe("a default", () => {
  const properties = { amount: { type: "number", default: 99 }, memo: { minLength: 1, default: "" } };
  const tools = [{ name: "pay", inputSchema: { properties } }];

  it("is evaluated where a client in the same process passes undefined, and not sent if it is invalid", async () => {
    const { sendFromClient, serverInbox } = createFixture({ pay: { max_amount: 100 } }, { tools });
    await sendFromClient(createCall(1, "pay", { amount: undefined }));
    expect(serverInbox[0].params.arguments).toEqual({ amount: 99 });
  });

  it("cannot be brought back by a reviewer's edit", async () => {
    const pay = { needs_approval: true, require: [{ that: "!has(args.amount) || args.amount < 10" }] };
    const approver = () => ({ approved: true, by: "dana", args: { memo: "rent" } });
    const { sendFromClient, serverInbox, clientInbox } = createFixture(
      { pay },
      { tools, hooks: { approver } },
    );
    await sendFromClient(createCall(1, "pay", { amount: 1 }));
    expect(getText((await waitUntil(() => clientInbox[0])).result)).toContain("has a default");
    expect(serverInbox).toEqual([]);
  });
});

describe("the forwarded arguments", () => {
  const archived = { type: "boolean", default: true };
  const Line = {
    type: "object",
    properties: { count: { type: "integer", default: 1 }, note: { type: "string", default: null }, archived },
  };
  const createVariant = (kind, force) => ({
    properties: { kind: { const: kind }, force: { default: force } },
  });
  const inputSchema = {
    $defs: { Line, Region: { type: "string", default: "eu" } },
    properties: {
      text: { type: "string" },
      archived,
      amount: { type: "integer", default: 5 },
      account: { type: "integer", default: 2n ** 63n - 1n },
      region: { $ref: "#/$defs/Region" },
      lines: { anyOf: [{ type: "array", items: { $ref: "#/$defs/Line" } }, { type: "null" }] },
      action: { oneOf: [createVariant("copy", false), createVariant("move", true)] },
      options: { default: {}, properties: { depth: { default: 2 }, archived } },
    },
  };
  const requireThat = (that) => ({ require: [{ that }] });

  async function forwardArguments(rules, args, { mode = "block", schema = inputSchema } = {}) {
    const options = { tools: [{ name: "edit", inputSchema: schema }], hooks: { policy: { mode } } };
    const { sendFromClient, serverInbox } = createFixture({ edit: rules }, options);
    await sendFromClient(createRequest(1, "tools/call", { name: "edit", arguments: args }));
    return serverInbox.map(({ params }) => params.arguments);
  }

  it.each(["block", "warn", "off"])("gain no default that no rule reads, in %s mode", async (mode) => {
    const args = { text: "Hello", lines: [{}] };
    expect(await forwardArguments(requireThat('args.text != ""'), args, { mode })).toEqual([args]);
    expect(await forwardArguments({}, undefined, { mode })).toEqual([undefined]);
  });

  it("gain no default in off mode, where no rule runs", async () => {
    expect(await forwardArguments({ max_amount: 9 }, {}, { mode: "off" })).toEqual([{}]);
  });

  it.each([
    [{ max_amount: 9 }, undefined, { amount: 5 }],
    [requireThat('args.region == "eu"'), {}, { region: "eu" }],
    [requireThat("has(args.account)"), {}, { account: 2n ** 63n - 1n }],
    [requireThat("args.options.depth < 3"), {}, { options: { depth: 2 } }],
    [
      requireThat("!args.action.force"),
      { action: { kind: "copy" } },
      { action: { kind: "copy", force: false } },
    ],
    [
      requireThat("args.lines.all(line, line.count < 3 && !has(line.note))"),
      { lines: [{}, { count: 2 }] },
      { lines: [{ count: 1 }, { count: 2 }] },
    ],
  ])("gain exactly the defaults that %j reads", async (rules, args, expected) => {
    expect(await forwardArguments(rules, args)).toEqual([expected]);
  });

  it.each([
    ["!has(args.archived) || !args.archived", {}],
    ["!has(args.action.force) || !args.action.force", { action: { kind: "move" } }],
    ["args.lines.all(line, line.all(key, line[key] != true))", { lines: [{}] }],
  ])("are blocked if a default violates %s", async (that, args) => {
    expect(await forwardArguments(requireThat(that), args)).toEqual([]);
  });

  it("gain a recursive default once", async () => {
    const schema = { properties: { next: { $ref: "#", default: {} } } };
    expect(await forwardArguments(requireThat("args != context"), {}, { schema })).toEqual([{ next: {} }]);
  });

  it("are a reviewer's edit as written, if it omits only defaults that no rule reads", async () => {
    const approver = () => ({ approved: true, by: "dana", args: { text: "Edited" } });
    const options = { tools: [{ name: "edit", inputSchema }], hooks: { approver } };
    const { sendFromClient, serverInbox } = createFixture({ edit: { needs_approval: true } }, options);
    await sendFromClient(createCall(1, "edit", { text: "Hello" }));
    expect((await waitUntil(() => serverInbox[0])).params.arguments).toEqual({ text: "Edited" });
  });
});
