import { Agent, getAllMcpTools, run } from "@openai/agents";
import { describe, expect, it } from "vitest";
import { governAgent, governTools } from "../../src/index.ts";
import {
  CARD,
  createCall,
  createGuardFixture,
  createModel,
  createRefundCall,
  getLastRequest,
  resumeRun,
} from "../helpers.ts";

describe("a local MCP server", () => {
  function createServer(name, executed = []) {
    const inputSchema = { type: "object", properties: { amount: { type: "number" } } };
    return {
      name,
      cacheToolsList: false,
      listTools: async () => [{ name: "issue-refund", inputSchema }],
      async callTool(_tool, { amount }) {
        executed.push(amount);
        return Object.assign([{ type: "text", text: `Paid ${amount} to ${CARD}.` }], {
          isError: amount === 13,
        });
      },
    };
  }
  const createServerAgent = (guard, mcpServers, ...responses) =>
    governAgent(new Agent({ name: "Support", mcpServers, model: createModel(...responses) }), guard);

  it("is pre-checked and redacted, in a clone too, and isError is a failure", async () => {
    const { guard, listStatuses } = createGuardFixture({
      issue_refund: { max_amount: 100, redact: ["card_number"] },
    });
    const executed = [];
    const agent = createServerAgent(
      guard,
      [createServer("bank", executed)],
      [createRefundCall(5)],
      [createRefundCall(13, "b")],
      [createRefundCall(500, "c")],
    ).clone({});
    await run(governAgent(agent, guard), "Go.");
    expect([executed, await listStatuses()]).toEqual([
      [5, 13],
      ["succeeded", "failed"],
    ]);
    expect(getLastRequest(agent)).not.toContain(CARD);
  });

  it("keeps raw structured content from the server's extractor", async () => {
    const { guard } = createGuardFixture({ issue_refund: { redact: ["card_number"] } });
    const callToolResult = async () => ({
      content: [{ type: "text", text: CARD }],
      structuredContent: { card: CARD },
    });
    const customDataExtractor = ({ structuredContent = null, toolOutput }) => ({
      structuredContent,
      toolOutput,
    });
    const { state } = await run(
      createServerAgent(
        guard,
        [{ ...createServer("bank"), callToolResult, customDataExtractor }],
        [createRefundCall(5)],
      ),
      "Go.",
    );
    expect(String(state)).toContain('"structuredContent":null');
    expect(String(state)).not.toContain(CARD);
  });

  it("resumes an approval only against its own server", async () => {
    const { guard } = createGuardFixture({ issue_refund: { needs_approval: true } });
    const [own, other] = [[], []];
    const { state } = await run(
      createServerAgent(guard, [createServer("bank")], [createRefundCall(5)]),
      "Go.",
    );
    await resumeRun(createServerAgent(guard, [createServer("another bank", other)]), state);
    await resumeRun(createServerAgent(guard, [createServer("bank", own)]), state);
    expect([own, other]).toEqual([[5], []]);
  });

  it("is rejected in a tool list when its rules depend on isError", async () => {
    const tools = await getAllMcpTools([createServer("bank")]);
    const { guard } = createGuardFixture({ issue_refund: { remember: { as: "paid", key: '"last"' } } });
    expect(() => governTools(tools, guard)).toThrow(/use governAgent/);
    expect(governTools(tools, createGuardFixture({ issue_refund: { max_amount: 1 } }).guard)).toHaveLength(1);
  });

  it("blocks arguments of the wrong type, and leaves patterns to the server", async () => {
    const { guard, listVerdicts } = createGuardFixture({ issue_refund: {} });
    const executed = [];
    const properties = { amount: { type: "number" }, pattern: { type: "string", pattern: "(?P<id>\\d+)" } };
    const listTools = async () => [{ name: "issue-refund", inputSchema: { type: "object", properties } }];
    const calls = [{ amount: 5, pattern: "x" }, { amount: "5" }, { amount: 6, pattern: 1 }].map(
      (args, index) => [createCall("issue_refund", args, `call-${index}`)],
    );
    await run(createServerAgent(guard, [{ ...createServer("bank", executed), listTools }], ...calls), "Go.");
    expect([executed, await listVerdicts()]).toEqual([[5], ["allow", "invalid_call", "invalid_call"]]);
  });
});
