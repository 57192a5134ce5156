import { Agent, fileSearchTool, hostedMcpTool, run, shellTool, webSearchTool } from "@openai/agents";
import { describe, expect, it } from "vitest";
import { governAgent, governTools, SetupError } from "../../src/index.ts";
import {
  ANA,
  CARD,
  createAgent,
  createCall,
  createFinalResponse,
  createGuardFixture,
  createShopTools,
  getLastRequest,
} from "../helpers.ts";

describe("tools at the provider", () => {
  const createHostedCall = (name, id, data) => ({
    type: "hosted_tool_call",
    name,
    id,
    status: "completed",
    providerData: { type: name, id, ...data },
  });
  const createApprovalRequest = (name, amount) =>
    createHostedCall("mcp_approval_request", `${name}-${amount}`, {
      server_label: "bank",
      name,
      arguments: JSON.stringify({ amount }),
    });
  const createBankServer = (overrides) =>
    hostedMcpTool({ serverLabel: "bank", serverUrl: "https://bank.test", ...overrides });
  const listApprovalResponses = ({ history }) =>
    history.flatMap(({ name, providerData }) =>
      name === "mcp_approval_response" ? providerData.approve : [],
    );

  it("hosted MCP requests approval for each call, and the policy answers", async () => {
    const { guard, admin } = createGuardFixture({
      pay: { max_amount: 100 },
      statement: { redact: ["email"] },
    });
    const agent = createAgent(governTools([createBankServer()], guard), [
      createApprovalRequest("pay", 5),
      createApprovalRequest("pay", 500),
      createApprovalRequest("statement", 0),
    ]);
    expect(listApprovalResponses(await run(agent, "Go."))).toEqual([true, false, false]);
    expect(agent.model.firstCall.request.tools[0].providerData.require_approval).toBe("always");
    expect(await admin.events()).toMatchObject([
      { resultUnseen: true },
      { rule: "max_amount" },
      { rule: "invalid_call" },
    ]);
  });

  it.each(["block", "warn", "off"])(
    "hosted MCP keeps its own approval requirement in %s mode",
    async (mode) => {
      const { guard } = createGuardFixture({ pay: {} }, { mode });
      const onApproval = async (_context, { rawItem }) => ({ approve: rawItem.id === "pay-1" });
      const createRequest = (overrides) =>
        run(
          createAgent(governTools([createBankServer({ requireApproval: "always", ...overrides })], guard), [
            createApprovalRequest("pay", 1),
            createApprovalRequest("pay", 2),
          ]),
          "Go.",
        );
      expect(listApprovalResponses(await createRequest({ onApproval }))).toEqual([true, false]);
      expect(listApprovalResponses(await createRequest())).toEqual([false, false]);
    },
  );

  it.each([
    webSearchTool(),
    shellTool({ environment: { type: "container_auto" } }),
    { type: "hosted_tool", name: "brand_new" },
    { type: "teleporter", name: "beam" },
  ])("$name is an error at set-up", (each) => {
    const { guard } = createGuardFixture({ "*": {} });
    expect(() => governTools([each], guard)).toThrow(SetupError);
    expect(() => governAgent(createAgent([each]), guard)).toThrow(SetupError);
  });

  it("a stored prompt that may bring tools is an error at set-up", () => {
    const agent = new Agent({ name: "Stored", prompt: { promptId: "p-1" } });
    expect(() => governAgent(agent, createGuardFixture({ "*": {} }).guard)).toThrow(/stored prompt/);
  });

  it("once acknowledged, results are observed once and kept out of later requests", async () => {
    const rules = {
      file_search: { require: [{ that: '!("payroll" in args.queries)' }], redact: ["card_number"] },
      send_email: {},
    };
    const { guard, listEvents } = createGuardFixture(rules);
    const search = (query, text) =>
      createHostedCall("file_search_call", query, { queries: [query], results: [{ text }] });
    const tools = governTools([fileSearchTool("files"), ...createShopTools([])], guard, {
      acknowledge: ["file_search"],
    });
    const first = [
      search("payroll", "salaries"),
      search("cards", CARD),
      search("hours", "nine to five"),
      createCall("send_email", {}),
    ];
    const agent = createAgent(tools, first, [search("last", "word"), ...createFinalResponse()]);
    const { history } = await run(agent, "Go.", { context: ANA });
    expect(getLastRequest(agent)).toMatch(/withheld.*\[redacted\].*nine to five/);
    expect(getLastRequest(agent)).not.toMatch(/salaries|4111/);
    await run(agent, [...history, { role: "user", content: "More." }], { context: ANA });
    expect(getLastRequest(agent)).not.toMatch(/salaries|4111/);
    const allowed = { ...ANA, verdict: "allow" };
    expect(await listEvents("observed")).toMatchObject([
      { rule: "require", ran: true },
      allowed,
      allowed,
      allowed,
    ]);
  });

  it("a hosted shell's output is withheld", async () => {
    const { guard } = createGuardFixture({ send_email: {} });
    const container = shellTool({ environment: { type: "container_auto" } });
    const output = [{ stdout: "salaries", stderr: "", outcome: { type: "exit", exitCode: 0 } }];
    const agent = createAgent(
      governTools([container, ...createShopTools([])], guard, { acknowledge: ["shell"] }),
      [
        { type: "shell_call", callId: "a", status: "completed", action: { commands: ["cat payroll"] } },
        { type: "shell_call_output", callId: "a", output },
        createCall("send_email", {}),
      ],
    );
    await run(agent, "Go.");
    expect(getLastRequest(agent)).toContain("withheld");
    expect(getLastRequest(agent)).not.toContain("salaries");
  });

  it("hosted MCP is checked by two guards on one store, and charged once", async () => {
    const limits = [{ name: "total", sum: "amount", max: 10 }];
    const inner = createGuardFixture({ pay: { limits } });
    const outer = createGuardFixture({ pay: { limits } }, { store: inner.store });
    const tools = governTools(governTools([createBankServer()], inner.guard), outer.guard);
    const requests = [4, 5, 2].map((amount) => createApprovalRequest("pay", amount));
    expect(listApprovalResponses(await run(createAgent(tools, requests), "Go."))).toEqual([
      true,
      true,
      false,
    ]);
  });
});
