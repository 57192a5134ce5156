import { governAgent } from "@checkrein/mastra";
import { Agent } from "@mastra/core/agent";
import type { MastraModelConfig } from "@mastra/core/llm";
import { Mastra } from "@mastra/core/mastra";
import { createTool } from "@mastra/core/tools";
import { CUSTOMER, demonstrate, type Request } from "example-support/demo";
import { TOOLS } from "example-support/shop";

await demonstrate((shop, guard) => {
  const { look_up_order, issue_refund, delete_all_orders } = TOOLS;
  const tools = {
    look_up_order: createTool({
      id: "look_up_order",
      description: look_up_order.description,
      inputSchema: look_up_order.schema,
      execute: async (args) => shop.lookUpOrder(args),
    }),
    issue_refund: createTool({
      id: "issue_refund",
      description: issue_refund.description,
      inputSchema: issue_refund.schema,
      execute: async (args) => shop.issueRefund(args),
    }),
    delete_all_orders: createTool({
      id: "delete_all_orders",
      description: delete_all_orders.description,
      inputSchema: delete_all_orders.schema,
      execute: async () => shop.deleteAllOrders(),
    }),
  };

  return async (request) => {
    const model = createScriptedModel(request);
    const agent = new Agent({
      id: "support",
      name: "Support",
      instructions: "Help the customer.",
      model,
      tools,
    });
    if (guard) governAgent(agent, guard, CUSTOMER); // The only line that Checkrein adds.
    const mastra = new Mastra({ agents: { agent }, logger: false });
    return (await mastra.getAgent("agent").generate(request.input)).text;
  };
});

/** A model that makes the tool call in the request, and then responds with that call's result. */
function createScriptedModel({ tool: toolName, args }: Request): MastraModelConfig {
  const metadata = { usage: { inputTokens: 0, outputTokens: 0, totalTokens: 0 }, warnings: [] };
  return {
    specificationVersion: "v2",
    provider: "scripted",
    modelId: "scripted",
    supportedUrls: {},
    doStream: () => Promise.reject(new Error("The scripted model does not stream.")),
    async doGenerate({ prompt }: { prompt: { role: string; content: unknown }[] }) {
      const message = prompt.at(-1);
      if (message?.role !== "tool") {
        const call = {
          type: "tool-call" as const,
          toolCallId: "call-1",
          toolName,
          input: JSON.stringify(args),
        };
        return { ...metadata, content: [call], finishReason: "tool-calls" as const };
      }
      const [{ output }] = message.content as [{ output: { value: unknown } }];
      const text = typeof output.value === "string" ? output.value : JSON.stringify(output.value);
      return { ...metadata, content: [{ type: "text" as const, text }], finishReason: "stop" as const };
    },
  };
}
