import { governTools } from "@checkrein/openai-agents";
import { Agent, run, setTracingDisabled, tool } from "@openai/agents";
import { functionCall, ScriptedModel } from "@openai/agents/testing";
import { CUSTOMER, demonstrate } from "example-support/demo";
import { TOOLS } from "example-support/shop";

setTracingDisabled(true);

await demonstrate((shop, guard) => {
  const { look_up_order, issue_refund, delete_all_orders } = TOOLS;
  const tools = [
    tool({
      name: "look_up_order",
      description: look_up_order.description,
      parameters: look_up_order.schema,
      execute: (args) => shop.lookUpOrder(args),
    }),
    tool({
      name: "issue_refund",
      description: issue_refund.description,
      parameters: issue_refund.schema,
      execute: (args) => shop.issueRefund(args),
    }),
    tool({
      name: "delete_all_orders",
      description: delete_all_orders.description,
      parameters: delete_all_orders.schema,
      execute: () => shop.deleteAllOrders(),
    }),
  ];

  const model = new ScriptedModel();
  const agent = new Agent({
    name: "Support",
    model,
    tools: guard ? governTools(tools, guard) : tools, // The one line that differs.
    toolUseBehavior: "stop_on_first_tool",
  });

  return async ({ input, tool: name, args }) => {
    model.enqueue([functionCall(name, args, { callId: "call-1" })]);
    const { finalOutput = "" } = await run(agent, input, { context: CUSTOMER });
    return finalOutput;
  };
});
