import { describeAdapter } from "@checkrein/testing/adapter";
import { Agent } from "@mastra/core/agent";
import { RequestContext } from "@mastra/core/request-context";
import { InMemoryStore } from "@mastra/core/storage";
import { createTool } from "@mastra/core/tools";
import { governAgent, governTools } from "../src/index.ts";
import { createAgent, createCall, createScriptedModel, listResultTexts, runners } from "./helpers.ts";

const ALWAYS_PAUSES = { "approval unavailable": "an agent's run can always pause" };
const NEEDS_AGENT = "it needs governAgent";
const TOOLS_ONLY = {
  ...ALWAYS_PAUSES,
  "invalid calls": NEEDS_AGENT,
  "ending the run": NEEDS_AGENT,
  "sub-agents": NEEDS_AGENT,
  "sub-agent pause": NEEDS_AGENT,
  summarization: NEEDS_AGENT,
  batches: NEEDS_AGENT,
};

/** It removes a result before the model has read it, so it first reports the history to `onCompact`. */
const createCompactor = (compaction, onCompact) => ({
  id: "compactor",
  processInputStep({ stepNumber, messageList }) {
    if (stepNumber !== compaction?.beforeStep) return;
    onCompact(messageList.get.all.aiV5.model());
    const { summary } = compaction;
    const removed = messageList.get.all.db().filter(({ role }) => summary || role === "assistant");
    messageList.removeByIds(removed.map(({ id }) => id));
    if (summary) messageList.add({ role: "user", content: summary }, "input");
  },
});

async function readSnapshots(storage) {
  const { runs } = await (await storage.getStore("workflows")).listWorkflowRuns();
  return structuredClone(runs);
}

/** Mastra deletes a finished run's snapshots. A concurrent resume, or a retry after a crash, still reads them. */
async function restoreSnapshots(storage, snapshots) {
  const workflows = await storage.getStore("workflows");
  for (const run of structuredClone(snapshots)) await workflows.persistWorkflowSnapshot(run);
}

for (const [method, wrapsTools, wrapsAgent] of [
  ["generate", true, true],
  ["stream", true, false],
  ["stream", false, true],
]) {
  const { start, approve, decline } = runners[method];
  describeAdapter({
    name: `${method} with ${[wrapsTools && "governTools", wrapsAgent && "governAgent"].filter(Boolean).join(" and ")}`,
    without: wrapsAgent ? ALWAYS_PAUSES : TOOLS_ONLY,
    async run(scenario) {
      const { steps, identity, userKey, secondGuard, providerTool, subAgentTask, compaction, signal } =
        scenario;
      const storage = new InMemoryStore();
      const responses = steps.map((step) => step.map(({ tool, args }) => createCall(tool, args)));
      const model = createScriptedModel(...responses);
      const histories = [];
      const parentModel = createScriptedModel([createCall("agent-worker", { prompt: subAgentTask })]);
      const options = {
        reviewer: (requestContext) => ({ by: requestContext.get("reviewer") }),
        acknowledge: providerTool?.acknowledged ? ["web_search"] : [],
      };

      function createGovernedAgent(guard, overrides = {}) {
        const guards = [guard, scenario.governTwice && guard, secondGuard].filter(Boolean);
        const govern = (target, wrap) =>
          guards.reduce((wrapped, each) => wrap(wrapped, each, options), target);
        let tools = Object.fromEntries(
          scenario.tools.map(({ name, description, schema, handler }) => [
            name,
            createTool({ id: `${name}-id`, description, inputSchema: schema, execute: handler }),
          ]),
        );
        if (providerTool)
          tools.web_search = { type: "provider-defined", id: "scripted.web_search", args: {} };
        if (wrapsTools) tools = govern(tools, governTools);
        let config = {
          model,
          tools,
          inputProcessors: compaction
            ? [createCompactor(compaction, (history) => histories.push(history))]
            : [],
        };
        if (subAgentTask) {
          const worker = new Agent({ id: "worker", name: "Worker", instructions: "Work.", ...config });
          config = { model: parentModel, agents: { worker: govern(worker, governAgent) } };
        }
        const agent = createAgent({ ...config, ...overrides }, storage);
        return wrapsAgent ? govern(agent, governAgent) : agent;
      }

      const createRunOptions = (entries = []) => ({
        maxSteps: 50,
        memory: identity && { thread: identity.conversation, resource: userKey ? "tenant" : identity.user },
        requestContext: new RequestContext([
          ...(userKey ? [[userKey, identity.user]] : []),
          ["tenant", identity?.tenant],
          ...entries,
        ]),
      });

      async function toTranscript({ runId, finishReason, error }) {
        if (error) throw error;
        const snapshots = finishReason === "suspended" ? await readSnapshots(storage) : [];
        const paused = {
          async resume({ approved, by }, guard) {
            await restoreSnapshots(storage, snapshots);
            const resumeOptions = { ...createRunOptions([["reviewer", by]]), runId };
            return toTranscript(
              await (approved ? approve : decline)(createGovernedAgent(guard), resumeOptions),
            );
          },
          async sendMessage(text) {
            await start(
              createGovernedAgent(scenario.guard, { model: createScriptedModel() }),
              text,
              createRunOptions(),
            );
          },
        };
        return {
          toolResults: responses
            .flat()
            .map((call) => listResultTexts({ prompts: [...model.prompts, ...histories] }, call)),
          finished: model.prompts.length > responses.length,
          paused: finishReason === "suspended" ? paused : undefined,
        };
      }

      const runOptions = { ...createRunOptions(), abortSignal: signal };
      const { userText, modelText } = scenario.earlierExchange ?? {};
      const input = identity?.input ?? "Hello.";
      const history = userText && [
        { role: "user", content: userText },
        { role: "assistant", content: modelText },
        { role: "user", content: input },
      ];
      return toTranscript(await start(createGovernedAgent(scenario.guard), history ?? input, runOptions));
    },
  });
}
