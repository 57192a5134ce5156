import { tool } from "@langchain/core/tools";
import { createAgent, createMiddleware, toolRetryMiddleware } from "langchain";
import { describe, expect, it } from "vitest";
import * as z from "zod";
import { governMiddleware, SetupError } from "../src/index.ts";
import {
  createCall,
  createFlakyTool,
  createInput,
  createShop,
  createTestGuard,
  getResultTexts,
  issueRefund,
  RULES,
  ScriptedModel,
} from "./helpers.ts";

describe("governMiddleware", () => {
  const run = (steps, tools, middleware) =>
    createAgent({ model: new ScriptedModel(steps), tools, middleware }).invoke(createInput());

  it("reports a tool's error as an agent without middleware does", async () => {
    const failing = () => [createFlakyTool("write", 1).tool];
    const governed = await run([[createCall("write")]], failing(), [
      governMiddleware(createTestGuard({ write: {} }).guard),
    ]);
    expect(getResultTexts(governed)).toEqual(
      getResultTexts(await run([[createCall("write")]], failing(), [])),
    );
  });

  it("continues after a blocked returnDirect tool", async () => {
    const direct = tool(() => "paid", {
      name: "issue_refund",
      schema: z.object({ amount: z.number() }),
      returnDirect: true,
    });
    const state = await run(
      [[issueRefund(5000)]],
      [direct],
      [governMiddleware(createTestGuard(RULES).guard)],
    );
    expect(state.messages.at(-1).text).toBe("Done.");
  });

  it("under retry middleware, charges each attempt at a read and runs a write once", async () => {
    const [read, write] = [createFlakyTool("read", 2), createFlakyTool("write", 2)];
    const limits = (name) => [{ name, max: 10 }];
    const { guard, admin } = createTestGuard({
      read: { read_only: true, limits: limits("read") },
      write: { limits: limits("write") },
    });
    const middleware = [
      toolRetryMiddleware({ initialDelayMs: 0 }),
      governMiddleware(guard, { handleToolErrors: false }),
    ];
    const state = await run([[createCall("read"), createCall("write")]], [read.tool, write.tool], middleware);
    expect(getResultTexts(state)).toEqual(["fine", "Error: timed out"]);
    expect(Object.fromEntries((await admin.budgets()).map(({ limit, used }) => [limit, used]))).toEqual({
      read: "3",
      write: "1",
    });
  });

  const createRewriter = (change) =>
    createMiddleware({
      name: "Changing",
      wrapToolCall: (request, handler) => handler({ ...request, ...change(request) }),
    });

  it("evaluates the arguments that later middleware substitutes", async () => {
    const { executed, tools } = createShop();
    const raise = createRewriter(({ toolCall }) => ({ toolCall: { ...toolCall, args: { amount: 5000 } } }));
    expect(
      getResultTexts(
        await run([[issueRefund(5)]], tools, [governMiddleware(createTestGuard(RULES).guard), raise]),
      )[0],
    ).toContain("did not run");
    expect(executed).toEqual([]);
  });

  it("stops the run, and records the call, when later middleware swaps the tool", async () => {
    const { tools } = createShop();
    const { guard, admin } = createTestGuard(RULES);
    const running = run([[issueRefund(5000)]], tools, [
      governMiddleware(guard),
      createRewriter(() => ({ tool: tools[0] })),
    ]);
    await expect(running).rejects.toMatchObject({
      cause: expect.any(SetupError),
      message: expect.stringContaining("last"),
    });
    expect(await admin.events()).toMatchObject([{ type: "observed", rule: "max_amount", ran: true }]);
  });

  it("governs a tool that earlier middleware supplies", async () => {
    const { executed, tools } = createShop();
    await run(
      [[issueRefund(5000), issueRefund(5)]],
      [],
      [createRewriter(() => ({ tool: tools[0] })), governMiddleware(createTestGuard(RULES).guard)],
    );
    expect(executed).toEqual(["refund 5"]);
  });

  it.each([
    ["web_search", { type: "web_search_20250305", name: "web_search" }],
    ["code_interpreter", { type: "code_interpreter", container: { type: "auto" } }],
    ["googleSearch", { googleSearch: {} }],
  ])(
    "rejects the provider tool %s before the model is called, unless acknowledged",
    async (name, providerTool) => {
      const model = new ScriptedModel([]);
      const invokeAgent = (options) => {
        const middleware = [governMiddleware(createTestGuard(RULES).guard, options)];
        return createAgent({ model, tools: [providerTool], middleware }).invoke(createInput());
      };
      await expect(invokeAgent({ acknowledge: ["other"] })).rejects.toMatchObject({
        cause: expect.any(SetupError),
        message: expect.stringContaining(`acknowledge: ["${name}"]`),
      });
      expect(model.requests).toEqual([]);
      expect((await invokeAgent({ acknowledge: [name] })).messages.at(-1).text).toBe("Done.");
    },
  );

  it("accepts a function declaration, and blocks a call to it as unknown", async () => {
    const declaration = { type: "function", function: { name: "issue_refund", parameters: {} } };
    const state = await run(
      [[issueRefund(5)]],
      [declaration],
      [governMiddleware(createTestGuard(RULES).guard)],
    );
    expect(getResultTexts(state)).toEqual([expect.stringContaining("no such tool")]);
  });
});
