// Each function sets up a real framework whose model repeats the recorded calls, and returns a function that runs one turn.
import { governToolNode } from "@checkrein/langgraph";
import { governTools } from "@checkrein/openai-agents";
import { AIMessage } from "@langchain/core/messages";
import { tool as langChainTool } from "@langchain/core/tools";
import { MemorySaver, MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import { ToolNode, toolsCondition } from "@langchain/langgraph/prebuilt";
import { Agent, tool as openAiTool, run } from "@openai/agents";
import { assistantMessage, functionCall, ScriptedModel } from "@openai/agents/testing";

const anyObject = { type: "object", properties: {}, required: [], additionalProperties: true };

/** It keeps the recorded call ids, which repeat within a conversation. */
export function createLangGraphRunner({ guard, conversation, names }) {
  let script = [];
  let current = [];
  const runRecordedCall = (_, { toolCall }) => current.find(({ id }) => id === toolCall.id).handler();
  const tools = names.map((name) =>
    langChainTool(runRecordedCall, { name, description: name, schema: anyObject }),
  );
  const model = () => {
    current = script.shift() ?? [];
    const tool_calls = current.map(({ id, tool, args }) => ({ id, name: tool, args }));
    return { messages: [new AIMessage({ content: "", tool_calls })] };
  };
  const graph = new StateGraph(MessagesAnnotation)
    .addNode("model", model)
    .addNode("tools", governToolNode(new ToolNode(tools), guard))
    .addEdge(START, "model")
    .addConditionalEdges("model", toolsCondition)
    .addEdge("tools", "model")
    .compile({ checkpointer: new MemorySaver() });

  return async ({ input, steps }) => {
    script = [...steps];
    await graph.invoke(
      { messages: [input] },
      { configurable: { thread_id: conversation }, recursionLimit: 200 },
    );
  };
}

/** The SDK needs call ids that are unique, so it numbers them. */
export function createOpenAiRunner({ guard, conversation, names }) {
  const calls = [];
  const execute = (_args, _context, { toolCall }) => calls[Number(toolCall.callId)].handler();
  const tools = names.map((name) =>
    openAiTool({ name, description: name, parameters: anyObject, strict: false, execute }),
  );
  const model = new ScriptedModel();
  const agent = new Agent({ name: "Airline support", model, tools: governTools(tools, guard) });
  let history = [];

  return async ({ input, steps }) => {
    for (const step of steps) {
      model.enqueue(
        step.map((call) => functionCall(call.tool, call.args, { callId: `${calls.push(call) - 1}` })),
      );
    }
    model.enqueue([assistantMessage("Done.")]);
    const items = [...history, { role: "user", content: input }];
    ({ history } = await run(agent, items, { context: { conversation }, maxTurns: 200 }));
  };
}
