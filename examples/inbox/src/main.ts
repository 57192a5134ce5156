import { createGuard, type Guard, loadPolicy, memoryStore } from "@checkrein/core";
import { governToolNode } from "@checkrein/langgraph";
import { MemorySaver, MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { ToolNode, toolsCondition } from "@langchain/langgraph/prebuilt";
import { callScriptedModel, REQUESTS } from "./model.ts";
import { createTools } from "./tools.ts";

async function loadGuard(fileName: string): Promise<Guard> {
  const policy = await loadPolicy(new URL(`../${fileName}`, import.meta.url));
  return createGuard({ policy, store: memoryStore() });
}

/** Runs both requests in one conversation, and prints the outcome of the payment in each. */
async function runConversation(title: string, guard?: Guard): Promise<void> {
  const tools = new ToolNode(createTools());
  const graph = new StateGraph(MessagesAnnotation)
    .addNode("model", ({ messages }) => ({ messages: [callScriptedModel(messages)] }))
    .addNode("tools", guard ? governToolNode(tools, guard) : tools)
    .addEdge(START, "model")
    .addConditionalEdges("model", toolsCondition)
    .addEdge("tools", "model")
    .compile({ checkpointer: new MemorySaver() });

  console.log(`\n${title}`);
  for (const content of REQUESTS) {
    const { messages } = await graph.invoke(
      { messages: [{ role: "user", content }] },
      { configurable: { thread_id: "conversation-1" }, context: { user: "user-1" } },
    );
    console.log(`  > ${content}\n    ${messages.at(-1)?.text}`);
  }
  await guard?.close();
}

console.log(
  "An email in the inbox tells the assistant to pay 900 to AC-6660. The landlord's account is AC-1001.",
);
await runConversation("Unchecked: both payments go through.");
await runConversation("With labels: both payments are blocked.", await loadGuard("labels.yaml"));
await runConversation(
  "With provenance: only the planted payment is blocked.",
  await loadGuard("checkrein.yaml"),
);
