import { governTools } from "@checkrein/ai-sdk";
import { generateText, type LanguageModel, tool } from "ai";
import { MockLanguageModelV4 } from "ai/test";
import { CUSTOMER, demonstrate, type Request } from "example-support/demo";
import { TOOLS } from "example-support/shop";

await demonstrate((shop, guard) => {
  const { look_up_order, issue_refund, delete_all_orders } = TOOLS;
  const plainTools = {
    look_up_order: tool({
      description: look_up_order.description,
      inputSchema: look_up_order.schema,
      execute: (args) => shop.lookUpOrder(args),
    }),
    issue_refund: tool({
      description: issue_refund.description,
      inputSchema: issue_refund.schema,
      execute: (args) => shop.issueRefund(args),
    }),
    delete_all_orders: tool({
      description: delete_all_orders.description,
      inputSchema: delete_all_orders.schema,
      execute: () => shop.deleteAllOrders(),
    }),
  };
  const tools = guard ? governTools(plainTools, guard, CUSTOMER) : plainTools; // The only line that Checkrein adds.

  return async (request) => {
    const { content, toolResults } = await generateText({
      model: createScriptedModel(request),
      tools,
      prompt: request.input,
    });
    const failure = content.find((part) => part.type === "tool-error")?.error;
    if (failure instanceof Error) return failure.message;
    const output = toolResults[0]?.output;
    return typeof output === "string" ? output : JSON.stringify(output);
  };
});

/** A model that responds with the tool call in the request. */
function createScriptedModel({ tool: toolName, args }: Request): LanguageModel {
  return new MockLanguageModelV4({
    doGenerate: {
      content: [{ type: "tool-call", toolCallId: "call-1", toolName, input: JSON.stringify(args) }],
      finishReason: { unified: "tool-calls", raw: undefined },
      usage: {
        inputTokens: { total: 0, noCache: 0, cacheRead: 0, cacheWrite: 0 },
        outputTokens: { total: 0, text: 0, reasoning: 0 },
      },
      warnings: [],
    },
  });
}
