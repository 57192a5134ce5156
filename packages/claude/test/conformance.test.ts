import { betaZodTool } from "@anthropic-ai/sdk/helpers/beta/zod";
import { formatResult } from "@checkrein/core/adapter";
import { describeAdapter } from "@checkrein/testing/adapter";
import { governTools, runToolUse, runUntilDone } from "../src/index.ts";
import { findToolResults, getResultText, toToolUses } from "./messages-server.ts";
import { createScriptedClient, PARAMS } from "./runner-helpers.ts";

const NO_PAUSE =
  "the Messages API has no pause; runner.test.ts covers a new message during an approver's wait";
const WITHOUT = {
  pause: NO_PAUSE,
  "follow-up messages": NO_PAUSE,
  "sub-agent pause": NO_PAUSE,
  "sub-agents": "the SDK has none, and the application passes `input` itself",
  "context user": "the SDK has no run context",
};

const NEEDS_RUNNER = "a tool sees only its own call; runUntilDone covers it";
const WEB_SEARCH = { type: "web_search_20250305", name: "web_search" };

/** Adds the API's report of a compaction to the response that follows it. */
function addCompaction(responses, { beforeStep, summary } = {}) {
  const cleared = {
    type: "clear_tool_uses_20250919",
    cleared_tool_uses: beforeStep,
    cleared_input_tokens: 1,
  };
  return responses.map((content, step) => {
    if (summary && step === beforeStep) return [{ type: "compaction", content: summary }, ...content];
    return !summary && step >= beforeStep
      ? { content, context_management: { applied_edits: [cleared] } }
      : content;
  });
}

function describeDriver(name, without, runModel) {
  describeAdapter({
    name,
    without: { ...WITHOUT, ...without },
    async run(scenario) {
      const responses = toToolUses(scenario.steps);
      const { client, requests } = await createScriptedClient(addCompaction(responses, scenario.compaction));
      const history = await runModel(scenario, client);
      const findResults = (id) =>
        [...requests, history].map((request) => findToolResults(request, id)).find(({ length }) => length) ??
        [];
      return {
        toolResults: responses.flat().map(({ id }) => findResults(id).map(getResultText)),
        finished: requests.length > responses.length,
      };
    },
  });
}

function runInTurn({ guard, identity }, callback) {
  return identity ? guard.turn(identity, callback) : callback();
}

function createRunner(
  { guard, tools, identity, governTwice, secondGuard, providerTool, signal, earlierExchange },
  client,
  params,
) {
  const runnable = tools.map(({ name, description, schema, handler }) =>
    betaZodTool({
      name,
      description,
      inputSchema: schema,
      run: async (args) => formatResult(await handler(args)),
    }),
  );
  const acknowledge = providerTool?.acknowledged ? [WEB_SEARCH.name] : [];
  let governed = governTools(providerTool ? [...runnable, WEB_SEARCH] : runnable, guard, { acknowledge });
  if (governTwice || secondGuard) governed = governTools(governed, secondGuard ?? guard);
  const { userText, modelText } = earlierExchange ?? {};
  const history = userText
    ? [
        { role: "user", content: userText },
        { role: "assistant", content: modelText },
      ]
    : [];
  return client.beta.messages.toolRunner(
    {
      ...PARAMS,
      messages: [...history, { role: "user", content: identity?.input ?? "Go on." }],
      tools: governed,
      thread: false,
      ...params,
    },
    { signal },
  );
}

for (const [mode, params] of Object.entries({
  plain: {},
  streamed: { stream: true },
  eager: { stream: true, runToolsEagerly: true },
})) {
  const withoutRunner = Object.fromEntries(
    [
      "ending the run",
      "invalid calls",
      "unknown tool loops",
      "batches",
      "earlier messages",
      "summarization",
      "result clearing",
    ].map((capability) => [capability, NEEDS_RUNNER]),
  );
  describeDriver(`governTools, ${mode},`, withoutRunner, async (scenario, client) => {
    const runner = createRunner(scenario, client, params);
    await runInTurn(scenario, () => runner.runUntilDone());
    return runner.params;
  });

  const withoutEager = {
    "result clearing": "an eager call starts before its response reports the cleared results",
  };
  describeDriver(`runUntilDone, ${mode},`, mode === "eager" ? withoutEager : {}, async (scenario, client) => {
    const runner = createRunner(scenario, client, params);
    await runUntilDone(runner, scenario.guard, scenario.identity);
    return runner.params;
  });
}

const OWN_LOOP = "the loop and its history are the application's";
const NO_TOOL_LIST = "it receives calls, and no list of tools";
const withoutLoop = {
  "ending the run": OWN_LOOP,
  "earlier messages": OWN_LOOP,
  summarization: OWN_LOOP,
  "result clearing": OWN_LOOP,
  "set-up checks": NO_TOOL_LIST,
  "provider tools": NO_TOOL_LIST,
  "governing twice": NO_TOOL_LIST,
  "two guards": NO_TOOL_LIST,
};

describeDriver("runToolUse", withoutLoop, (scenario, client) =>
  runInTurn(scenario, async () => {
    const { guard, tools, signal } = scenario;
    const messages = [...PARAMS.messages];
    for (;;) {
      const { id, content, stop_reason } = await client.messages.create({ ...PARAMS, messages });
      if (stop_reason !== "tool_use") return { messages };
      const results = content.map((toolUse) => {
        const tool = tools.find(({ name }) => name === toolUse.name);
        return runToolUse(toolUse, guard, (args) => tool.handler(args), {
          schema: tool?.schema,
          signal,
          batch: id,
        });
      });
      messages.push({ role: "assistant", content }, { role: "user", content: await Promise.all(results) });
    }
  }),
);
