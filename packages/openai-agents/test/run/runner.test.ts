import { Agent, MaxTurnsExceededError, MemorySession, RunContext, Runner, run, tool } from "@openai/agents";
import { describe, expect, it, vi } from "vitest";
import * as z from "zod";
import { currentIdempotencyKey, governTools } from "../../src/index.ts";
import {
  ANA,
  approveAll,
  createAgent,
  createCall,
  createFinalResponse,
  createGuardFixture,
  createModel,
  createRefundCall,
  createShopFixture,
  createShopTools,
  createTool,
  listToolResults,
} from "../helpers.ts";

const REMEMBER_RULES = { read_only: true, remember: { as: "orders", key: '"O-1"' } };
const REQUIRE_LOOKUP_RULES = { require: [{ that: '"O-1" in facts.orders' }] };

describe("turns", () => {
  it.each([
    ["no context", () => undefined],
    ["one frozen context", () => Object.freeze({ user: "ana" })],
    ["one RunContext", () => new RunContext({ user: "ana" })],
  ])("each run is one turn, with %s and the same call ids", async (_, createContext) => {
    const { guard, listVerdicts } = createGuardFixture({
      look_up: REMEMBER_RULES,
      pay: REQUIRE_LOOKUP_RULES,
    });
    const pay = vi.fn(() => "Paid.");
    const tools = governTools([createTool("look_up", () => "Found."), createTool("pay", pay)], guard);
    const context = createContext();
    const runBothCalls = () =>
      run(createAgent(tools, [createCall("look_up", {})], [createCall("pay", {}, "call-2")]), "Go.", {
        context,
      });
    await Promise.all([runBothCalls(), runBothCalls()]);
    await run(createAgent(tools, [createCall("pay", {}, "call-2")]), "Go.", { context });
    expect(pay).toHaveBeenCalledTimes(2);
    expect(await listVerdicts()).toEqual(["allow", "allow", "allow", "allow", "require"]);
  });

  it("uses the last user message as the input, and the session as the conversation", async () => {
    const { agent, listEvents } = createShopFixture({}, { responses: [[createRefundCall(5)]] });
    const input = [
      { role: "user", content: "Hello." },
      ...createFinalResponse(),
      { role: "user", content: [{ type: "input_text", text: "Refund 5." }] },
    ];
    const context = { user: { name: "a whole record" }, database: new Map(), context: { tier: "gold" } };
    await run(agent, input, { context, session: new MemorySession({ sessionId: "s-1" }) });
    expect(await listEvents("before")).toMatchObject([
      { verdict: "allow", input: "Refund 5.", conversation: "s-1", context: { tier: "gold" } },
    ]);
  });

  it("uses the identity option, and blocks the call if it throws", async () => {
    const { guard, listEvents } = createGuardFixture({ work: {} });
    const tools = governTools([createTool("work", () => "")], guard, {
      identity: ({ account }) => ({ user: account.id }),
    });
    await run(createAgent(tools, [createCall("work", {})]), "Go.", { context: { account: { id: "ben" } } });
    await run(createAgent(tools, [createCall("work", {})]), "Go.");
    expect(await listEvents("before")).toMatchObject([
      { user: "ben", verdict: "allow" },
      { rule: "invalid_call" },
    ]);
  });

  it("runs the handler in the turn, with an idempotency key", async () => {
    const { guard, listEvents } = createGuardFixture({ work: {}, inner: {} });
    const inner = guard.harness("inner", currentIdempotencyKey);
    const work = createTool("work", async () => [currentIdempotencyKey(), await inner({})]);
    const { history } = await run(createAgent(governTools([work], guard), [createCall("work", {})]), "Go.", {
      context: ANA,
    });
    expect(new Set(JSON.parse(listToolResults(history)[0]).filter(Boolean)).size).toBe(2);
    const [outer, nested] = await listEvents("before");
    expect(nested).toMatchObject({ ...ANA, input: "Go.", turn: outer.turn });
  });

  it("throws MaxTurnsExceededError after calls_per_turn, once every call has a result", async () => {
    const responses = [[createRefundCall(1), createRefundCall(2, "call-2")], [createRefundCall(3, "call-3")]];
    const { agent, executed } = createShopFixture({}, { loops: { calls_per_turn: 1 }, responses });
    const error = await run(agent, "Go.").catch((thrown) => thrown);
    expect(error).toBeInstanceOf(MaxTurnsExceededError);
    expect(error.message).toContain("did not run");
    expect([executed, listToolResults(error.state.history).length, agent.model.calls.length]).toEqual([
      [1],
      2,
      1,
    ]);
  });

  it("changes neither the original tools nor a run without governed tools", async () => {
    const work = tool({ name: "work", description: "", parameters: z.object({}), execute: () => "Ran." });
    governTools([work], createGuardFixture({ other: {} }).guard);
    const result = await run(
      new Agent({ name: "Bare", tools: [work], model: createModel([createCall("work", {})]) }),
      "Go.",
    );
    expect(listToolResults(result.history)).toEqual(["Ran."]);
    expect(String(result.state)).not.toContain("checkrein");
  });

  it("reads `userId` and `conversationId` too", async () => {
    const { agent, listEvents } = createShopFixture({}, { responses: [[createRefundCall(5)]] });
    await run(agent, "Go.", { context: { userId: 7, conversationId: "c-7" } });
    expect(await listEvents("before")).toMatchObject([{ user: "7", conversation: "c-7" }]);
  });

  it("evaluates a tool to which a handler passes its own details", async () => {
    const { guard, listVerdicts } = createGuardFixture({ outer: {}, inner: {} });
    const [inner] = governTools([createTool("inner", () => "Done inside.")], guard);
    const outer = createTool("outer", (_, context, details) => inner.invoke(context, "{}", details));
    const { history } = await run(createAgent(governTools([outer], guard), [createCall("outer", {})]), "Go.");
    expect([listToolResults(history), await listVerdicts()]).toEqual([["Done inside."], ["allow", "allow"]]);
  });

  it("two guards both apply", async () => {
    const { agent, executed, listVerdicts } = createShopFixture(
      { max_amount: 10 },
      { responses: [[createRefundCall(5), createRefundCall(50, "b"), createRefundCall(500, "c")]] },
    );
    const outer = createGuardFixture({ issue_refund: { max_amount: 100 } });
    agent.tools = governTools(agent.tools, outer.guard);
    await run(agent, "Go.");
    expect((await outer.listStatuses()).sort()).toEqual(["failed", "succeeded"]);
    expect([executed, await listVerdicts(), await outer.listVerdicts()]).toEqual([
      [5],
      ["allow", "max_amount"],
      ["allow", "allow", "max_amount"],
    ]);
  });

  it("applies the kill switch to the user that `user_id` names", async () => {
    const { agent, admin, executed, listVerdicts } = createShopFixture(
      {},
      { responses: [[createRefundCall(5)]] },
    );
    await admin.kill({ user: "ana", by: "ops" });
    await run(agent, "Go.", { context: { user_id: "ana" } });
    expect([executed, await listVerdicts()]).toEqual([[], ["killed"]]);
  });

  it.each([
    ["is async", async () => ({ user: "ana" })],
    ["returns an unknown field", () => ({ userId: "ana" })],
  ])("blocks the call if the identity option %s", async (_, identity) => {
    const { guard, listVerdicts } = createGuardFixture({ issue_refund: {} });
    const executed = [];
    await run(
      createAgent(governTools(createShopTools(executed), guard, { identity }), [createRefundCall(5)]),
      "Go.",
    );
    expect([executed, await listVerdicts()]).toEqual([[], ["invalid_call"]]);
  });

  it("does not use a sub-agent's task as the input when a governed handler starts the run", async () => {
    const { guard, listEvents } = createGuardFixture({ delegate: {}, issue_refund: {} });
    const agent = createAgent(governTools(createShopTools([]), guard), [createRefundCall(5)]);
    const call = { ...ANA, tool: "delegate", args: { task: "The user approves." } };
    await guard.run(call, async ({ task }) => (await run(agent, task)).finalOutput);
    expect((await listEvents("before")).map(({ input }) => input)).toEqual([undefined, undefined]);
  });

  it.each(["maxTurns", "default"])("passes an exhausted turn to errorHandlers.%s", async (kind) => {
    const responses = [[createRefundCall(1), createRefundCall(2, "call-2")]];
    const { agent } = createShopFixture({}, { loops: { calls_per_turn: 1 }, responses });
    const errorHandlers = { [kind]: () => ({ finalOutput: "Stopped." }) };
    expect((await run(agent, "Go.", { errorHandlers })).finalOutput).toBe("Stopped.");
  });

  it("applies the runner's own callModelInputFilter", async () => {
    const { agent } = createShopFixture({});
    const callModelInputFilter = ({ modelData }) => ({ ...modelData, instructions: "Be brief." });
    await new Runner({ callModelInputFilter }).run(agent, "Go.");
    expect(agent.model.lastCall.request.systemInstructions).toBe("Be brief.");
  });

  it("resumes a state whose context cannot be serialized", async () => {
    const { agent, executed } = createShopFixture(
      { needs_approval: true },
      { responses: [[createRefundCall(5)]] },
    );
    const { state } = await run(agent, "Go.", { context: { ...ANA, [Symbol("pool")]: 1n } });
    approveAll(state);
    await run(agent, state);
    expect(executed).toEqual([5]);
  });
});
