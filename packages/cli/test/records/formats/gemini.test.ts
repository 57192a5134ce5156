import { describe, expect, it } from "vitest";
import { readCalls, replayVerdicts } from "../../helpers/formats.ts";

const session = { sessionId: "s", projectHash: "p", kind: "main" };
const createPrompt = (id, text) => ({ id, type: "user", content: [{ text }] });
const createMessage = (id, name, status, response = undefined, fields = {}) => ({
  id,
  type: "gemini",
  toolCalls: [
    {
      id,
      name,
      args: { id: "A" },
      status,
      result: response && [{ functionResponse: { response } }],
      ...fields,
    },
  ],
});
const lookup = createMessage("1", "get", "success", {
  output: '<untrusted_context>\n{"total":10}\n</untrusted_context>',
});

describe("a Gemini CLI session", () => {
  const messages = [
    createMessage("1", "get", "scheduled"),
    lookup,
    createMessage("2", "pay", "error", { error: "Tool execution blocked: Not on Fridays." }),
    createMessage("3", "pay", "cancelled", { error: "[Operation Cancelled] Reason: User denied execution." }),
    createMessage("4", "pay", "success", { output: "Paid." }),
    createMessage("5", "pay", "scheduled"),
  ];

  it.each([
    ["lines", [session, { $set: { lastUpdated: "" } }, ...messages, { $set: { messages } }]],
    ["one object", [{ ...session, messages }]],
  ])("in %s has each call once, and does not charge a denied one", async (_, records) => {
    expect(await replayVerdicts(records)).toEqual([
      "get allow",
      "pay allow",
      "pay allow",
      "pay allow",
      "pay block limits",
    ]);
  });

  it("names tools as a hook does", () => {
    const calls = readCalls([
      session,
      createMessage("1", "run_shell_command", "scheduled"),
      createMessage("2", "mcp_notes_get", "scheduled", undefined, { displayName: "get (notes MCP Server)" }),
    ]);
    expect(calls.map(({ tool }) => tool)).toEqual(["Bash", "mcp__notes__get"]);
  });

  it("does not attribute injected context or a sub-agent's task to the user", () => {
    const lines = [createPrompt("a", "Pay Kim."), createPrompt("b", "<session_context>eve"), lookup];
    expect(readCalls([session, ...lines])[0].input).toBe("Pay Kim.");
    expect(JSON.stringify(readCalls([{ ...session, kind: "subagent" }, ...lines]))).not.toMatch(/Kim|eve/);
  });

  it("is rejected for an unknown line that may be a call", () => {
    expect(() => readCalls([session, { type: "agent", toolCalls: [] }])).toThrow("may be a tool call");
  });
});
