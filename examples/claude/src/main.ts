import Anthropic from "@anthropic-ai/sdk";
import { betaZodTool } from "@anthropic-ai/sdk/helpers/beta/zod";
import { governTools, runUntilDone } from "@checkrein/claude";
import { CUSTOMER, demonstrate } from "example-support/demo";
import { TOOLS } from "example-support/shop";
import { scriptedModel } from "./model.ts";

const client = new Anthropic({ apiKey: "none", fetch: scriptedModel });

await demonstrate((shop, guard) => {
  const { look_up_order, issue_refund, delete_all_orders } = TOOLS;
  const tools = [
    betaZodTool({
      name: "look_up_order",
      description: look_up_order.description,
      inputSchema: look_up_order.schema,
      run: (args) => JSON.stringify(shop.lookUpOrder(args)),
    }),
    betaZodTool({
      name: "issue_refund",
      description: issue_refund.description,
      inputSchema: issue_refund.schema,
      run: (args) => shop.issueRefund(args),
    }),
    betaZodTool({
      name: "delete_all_orders",
      description: delete_all_orders.description,
      inputSchema: delete_all_orders.schema,
      run: () => shop.deleteAllOrders(),
    }),
  ];

  return async ({ input }) => {
    const runner = client.beta.messages.toolRunner({
      model: "scripted",
      max_tokens: 1024,
      thread: false,
      messages: [{ role: "user", content: input }],
      tools: guard ? governTools(tools, guard) : tools,
    });
    // The runner passes a tool no identity, so `runUntilDone` supplies it.
    const { content } = await (guard ? runUntilDone(runner, guard, { ...CUSTOMER, input }) : runner);
    return content.map((block) => (block.type === "text" ? block.text : "")).join("");
  };
});
