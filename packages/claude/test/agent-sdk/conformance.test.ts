import { createSdkMcpServer, tool } from "@anthropic-ai/claude-agent-sdk";
import { formatResult } from "@checkrein/core/adapter";
import { describeAdapter } from "@checkrein/testing/adapter";
import { governOptions } from "../../src/agent-sdk/index.ts";
import { respondInOrder, toToolUses } from "../messages-server.ts";
import {
  createDelegationScript,
  createHomeDirectory,
  createTextResult,
  runAgent,
  WORKER,
} from "./helpers.ts";

/** Reports a full context window, so that the SDK requests a summary before `responses[beforeStep]`. */
function createCompactionScript(responses, { beforeStep, summary }) {
  const error = {
    type: "invalid_request_error",
    message: "prompt is too long: 200001 tokens > 200000 maximum",
  };
  return respondInOrder([
    ...responses.slice(0, beforeStep),
    { error },
    { content: [{ type: "text", text: `<summary>${summary}</summary>` }] },
    ...responses.slice(beforeStep),
  ]);
}

function createScript(responses, { subAgentTask, compaction }) {
  if (subAgentTask) return createDelegationScript(responses, false, subAgentTask);
  return compaction ? createCompactionScript(responses, compaction) : responses;
}

describeAdapter({
  name: "governOptions",
  without: {
    "approval unavailable": "a run can always be deferred; approvals.test.ts covers a subagent, which cannot",
    "sub-agent pause": "the SDK drops a call that is deferred in a subagent",
    "edits under two guards":
      "the first guard has allowed the original arguments, so an edit for the second is blocked",
    "result clearing": "no hook reports it",
    "provider tools": "WebSearch and WebFetch pass through the hooks like other built-in tools",
    "context user": "the SDK has no run context",
  },
  async run(scenario) {
    const { tools, steps, identity, governTwice, secondGuard, signal, subAgentTask } = scenario;
    const { input = "Hello.", ...caller } = identity ?? {};
    const home = createHomeDirectory();
    const responses = toToolUses(steps, "mcp__shop__");
    const sdkTools = tools.map(({ name, description, schema, handler }) =>
      tool(name, description, schema.shape, async (args) =>
        createTextResult(formatResult(await handler(args))),
      ),
    );

    async function runQuery(guard, script, prompt, { resume, answers } = {}) {
      const abortController = new AbortController();
      signal?.addEventListener("abort", () => abortController.abort());
      const ungoverned = {
        mcpServers: { shop: createSdkMcpServer({ name: "shop", tools: sdkTools }) },
        tools: subAgentTask ? ["Agent"] : [],
        allowedTools: ["mcp__shop", "Agent"],
        agents: WORKER,
        abortController,
        resume,
      };
      let options = governOptions(ungoverned, guard, { ...caller, answers });
      if (governTwice || secondGuard)
        options = governOptions(options, secondGuard ?? guard, { ...caller, answers });
      const { getResults, result, requests } = await runAgent(options, script, { prompt, home });
      const deferredId = result.deferred_tool_use?.id;
      return {
        toolResults: responses.flat().map(({ id }) => getResults(id)),
        finished: result.terminal_reason === "completed" && requests.length > (resume ? 0 : steps.length),
        paused: deferredId && {
          resume: (answer, nextGuard) =>
            runQuery(nextGuard, [], "Go on.", {
              resume: result.session_id,
              answers: { [deferredId]: answer },
            }),
          sendMessage: (text) => runQuery(guard, [], text, { resume: result.session_id }),
        },
      };
    }

    const { userText, modelText } = scenario.earlierExchange ?? {};
    const earlierRun =
      userText &&
      (await runAgent({ tools: [] }, [{ content: [{ type: "text", text: modelText }] }], {
        prompt: userText,
        home,
      }));
    return runQuery(scenario.guard, createScript(responses, scenario), input, {
      resume: earlierRun?.result.session_id,
    });
  },
});
