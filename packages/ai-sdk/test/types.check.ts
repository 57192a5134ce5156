// Compiled by types.test.ts, and never run.
import {
  dynamicTool,
  generateText,
  type InferUITools,
  isStepCount,
  type LanguageModel,
  streamText,
  ToolLoopAgent,
  tool,
  wrapLanguageModel,
} from "ai";
import { expectTypeOf } from "vitest";
import * as z from "zod";
import {
  type Guard,
  governApproval,
  governMiddleware,
  governTools,
  recordRejections,
  turnUsedUp,
} from "../src/index.ts";

declare const guard: Guard;
declare const provided: Exclude<LanguageModel, string>;

const plain = {
  issue_refund: tool({
    inputSchema: z.object({ amount: z.number() }),
    execute: ({ amount }) => ({ paid: amount }),
  }),
  report: tool({
    inputSchema: z.object({}),
    async *execute() {
      yield { done: true };
    },
  }),
  confirm: tool({ inputSchema: z.object({ question: z.string() }), outputSchema: z.boolean() }),
  anything: dynamicTool({ inputSchema: z.object({}), execute: () => "done" }),
};

const tools = governTools(plain, guard, { user: "ana", acknowledge: ["confirm"] });
expectTypeOf(tools).toEqualTypeOf<typeof plain>();
expectTypeOf<InferUITools<typeof tools>["report"]["output"]>().toEqualTypeOf<{ done: boolean }>();

const model = wrapLanguageModel({ model: provided, middleware: governMiddleware(guard) });
const stopWhen = [isStepCount(10), turnUsedUp];
const { staticToolResults, responseMessages } = await generateText({
  model,
  prompt: "",
  tools,
  stopWhen,
  toolApproval: governApproval(tools, {
    issue_refund(input) {
      expectTypeOf(input).toEqualTypeOf<{ amount: number }>();
      return "user-approval";
    },
  }),
});
for (const result of staticToolResults) {
  if (result.toolName === "issue_refund") expectTypeOf(result.output).toEqualTypeOf<{ paid: number }>();
}
await recordRejections(tools, responseMessages);

streamText({
  model,
  prompt: "",
  tools,
  runtimeContext: { region: "eu" },
  toolApproval: governApproval(tools, ({ runtimeContext }) => (runtimeContext.region ? undefined : "denied")),
});
new ToolLoopAgent({ model, tools, stopWhen, toolApproval: governApproval(tools) });

// @ts-expect-error: a rule can only name a tool of the set
governApproval(tools, { wire_money: "denied" });
