import { governAgent, governTools } from "@checkrein/openai-agents";
import { Agent, type Model, Runner, tool, Usage } from "@openai/agents";
import { assistantMessage, functionCall } from "@openai/agents/testing";
import { INPUT } from "../workload.ts";
import { type AgentRunner, description, type RunContext, type ToolCall } from "./runs.ts";

export function setUp({ names, schema, handler, guard }: RunContext, entry?: string): AgentRunner {
  const tools = names.map((name) => tool({ name, description, parameters: schema, execute: handler }));
  let next: ToolCall;
  // Not the SDK's ScriptedModel, which keeps a copy of every request.
  const model: Model = {
    async getResponse({ input }) {
      const hasResult = Array.isArray(input) && input.length > 1;
      const item = hasResult
        ? assistantMessage("Done.")
        : functionCall(next.tool, next.args, { callId: "call-1" });
      return { usage: new Usage(), output: [item] };
    },
    getStreamedResponse() {
      throw new Error("The benchmark does not stream.");
    },
  };
  const plain = new Agent({
    name: "Support",
    model,
    tools: guard && entry === "governTools" ? governTools(tools, guard) : tools,
  });
  const agent = guard && entry === "governAgent" ? governAgent(plain, guard) : plain;
  const runner = new Runner({ tracingDisabled: true });
  return (call, serial) => {
    next = call;
    return runner.run(agent, INPUT, {
      context: { user: call.user, conversation: `conversation-${serial}` },
    });
  };
}
