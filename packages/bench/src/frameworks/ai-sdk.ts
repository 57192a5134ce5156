import { governTools } from "@checkrein/ai-sdk";
import { generateText, isStepCount, type LanguageModel, tool } from "ai";
import { INPUT } from "../workload.ts";
import { type AgentRunner, description, type RunContext, type ToolCall } from "./runs.ts";

const usage = {
  inputTokens: { total: 0, noCache: 0, cacheRead: 0, cacheWrite: 0 },
  outputTokens: { total: 0, text: 0, reasoning: 0 },
};

export function setUp({ names, schema, handler, guard }: RunContext): AgentRunner {
  const plain = Object.fromEntries(
    names.map((name) => [name, tool({ description, inputSchema: schema, execute: handler })]),
  );
  const tools = guard ? governTools(plain, guard) : plain;
  let next: ToolCall;
  const model: LanguageModel = {
    specificationVersion: "v4",
    provider: "scripted",
    modelId: "scripted",
    supportedUrls: {},
    async doGenerate({ prompt }) {
      const hasResult = prompt.length > 1;
      const call = { toolCallId: "call-1", toolName: next.tool, input: JSON.stringify(next.args) };
      return {
        content: [hasResult ? { type: "text", text: "Done." } : { type: "tool-call", ...call }],
        finishReason: { unified: hasResult ? "stop" : "tool-calls", raw: undefined },
        usage,
        warnings: [],
      };
    },
    doStream: () => Promise.reject(new Error("The benchmark does not stream.")),
  };
  return (call) => {
    next = call;
    return generateText({ model, tools, prompt: INPUT, stopWhen: isStepCount(2) });
  };
}
