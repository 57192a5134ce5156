import { describeAdapter } from "@checkrein/testing/adapter";
import { dynamicTool, isStepCount, pruneMessages, tool } from "ai";
import * as z from "zod";
import { governApproval, governTools, turnUsedUp } from "../src/index.ts";
import {
  appendResponse,
  createCall,
  createScriptedModel,
  getResultText,
  listParts,
  listToolResults,
  runners,
} from "./helpers.ts";

const UNSUPPORTED = {
  "sub-agent pause": "a nested run cannot pause the run that called it",
  "context user": "runtimeContext reaches no tool, and toolsContext differs by tool; the user is an option",
};
const ALWAYS_PAUSES = { ...UNSUPPORTED, "approval unavailable": "a run can always pause" };
const stopWhen = [isStepCount(50), turnUsedUp];

function createCompactor(compaction) {
  return ({ stepNumber, messages }) => {
    if (stepNumber !== compaction?.beforeStep) return {};
    const { summary } = compaction;
    return {
      messages: summary
        ? [{ role: "user", content: summary }]
        : pruneMessages({ messages, toolCalls: "all" }),
    };
  };
}

for (const { name, run, defineTool = tool, createToolApproval, without = ALWAYS_PAUSES } of [
  { name: "generateText", run: runners.generateText },
  { name: "streamText", run: runners.streamText },
  { name: "ToolLoopAgent, with dynamic tools,", run: runners.ToolLoopAgent, defineTool: dynamicTool },
  { name: "governApproval", run: runners.streamText, createToolApproval: governApproval },
  {
    name: "a toolApproval that approves everything",
    run: runners.generateText,
    createToolApproval: () => () => "approved",
    without: { ...UNSUPPORTED, pause: "that toolApproval replaces the pause" },
  },
]) {
  describeAdapter({
    name,
    without,
    async run(scenario) {
      const { steps, identity, secondGuard, providerTool, subAgentTask, compaction, signal } = scenario;
      const { input = "Hello.", ...caller } = identity ?? {};
      const plainTools = Object.fromEntries(
        scenario.tools.map(({ name, schema, handler }) => [
          name,
          defineTool({ inputSchema: schema, execute: handler }),
        ]),
      );
      if (providerTool) {
        plainTools.web_search = {
          type: "provider",
          id: "mock.search",
          args: {},
          isProviderExecuted: true,
          inputSchema: z.object({}),
        };
      }

      function runAgent(ungoverned, settings, { guard = scenario.guard, reviewer } = {}) {
        const options = {
          ...caller,
          reviewer,
          acknowledge: providerTool?.acknowledged ? ["web_search"] : [],
        };
        let tools = governTools(ungoverned, guard, options);
        if (scenario.governTwice) tools = governTools(tools, guard, options);
        if (secondGuard) tools = governTools(tools, secondGuard, options);
        return run({ tools, stopWhen, toolApproval: createToolApproval?.(tools), ...settings });
      }

      let callCount = 0;
      const responses = steps.map((step) =>
        step.map(({ tool, args }) => createCall(tool, args, `call-${callCount++}`)),
      );
      const model = createScriptedModel(...responses);
      const listResults = (messages) =>
        responses.flat().map(({ toolCallId }) =>
          listToolResults(messages)
            .filter((part) => part.toolCallId === toolCallId)
            .map(getResultText),
        );

      const { userText, modelText } = scenario.earlierExchange ?? {};
      const request = [
        ...(userText
          ? [
              { role: "user", content: userText },
              { role: "assistant", content: modelText },
            ]
          : []),
        { role: "user", content: input },
      ];
      const rootPrompt = userText ? request : input;
      let messages = [];
      async function runSteps(prompt, abortSignal?) {
        ({ messages } = await runAgent(plainTools, {
          model,
          prompt,
          abortSignal,
          prepareStep: createCompactor(compaction),
        }));
        return "Done.";
      }
      if (subAgentTask) {
        // The sub-agent is not given the abort signal, as is common in applications.
        const delegate = tool({
          inputSchema: z.object({ task: z.string() }),
          execute: ({ task }) => runSteps(task),
        });
        const parentModel = createScriptedModel([createCall("delegate", { task: subAgentTask })]);
        await runAgent({ delegate }, { model: parentModel, prompt: rootPrompt, abortSignal: signal });
      } else await runSteps(rootPrompt, signal);

      const paused = {
        async resume({ approved, by }, guard) {
          const settings = {
            model: createScriptedModel(),
            messages: appendResponse([...request, ...messages], approved),
          };
          const resumed = await runAgent(plainTools, settings, { guard, reviewer: { by } });
          return { toolResults: listResults(resumed.messages), finished: true };
        },
        // The SDK rejects a history with an unanswered call, so applications drop that call.
        async sendMessage(content) {
          await runAgent(plainTools, {
            model: createScriptedModel(),
            messages: [...request, { role: "user", content }],
          });
        },
      };
      const isPaused = listParts(messages, "tool-approval-request").some(({ isAutomatic }) => !isAutomatic);
      return {
        toolResults: listResults(messages),
        finished: model.prompts.length > responses.length,
        paused: isPaused ? paused : undefined,
      };
    },
  });
}
