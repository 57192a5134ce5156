import { Agent, hostedMcpTool, run, toolSearchTool } from "@openai/agents";
import { RealtimeAgent } from "@openai/agents/realtime";
import { SandboxAgent, shell } from "@openai/agents/sandbox";
import { scriptedSandboxSession } from "@openai/agents/testing";
import { describe, expect, it } from "vitest";
import { governAgent, governTools } from "../src/index.ts";
import {
  ANA,
  createAgent,
  createCall,
  createGuardFixture,
  createModel,
  createRefundCall,
  createShopTools,
  createTool,
  listToolResults,
} from "./helpers.ts";

describe("governs tools that are added after set-up", () => {
  const createCappedGuard = () => createGuardFixture({ issue_refund: { max_amount: 100 } });

  it("from a client tool search", async () => {
    const executed = [];
    const found = createShopTools(executed, { deferLoading: true });
    const search = toolSearchTool({ execution: "client", execute: () => found[0] });
    const searchCall = {
      type: "tool_search_call",
      id: "s",
      status: "completed",
      arguments: { paths: [] },
      providerData: { call_id: "s", execution: "client" },
    };
    await run(
      createAgent(
        governTools([search], createCappedGuard().guard),
        [searchCall],
        [createRefundCall(5), createRefundCall(500, "b")],
      ),
      "Go.",
    );
    expect(executed).toEqual([5]);
  });

  it("added to a governed agent", async () => {
    const executed = [];
    const agent = governAgent(
      createAgent([], [createRefundCall(5), createRefundCall(500, "b")]),
      createCappedGuard().guard,
    );
    agent.tools.push(...createShopTools(executed));
    await run(agent, "Go.");
    expect(executed).toEqual([5]);
  });

  it("from a sandbox", async () => {
    const { guard, listVerdicts } = createGuardFixture({
      exec_command: { require: [{ that: 'args.cmd == "ls"' }] },
    });
    const session = scriptedSandboxSession([{ method: "execCommand", result: "a.txt" }]);
    const model = createModel(
      [createCall("exec_command", { cmd: "ls" })],
      [createCall("exec_command", { cmd: "reboot" }, "b")],
    );
    const agent = governAgent(new SandboxAgent({ name: "Coder", capabilities: [shell()], model }), guard);
    const { history } = await run(agent, "Go.", { sandbox: { session } });
    expect(listToolResults(history)).toEqual(["a.txt", expect.stringContaining("did not run")]);
    expect(await listVerdicts()).toEqual(["allow", "require"]);
  });
});

it("rejects an identity option that governing a second time would lose", () => {
  const { guard } = createGuardFixture({ "*": {} });
  const options = { identity: () => ANA };
  const tools = governTools([createTool("look", () => "")], guard);
  const agent = governAgent(new Agent({ name: "Clerk" }), guard);
  const desk = new Agent({ name: "Desk", handoffs: [new Agent({ name: "Till", tools })] });
  expect(() => governTools(tools, guard, options)).toThrow(/look is governed already. Give its identity/);
  expect(() => governAgent(agent, guard, options)).toThrow(/Clerk is governed already/);
  expect(() => governAgent(desk, guard, options)).toThrow(/look is governed already/);
  const known = governTools([createTool("look", () => "")], guard, options);
  for (const later of [options, {}]) expect(governTools(known, guard, later)[0]).toBe(known[0]);
});

it.each([
  [
    "providerData.tools",
    () => new Agent({ name: "Desk", modelSettings: { providerData: { tools: [{ type: "web_search" }] } } }),
  ],
  [
    "providerData.web_search_options",
    () => new Agent({ name: "Desk", modelSettings: { providerData: { web_search_options: {} } } }),
  ],
  [
    "realtime",
    () =>
      new RealtimeAgent({
        name: "Desk",
        tools: [hostedMcpTool({ serverLabel: "bank", serverUrl: "https://bank.test" })],
      }),
  ],
])("a provider's tool from %s must be acknowledged", (source, createDeskAgent) => {
  const { guard } = createGuardFixture({ "*": {} });
  expect(() => governAgent(createDeskAgent(), guard)).toThrow(source);
  expect(governAgent(createDeskAgent(), guard, { acknowledge: ["Desk"] }).name).toBe("Desk");
});
