import { Agent, Runner, tool, Usage } from "@openai/agents";
import { describe, expect, it } from "vitest";
import { z } from "zod";
import { readCalls, replayVerdicts } from "../../helpers/formats.ts";

describe("Responses items", () => {
  it("are calls unless the provider runs them", () => {
    const calls = readCalls([
      { type: "web_search_call", id: "1", status: "completed" },
      { type: "mcp_call", id: "2", name: "search", arguments: "{}", output: "" },
      { type: "custom_tool_call", call_id: "3", name: "query", input: "select 1" },
      { type: "custom_tool_call_output", call_id: "3", output: "1" },
      { type: "shell_call", call_id: "4", action: { commands: ["ls"] } },
    ]);
    expect(calls.map(({ tool, args }) => [tool, args])).toEqual([
      ["query", { input: "select 1" }],
      ["shell", { commands: ["ls"] }],
    ]);
    expect(() => readCalls([{ messages: [{ type: "browser_call" }] }])).toThrow("may be a tool call");
  });

  it("in an OpenAI Agents history store facts, and a rejected call is not charged", async () => {
    const names = ["get", "pay", "pay", "pay"];
    const model = {
      async getResponse() {
        const name = names.shift();
        const item = name
          ? { type: "function_call", callId: `c${names.length}`, name, arguments: '{"id":"A"}' }
          : {
              type: "message",
              role: "assistant",
              status: "completed",
              content: [{ type: "output_text", text: "Done." }],
            };
        return { usage: new Usage(), output: [item] };
      },
    };
    const tools = ["get", "pay"].map((name) =>
      tool({
        name,
        description: name,
        parameters: z.object({ id: z.string() }),
        needsApproval: async () => names.length === 2,
        execute: () => ({ total: 10 }),
      }),
    );
    const agent = new Agent({ name: "shop", model, tools });
    const runner = new Runner({ tracingDisabled: true });
    const { state, interruptions } = await runner.run(agent, "Pay A.");
    state.reject(interruptions[0]);
    const { history } = await runner.run(agent, state);
    for (const records of [history, [history], [{ history }]])
      expect(await replayVerdicts(records)).toEqual([
        "get allow",
        "pay allow",
        "pay allow",
        "pay block limits",
      ]);
  });
});
