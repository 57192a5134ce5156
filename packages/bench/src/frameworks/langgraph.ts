import { AIMessage, HumanMessage } from "@langchain/core/messages";
import { tool } from "@langchain/core/tools";
import { END, MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { ToolNode, toolsCondition } from "@langchain/langgraph/prebuilt";
import { INPUT } from "../workload.ts";
import { type AgentRunner, description, type RunContext, type ToolCall } from "./runs.ts";

/** A scripted model's next message: the call, or the final text once the call has a result. */
export function createReply({ tool: name, args }: ToolCall, messages: readonly unknown[]): AIMessage {
  if (messages.length > 1) return new AIMessage("Done.");
  return new AIMessage({ content: "", tool_calls: [{ id: "call-1", name, args }] });
}

export async function setUp(
  { names, schema, handler, guard }: RunContext,
  entry?: string,
): Promise<AgentRunner> {
  // Importing the adapter adds an async scope to every graph, so the baseline must not import it.
  const adapter = guard && (await import("@checkrein/langgraph"));
  const tools = names.map((name) => tool(handler, { name, description, schema }));
  const node = new ToolNode(adapter && entry === "governTools" ? adapter.governTools(tools, guard) : tools);
  let next: ToolCall;
  const builder = new StateGraph(MessagesAnnotation)
    .addNode("model", ({ messages }) => ({ messages: [createReply(next, messages)] }))
    .addNode("tools", adapter && entry === "governToolNode" ? adapter.governToolNode(node, guard) : node)
    .addEdge(START, "model")
    .addEdge("tools", "model");
  if (adapter && entry === "governToolEdge") {
    const { route, refusals } = adapter.governToolEdge(tools, guard);
    builder
      .addNode("refusals", refusals)
      .addConditionalEdges("model", route, ["tools", "refusals", END])
      .addEdge("refusals", "model");
  } else builder.addConditionalEdges("model", toolsCondition, ["tools", END]);
  const graph = builder.compile();
  return (call, serial) => {
    next = call;
    const config = { configurable: { thread_id: `thread-${serial}` }, context: { user: call.user } };
    return graph.invoke({ messages: [new HumanMessage(INPUT)] }, config);
  };
}
