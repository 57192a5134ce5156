import { governMiddleware } from "@checkrein/langgraph";
import { BaseChatModel } from "@langchain/core/language_models/chat_models";
import type { BaseMessage } from "@langchain/core/messages";
import type { ChatResult } from "@langchain/core/outputs";
import {
  type AgentMiddleware,
  createAgent,
  humanInTheLoopMiddleware,
  piiMiddleware,
  tool,
  toolCallLimitMiddleware,
} from "langchain";
import { createReply } from "../frameworks/langgraph.ts";
import { createRunSampler, description, schema, type ToolCall } from "../frameworks/runs.ts";
import { expectResult, measureMedians, type Sampler } from "../measure.ts";
import { atMost, type Table } from "../report.ts";
import type { Settings } from "../suite.ts";
import { runInWorker } from "../worker.ts";
import { createCaps, INPUT, type Refund, type Rules } from "../workload.ts";

const TOOLS = 10;
const ADDRESS = "someone@example.com";
const RULES: Rules = { limits: [{ name: "calls", by: "user", max: 1e9 }], redact: ["email"] };

class ScriptedModel extends BaseChatModel {
  next?: ToolCall;

  _llmType(): string {
    return "scripted";
  }
  override bindTools(): this {
    return this;
  }
  async _generate(messages: BaseMessage[]): Promise<ChatResult> {
    return { generations: [{ text: "", message: createReply(this.next as ToolCall, messages) }] };
  }
}

/** LangChain has no cap, so a call over it requires approval, which also stops it from running. */
function langchainMiddleware(): AgentMiddleware[] {
  const approvalRules = Object.entries(createCaps(TOOLS)).map(([name, cap]) => [
    name,
    {
      allowedDecisions: ["reject"],
      when: ({ toolCall }: { toolCall: Refund }) => toolCall.args.amount > cap,
    },
  ]);
  return [
    humanInTheLoopMiddleware({ interruptOn: Object.fromEntries(approvalRules) }),
    toolCallLimitMiddleware({ threadLimit: 1e9 }),
    piiMiddleware("email", { strategy: "redact", applyToInput: false, applyToToolResults: true }),
  ];
}

export function agent(checks?: "checkrein" | "langchain"): Promise<Sampler> {
  return createRunSampler(
    { tools: TOOLS, governed: checks !== undefined, rules: RULES },
    ({ names, handler, guard }) => {
      const model = new ScriptedModel({});
      const agent = createAgent({
        model,
        tools: names.map((name) =>
          tool(() => `${handler()} Write to ${ADDRESS} now.`, { name, description, schema }),
        ),
        middleware: !guard ? [] : checks === "checkrein" ? [governMiddleware(guard)] : langchainMiddleware(),
      });
      return async (call, serial) => {
        model.next = call;
        const configurable = { thread_id: `thread-${serial}`, user: call.user };
        try {
          const { messages } = await agent.invoke({ messages: [INPUT] }, { configurable });
          expectResult(messages[2]?.text.includes(ADDRESS), !guard);
        } catch (error) {
          // A checkpointer would slow LangChain's middleware most. Without one, an interrupt throws.
          if ((call as Refund).expected || !String(error).includes("No checkpointer")) throw error;
        }
      };
    },
  );
}

export default async function* ({ getSchedule }: Settings): AsyncGenerator<Table> {
  const { plain, checkrein, langchain } = await measureMedians(
    {
      plain: runInWorker(import.meta.url, agent),
      checkrein: runInWorker(import.meta.url, agent, "checkrein"),
      langchain: runInWorker(import.meta.url, agent, "langchain"),
    },
    getSchedule(21, 120),
  );
  yield {
    title: "`createAgent` with a cap, a limit and redaction",
    rows: [
      { label: "A run", ours: checkrein, baseline: ["No middleware", plain] },
      {
        label: "Time added to it",
        ours: checkrein - plain,
        baseline: ["LangChain's approval, call-limit and PII middleware", langchain - plain],
        target: atMost(0.5),
      },
    ],
  };
}
