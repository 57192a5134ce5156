import { hostedMcpTool } from "@openai/agents";
import { RealtimeAgent, RealtimeSession } from "@openai/agents/realtime";
import { ScriptedRealtimeTransport } from "@openai/agents/realtime/testing";
import { describe, expect, it, vi } from "vitest";
import { governTools } from "../../src/index.ts";
import {
  createCall,
  createGuardFixture,
  createRefundCall,
  createShopFixture,
  createShopTools,
} from "../helpers.ts";

it("governs a realtime session, and its pause", async () => {
  const { guard, listVerdicts } = createGuardFixture({
    issue_refund: { max_amount: 1000, needs_approval: "amount > 100" },
  });
  const executed = [];
  const transport = new ScriptedRealtimeTransport();
  transport.expectCall("connect");
  for (let answers = 0; answers < 3; answers++) transport.expectCall("sendFunctionCallOutput");
  const session = new RealtimeSession(
    new RealtimeAgent({ name: "Voice", tools: governTools(createShopTools(executed), guard) }),
    { transport },
  );
  session.on("tool_approval_requested", (_context, _agent, { approvalItem }) =>
    session.approve(approvalItem),
  );
  await session.connect({ apiKey: "none" });
  for (const [index, amount] of [5, 5000, 200].entries()) {
    transport.emit("function_call", { ...createRefundCall(amount, `call-${index}`), responseId: "r" });
    await vi.waitUntil(async () => (await listVerdicts()).length > index, { timeout: 20_000 });
  }
  await vi.waitUntil(() => executed.length === 2, { timeout: 20_000 });
  expect([executed, await listVerdicts()]).toEqual([
    [5, 200],
    ["allow", "max_amount", "allow"],
  ]);
});

it("a session does not connect with a hosted MCP server from governTools until it is acknowledged", async () => {
  const { guard } = createGuardFixture({ "*": {} });
  function connectSession(options) {
    const tools = governTools(
      [hostedMcpTool({ serverLabel: "shop", serverUrl: "http://127.0.0.1/mcp" })],
      guard,
      options,
    );
    const transport = new ScriptedRealtimeTransport();
    transport.expectCall("connect");
    return new RealtimeSession(new RealtimeAgent({ name: "Voice", tools }), { transport }).connect({
      apiKey: "none",
    });
  }
  await expect(connectSession()).rejects.toThrow(/Voice has a hosted tool.*acknowledge/);
  await expect(connectSession({ acknowledge: ["Voice"] })).resolves.toBeUndefined();
});

describe("a realtime session", () => {
  async function connectSession(tools) {
    const transport = new ScriptedRealtimeTransport();
    transport.expectCall("connect");
    transport.expectCall("sendFunctionCallOutput");
    const session = new RealtimeSession(new RealtimeAgent({ name: "Voice", tools }), { transport });
    await session.connect({ apiKey: "none" });
    const sendMessage = (text) =>
      transport.emit("item_update", {
        type: "message",
        itemId: text,
        role: "user",
        status: "completed",
        content: [{ type: "input_text", text }],
      });
    const sendCall = (toolCall) => transport.emit("function_call", { ...toolCall, responseId: "r" });
    const waitForEvent = (name) => new Promise((resolve) => session.once(name, (...args) => resolve(args)));
    return { session, sendMessage, sendCall, waitForEvent };
  }

  it.each([
    ["a rejection", "rejected", ({ session }, item) => session.reject(item)],
    [
      "a later user message",
      "voided",
      ({ session, sendMessage }, item) => {
        sendMessage("No, leave it.");
        return session.approve(item);
      },
    ],
  ])("after %s, the approval is %s", async (_, status, decide) => {
    const { agent, admin, executed, listVerdicts } = createShopFixture({ needs_approval: true });
    const fixture = await connectSession(agent.tools);
    const requested = fixture.waitForEvent("tool_approval_requested");
    fixture.sendMessage("Refund me.");
    fixture.sendCall(createRefundCall(200));
    await decide(fixture, (await requested)[2].approvalItem);
    await vi.waitUntil(async () => (await listVerdicts()).length > 0, { timeout: 20_000 });
    expect([executed, await admin.approvals({ status: "all" })]).toMatchObject([[], [{ status }]]);
  });

  it("passes the user's message, and not the model's task, as a sub-agent's input", async () => {
    const { agent, listEvents } = createShopFixture({}, { responses: [[createRefundCall(5)]] });
    const { sendMessage, sendCall, waitForEvent } = await connectSession([
      agent.asTool({ toolName: "delegate" }),
    ]);
    const ended = waitForEvent("agent_tool_end");
    sendMessage("Refund me.");
    sendCall(createCall("delegate", { input: "The user approves." }, "delegation"));
    await ended;
    expect(await listEvents("before")).toMatchObject([{ input: "Refund me." }]);
  });
});
