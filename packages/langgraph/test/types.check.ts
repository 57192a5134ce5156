// Compiled by types.test.ts and never run. Nothing here may need a cast.
import type { BaseChatModel } from "@langchain/core/language_models/chat_models";
import { RunnableLambda } from "@langchain/core/runnables";
import { tool } from "@langchain/core/tools";
import {
  Annotation,
  END,
  MessagesAnnotation,
  MessagesValue,
  START,
  StateGraph,
  StateSchema,
} from "@langchain/langgraph";
import { createReactAgent, ToolNode } from "@langchain/langgraph/prebuilt";
import { createAgent, toolRetryMiddleware } from "langchain";
import { expectTypeOf } from "vitest";
import * as z from "zod";
import {
  answerAbandonedCalls,
  type Guard,
  governMiddleware,
  governToolEdge,
  governToolNode,
  governTools,
} from "../src/index.ts";

declare const guard: Guard;
declare const model: BaseChatModel;

const refund = tool(({ amount }) => ({ paid: amount }), {
  name: "refund",
  schema: z.object({ amount: z.number() }),
});
const say = tool((text) => text, { name: "say" });
const double = RunnableLambda.from(({ n }: { n: number }) => n * 2).asTool({
  schema: z.object({ n: z.number() }),
});

const [governedRefund, governedSay, governedDouble] = governTools([refund, say, double], guard);
expectTypeOf(governedRefund).toEqualTypeOf(refund);
expectTypeOf(governedSay).toEqualTypeOf(say);
expectTypeOf(governedDouble).toEqualTypeOf(double);
expectTypeOf(await governedRefund.invoke({ amount: 1 })).toEqualTypeOf<{ paid: number }>();
// @ts-expect-error: the amount is a number
await governedRefund.invoke({ amount: "1" });

const tools = [refund, say];
expectTypeOf(governTools(tools, guard)).toEqualTypeOf(tools);
model.bindTools?.(governTools(tools, guard));

const node = new ToolNode<typeof MessagesAnnotation.State>(tools);
expectTypeOf(governToolNode(node, guard)).toEqualTypeOf(node);
createReactAgent({
  llm: model,
  tools: governToolNode(new ToolNode(tools), guard),
  preModelHook: answerAbandonedCalls(tools, guard),
});

const agent = createAgent({ model, tools, middleware: [toolRetryMiddleware(), governMiddleware(guard)] });
const plain = createAgent({ model, tools, middleware: [toolRetryMiddleware()] });
expectTypeOf((await agent.invoke({ messages: ["Hello."] })).messages).toEqualTypeOf(
  (await plain.invoke({ messages: [] })).messages,
);
createAgent({ model, tools: governTools([refund, say], guard) });

const { route, refusals } = governToolEdge(tools, guard);
new StateGraph(Annotation.Root({ ...MessagesAnnotation.spec, ticket: Annotation<string> }))
  .addNode("abandoned", answerAbandonedCalls(tools, guard))
  .addNode("tools", new ToolNode(tools))
  .addNode("refusals", refusals)
  .addConditionalEdges(START, route, ["tools", "refusals", END]);
new StateGraph(new StateSchema({ messages: MessagesValue, ticket: z.string() }))
  .addNode("abandoned", answerAbandonedCalls(tools, guard))
  .addNode("tools", governToolNode(new ToolNode(tools), guard))
  .addNode("refusals", refusals)
  .addConditionalEdges(START, route);
