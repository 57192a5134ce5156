import Anthropic from "@anthropic-ai/sdk";
import { betaZodTool } from "@anthropic-ai/sdk/helpers/beta/zod";
import { governTools } from "@checkrein/claude";
import { INPUT } from "../workload.ts";
import { type AgentRunner, description, type RunContext } from "./runs.ts";

export function setUp({ names, schema, handler, guard }: RunContext): AgentRunner {
  const plain = names.map((name) => betaZodTool({ name, description, inputSchema: schema, run: handler }));
  const tools = guard ? governTools(plain, guard) : plain;
  let replies: object[] = [];
  const fetch = async (): Promise<Response> =>
    Response.json({ role: "assistant", usage: {}, ...replies.shift() });
  const { messages } = new Anthropic({ apiKey: "unused", baseURL: "http://127.0.0.1", fetch }).beta;
  return async ({ tool, args }) => {
    replies = [
      { stop_reason: "tool_use", content: [{ type: "tool_use", id: "call-1", name: tool, input: args }] },
      { stop_reason: "end_turn", content: [{ type: "text", text: "Done." }] },
    ];
    await messages.toolRunner({
      model: "scripted",
      max_tokens: 100,
      tools,
      messages: [{ role: "user", content: INPUT }],
    });
  };
}
