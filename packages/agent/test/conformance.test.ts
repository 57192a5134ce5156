import { describeAdapter } from "@checkrein/testing/adapter";
import * as z from "zod";
import { createAgent, mockModel } from "../src/index.ts";

const NO_WRAPPING = "tools are not wrapped: an agent has one guard, and only its loop runs them";
const NO_PAUSE = "a run waits for the approver; agent.test.ts covers a new message during the wait";
const NO_COMPACTION = "a run sends the model its whole history";

describeAdapter({
  name: "createAgent",
  without: {
    "governing twice": NO_WRAPPING,
    "two guards": NO_WRAPPING,
    pause: NO_PAUSE,
    "follow-up messages": NO_PAUSE,
    "sub-agent pause": NO_PAUSE,
    summarization: NO_COMPACTION,
    "result clearing": NO_COMPACTION,
    "provider tools": "every tool needs `execute`; agent.test.ts covers the set-up error",
    "context user": "the user is an option of `run`",
  },
  async run({ guard, tools, steps, identity, signal, subAgentTask, earlierExchange }) {
    const { input = "Go on.", ...caller } = identity ?? {};
    const { userText, modelText } = earlierExchange ?? {};
    const history = userText
      ? [
          { role: "user", text: userText },
          { role: "assistant", text: modelText, toolCalls: [] },
        ]
      : [];
    const agent = createAgent({
      guard,
      maxSteps: 50,
      model: mockModel([...steps, "Done."]),
      tools: tools.map(({ name, description, schema, handler }) => ({
        name,
        description,
        parameters: schema,
        execute: (args) => handler(args),
      })),
    });
    const { status, messages } = await (subAgentTask
      ? runAsSubAgent(agent, guard, subAgentTask, input, { ...caller, history, signal })
      : agent.run(input, { ...caller, history, signal }));
    const ids = steps.flatMap((calls, step) => calls.map((_, index) => `call_${step + 1}_${index + 1}`));
    const toolResults = ids.map((id) =>
      messages.filter(({ callId }) => callId === id).map(({ text }) => text),
    );
    return { toolResults, finished: status === "answered" };
  },
});

async function runAsSubAgent(subAgent, guard, task, input, options) {
  const results = [];
  const delegate = {
    name: "delegate",
    description: "Runs a sub-agent.",
    parameters: z.object({ task: z.string() }),
    execute: async (args, { signal }) => results.push(await subAgent.run(args.task, { signal })),
  };
  const model = mockModel([{ tool: "delegate", args: { task } }, "Done."]);
  await createAgent({ guard, model, tools: [delegate] }).run(input, options);
  return results[0];
}
