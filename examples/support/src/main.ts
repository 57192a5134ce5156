import { governToolNode } from "@checkrein/langgraph";
import { AIMessage, ToolMessage } from "@langchain/core/messages";
import { tool } from "@langchain/core/tools";
import { MemorySaver, MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { ToolNode, toolsCondition } from "@langchain/langgraph/prebuilt";
import { CUSTOMER, demonstrate, REQUESTS } from "./demo.ts";
import { TOOLS } from "./shop.ts";

type State = typeof MessagesAnnotation.State;

/** A scripted model: it makes the call for the user's request, then repeats the tool's result. */
function callScriptedModel({ messages }: State): State {
  const last = messages.at(-1);
  if (ToolMessage.isInstance(last)) return { messages: [new AIMessage(last.text)] };
  const tool_calls = REQUESTS.filter(({ input }) => input === last?.text).map(({ tool: name, args }) => ({
    id: `call-${messages.length}`,
    name,
    args,
  }));
  return { messages: [new AIMessage({ content: "", tool_calls })] };
}

await demonstrate((shop, guard) => {
  const tools = new ToolNode([
    tool(shop.lookUpOrder.bind(shop), { name: "look_up_order", ...TOOLS.look_up_order }),
    tool(shop.issueRefund.bind(shop), { name: "issue_refund", ...TOOLS.issue_refund }),
    tool(shop.deleteAllOrders.bind(shop), { name: "delete_all_orders", ...TOOLS.delete_all_orders }),
  ]);

  const graph = new StateGraph(MessagesAnnotation)
    .addNode("model", callScriptedModel)
    .addNode("tools", guard ? governToolNode(tools, guard) : tools) // The one line that differs.
    .addEdge(START, "model")
    .addConditionalEdges("model", toolsCondition)
    .addEdge("tools", "model")
    .compile({ checkpointer: new MemorySaver() });

  return async ({ input }) => {
    const { messages } = await graph.invoke(
      { messages: [{ role: "user", content: input }] },
      { configurable: { thread_id: CUSTOMER.conversation }, context: { user: CUSTOMER.user } },
    );
    return messages.at(-1)?.text ?? "";
  };
});
