import { AIMessage, ToolMessage } from "@langchain/core/messages";
import { RunnableLambda } from "@langchain/core/runnables";
import { StructuredTool, tool } from "@langchain/core/tools";
import { describe, expect, it } from "vitest";
import * as z from "zod";
import * as z3 from "zod/v3";
import { BlockedError, currentIdempotencyKey, governTools, SetupError } from "../../src/index.ts";
import {
  AGENTS,
  createCall,
  createConversation,
  createShop,
  createTestGuard,
  getResultTexts,
  getToolMessages,
  issueRefund,
} from "../helpers.ts";

const CAPPED = { issue_refund: { max_amount: 1000 } };

function governTool(original, rules, hooks?) {
  const { guard, admin } = createTestGuard({ [original.name]: rules }, hooks);
  return { admin, guard, governedTool: governTools([original], guard)[0] };
}

describe("arguments", () => {
  it.each([
    ["4", z],
    ["3", z3],
  ])("zod %s parses once, and the policy sees the handler's arguments", async (_, zod) => {
    const schema = zod.object({ amount: zod.coerce.number().transform((dollars) => dollars * 100) });
    const { governedTool, admin } = governTool(
      tool((args) => args, { name: "pay", schema }),
      { max_amount: 1000 },
    );
    expect((await governedTool.invoke(createCall("pay", { amount: "5", extra: 1 }))).text).toBe(
      '{"amount":500}',
    );
    expect((await governedTool.invoke(createCall("pay", { amount: "1e6" }))).status).toBe("error");
    expect(await admin.events({ type: "before" })).toMatchObject([
      { args: { amount: 500 } },
      { rule: "max_amount" },
    ]);
  });

  it("blocks arguments that contain another call", async () => {
    const executed = [];
    const read = tool(({ path }) => executed.push(path), {
      name: "read",
      schema: z.object({ path: z.string() }),
    });
    const { governedTool, admin } = governTool(read, {});
    const inner = { path: "safe", type: "tool_call", id: "inner", args: { path: "other" } };
    expect(await governedTool.invoke(createCall("read", inner, "outer"))).toMatchObject({
      status: "error",
      tool_call_id: "outer",
    });
    expect(executed).toEqual([]);
    expect(await admin.events()).toMatchObject([{ rule: "invalid_call" }]);
  });

  it("checks a reviewer's edit against a JSON schema", async () => {
    const schema = { type: "object", properties: { note: { type: "string" } }, required: ["note"] };
    const approver = ({ args }) => ({
      approved: true,
      by: "dana",
      args: { note: args.note === "a" ? "b" : 7 },
    });
    const { governedTool } = governTool(
      tool(({ note }) => note, { name: "post", schema }),
      { needs_approval: true },
      { approver },
    );
    expect((await governedTool.invoke(createCall("post", { note: "a" }))).text).toMatch(/^b\n/);
    expect((await governedTool.invoke(createCall("post", { note: "c" }))).text).toContain("did not run");
  });

  it.each([
    ["a transform adds", z.object({ cents: z.number() }).transform(({ cents }) => ({ amount: cents / 100 }))],
    ["a loose object accepts", z.looseObject({})],
  ])("lets a rule name an argument that %s", (_, schema) => {
    expect(() =>
      governTool(
        tool(() => "", { name: "pay", schema }),
        { max_amount: 1 },
      ),
    ).not.toThrow();
  });
});

it("detects a misspelled argument next to one that JSON Schema cannot describe", () => {
  const book = tool(() => "", { name: "book", schema: z.object({ seats: z.number(), at: z.coerce.date() }) });
  expect(() => governTool(book, { require: [{ that: "args.saets < 3" }] })).toThrow(/args\.saets/);
});

describe("kinds of tool", () => {
  it.each([undefined, Promise.resolve([]), [undefined]])("rejects %o as an array of tools", (tools) => {
    expect(() => governTools(tools, createTestGuard({}).guard)).toThrow(/must be a list of tools/);
  });

  it("governs every entry point of a tool, and leaves the original unchanged", async () => {
    const { tools, executed } = createShop();
    const { governedTool } = governTool(tools[0], CAPPED.issue_refund);
    const over = { amount: 5000 };
    await expect(governedTool.invoke(over)).rejects.toThrow(BlockedError);
    await expect(governedTool.call(over)).rejects.toThrow(BlockedError);
    await expect(governedTool.func(over)).rejects.toThrow(BlockedError);
    await expect(governedTool.batch([over])).rejects.toThrow(BlockedError);
    await expect(governedTool.stream(over)).rejects.toThrow(BlockedError);
    await expect(governedTool.withConfig({ tags: ["x"] }).invoke(over)).rejects.toThrow(BlockedError);
    expect(executed).toEqual([]);
    expect(await governedTool.invoke({ amount: 5 })).toBe("refund 5 done");
    expect(await tools[0].invoke(over)).toBe("refund 5000 done");
  });

  it("governs a runnable converted to a tool, and parses once", async () => {
    const schema = z.object({ amount: z.number().transform((dollars) => dollars * 100) });
    const original = RunnableLambda.from(({ amount }) => `paid ${amount}`).asTool({ name: "pay", schema });
    const { governedTool } = governTool(original, { max_amount: 1000 });
    expect((await governedTool.invoke(createCall("pay", { amount: 5 }))).text).toBe("paid 500");
    expect((await governedTool.invoke(createCall("pay", { amount: 50 }))).text).toContain("did not run");
    await expect(governedTool.batch([{ amount: 50 }])).rejects.toThrow(BlockedError);
    await expect(governedTool.stream({ amount: 50 })).rejects.toThrow(BlockedError);
  });

  class Vault extends StructuredTool {
    readonly #schema = z.object({});
    readonly #secret = "open sesame";
    name = "vault";
    description = "";
    get schema() {
      return this.#schema;
    }
    async _call() {
      return this.#secret;
    }
  }

  it("runs a tool with private fields", async () => {
    expect((await governTool(new Vault(), {}).governedTool.invoke(createCall("vault"))).text).toBe(
      "open sesame",
    );
  });

  it.each(["invoke", "call"])("rejects at set-up a tool that overrides %s", (method) => {
    class OverridingTool extends Vault {
      async [method]() {}
    }
    expect(() => governTool(new OverridingTool(), {})).toThrow(SetupError);
    expect(() => governTool(Object.assign(new Vault(), { [method]() {} }), {})).toThrow(SetupError);
  });

  it("rejects at set-up a provider's tool, and a needsApproval that would have no effect", () => {
    expect(() => governTool({ type: "web_search", name: "web_search" }, {})).toThrow(/cannot be checked/);
    const { guard, governedTool } = governTool(new Vault(), {});
    expect(() => governTools([new Vault()], guard, { needsApproval: { valt: true } })).toThrow(/valt/);
    expect(() => governTools([governedTool], guard, { needsApproval: { vault: true } })).toThrow(
      /governed already/,
    );
  });

  it("evaluates a string tool on args.input", async () => {
    const { governedTool } = governTool(
      tool((text) => `said ${text}`, { name: "say" }),
      { require: [{ that: 'args.input != "no"' }] },
    );
    expect(await governedTool.invoke("hello")).toBe("said hello");
    expect((await governedTool.invoke(createCall("say", { input: "no" }))).status).toBe("error");
  });

  it("returns an error and no artifact for a blocked artifact tool", async () => {
    const fields = {
      name: "pay",
      schema: z.object({ amount: z.number() }),
      responseFormat: "content_and_artifact",
    };
    const { governedTool } = governTool(
      tool(() => ["paid", { receipt: 1 }], fields),
      { max_amount: 10 },
    );
    expect(await governedTool.invoke(createCall("pay", { amount: 1 }))).toMatchObject({
      content: "paid",
      artifact: { receipt: 1 },
    });
    const refusal = await governedTool.invoke(createCall("pay", { amount: 11 }, "c"));
    expect(refusal).toMatchObject({ status: "error", name: "pay", tool_call_id: "c", artifact: undefined });
  });

  it("counts an error status or failed_if as a failure", async () => {
    const failing = () => new ToolMessage({ status: "error", content: "declined", tool_call_id: "c" });
    const marked = governTool(tool(failing, { name: "pay", schema: z.object({}) }), {});
    const evaluated = governTool(
      tool(() => ({ ok: false }), { name: "pay", schema: z.object({}) }),
      { failed_if: "!result.ok" },
    );
    for (const { governedTool, admin } of [marked, evaluated]) {
      expect((await governedTool.invoke(createCall("pay", {}, "c"))).status).toBe("error");
      expect(await admin.events({ type: "after" })).toMatchObject([{ outcome: "failed" }]);
    }
  });

  it("requires both guards to allow a call when a tool has two", async () => {
    const { governedTool } = governTool(createShop().tools[0], { require: [{ that: "amount != 1" }] });
    const { governedTool: twice } = governTool(governedTool, { require: [{ that: "amount != 2" }] });
    const answers = await twice.batch([issueRefund(1), issueRefund(2), issueRefund(3)]);
    expect(answers.map(({ status }) => status)).toEqual(["error", "error", "success"]);
  });
});

describe.each(Object.entries(AGENTS))("%s", (_, build) => {
  it("passes each handler its own idempotency key, and the framework's runtime", async () => {
    const handler = (_, { state, toolCall, context }) => [
      currentIdempotencyKey(),
      state.messages.length,
      toolCall.id,
      context.user,
    ];
    const tools = [tool(handler, { name: "pay", schema: z.object({}) })];
    const { sendMessage } = createConversation(
      build,
      [[createCall("pay", {}, "a"), createCall("pay", {}, "b")]],
      {
        tools,
        ...createTestGuard({ pay: {} }),
      },
    );
    const [first, second] = getResultTexts(await sendMessage()).map((text) => JSON.parse(text));
    expect(first).toEqual([expect.any(String), 2, "a", "ana"]);
    expect(second[0]).not.toBe(first[0]);
  });

  it("prefers the identity option to the defaults", async () => {
    const { guard, admin } = createTestGuard(CAPPED);
    const options = {
      identity: ({ context }) => ({ context: { buyer: context.user }, user: undefined, channel: "web" }),
    };
    await createConversation(build, [[issueRefund(5)]], { ...createShop(), guard, options }).sendMessage();
    expect((await admin.events())[0]).toMatchObject({
      user: "ana",
      channel: "web",
      context: { buyer: "ana" },
    });
  });

  it("starts a turn at each message of a thread", async () => {
    const { executed, tools } = createShop();
    const { guard } = createTestGuard(CAPPED, { agent: { loops: { calls_per_turn: 1 } } });
    const { sendMessage } = createConversation(
      build,
      [[issueRefund(5)], new AIMessage("Done."), [issueRefund(6)]],
      { tools, guard },
    );
    await sendMessage();
    expect(getToolMessages(await sendMessage())).toHaveLength(2);
    expect(executed).toEqual(["refund 5", "refund 6"]);
  });
});

it("keeps the first options of a tool that is governed twice, and rejects a later identity", async () => {
  const { guard, admin } = createTestGuard({ issue_refund: {}, send_email: {} });
  const options = { identity: () => ({ user: "lee" }), needsApproval: { issue_refund: true } };
  const tools = governTools(governTools(createShop().tools, guard, options), guard, options);
  await createConversation(AGENTS.governToolNode, [[issueRefund(5)]], { tools, guard }).sendMessage();
  expect(await admin.approvals()).toMatchObject([{ tool: "issue_refund", user: "lee" }]);
  expect(() => governTools(tools, guard, { identity: () => ({}) })).toThrow(/Give its identity/);
});
