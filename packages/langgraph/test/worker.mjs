// One process of an application. `start` calls send_email and issue_refund; `resume` approves the refund.
import { once } from "node:events";
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { deserialize, serialize } from "node:v8";
import { sqliteStore } from "@checkrein/store-sqlite";
import { AIMessage, ToolMessage } from "@langchain/core/messages";
import { tool } from "@langchain/core/tools";
import { Command, MemorySaver, MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { ToolNode, toolsCondition } from "@langchain/langgraph/prebuilt";
import * as z from "zod";
import { createGuard, definePolicy, governToolNode } from "../dist/index.js";

const [command] = process.argv.slice(2);
const declared_tools = { send_email: {}, issue_refund: { needs_approval: true } };
const store = await sqliteStore("checkrein.db");
const guard = createGuard({
  policy: definePolicy({ version: 1, agents: { support: { declared_tools } } }),
  store,
});

const names = Object.keys(declared_tools);
const tools = names.map((name) =>
  tool(
    () => {
      appendFileSync("ran.txt", `${name}\n`);
      return `${name} done`;
    },
    { name, schema: z.object({}) },
  ),
);
const model = ({ messages }) => {
  const tool_calls = messages.length === 1 ? names.map((name) => ({ id: name, name, args: {} })) : [];
  return { messages: [new AIMessage({ content: "", tool_calls })] };
};

const checkpointer = new MemorySaver();
const graph = new StateGraph(MessagesAnnotation)
  .addNode("model", model)
  .addNode("tools", governToolNode(new ToolNode(tools), guard))
  .addEdge(START, "model")
  .addConditionalEdges("model", toolsCondition)
  .addEdge("tools", "model")
  .compile({ checkpointer });
const config = { configurable: { thread_id: "t-1" }, context: { user: "ana" } };

if (command === "start") {
  const { __interrupt__ } = await graph.invoke({ messages: ["Refund me, and confirm by email."] }, config);
  const saved = { storage: checkpointer.storage, writes: checkpointer.writes };
  writeFileSync("thread.bin", serialize({ saved, id: __interrupt__[0].id }));
} else {
  const { saved, id } = deserialize(readFileSync("thread.bin"));
  Object.assign(checkpointer, saved);
  process.send("ready");
  await once(process, "message");
  const { messages } = await graph.invoke(
    new Command({ resume: { [id]: { type: "approve", by: "dana" } } }),
    config,
  );
  writeFileSync(
    `${process.pid}.json`,
    JSON.stringify(messages.filter(ToolMessage.isInstance).map(({ text }) => text)),
  );
}
await guard.close();
await store.close();
process.disconnect();
