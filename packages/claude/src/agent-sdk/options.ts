import type {
  HookCallbackMatcher,
  HookEvent,
  HookInput,
  HookJSONOutput,
  Options,
} from "@anthropic-ai/claude-agent-sdk";
import { type Guard, SetupError } from "@checkrein/core";
import { GovernedRegistry } from "@checkrein/core/adapter";
import {
  addTimeout,
  emitWarning,
  getErrorMessage,
  IDENTITY_FIELDS,
  requireGuard,
  requireKnownOptions,
  requireNoNewOptions,
} from "@checkrein/core/internal";
import { CallHooks } from "./call-hooks.ts";
import { type GovernOptions, type Layer, listGuards } from "./guard-chain.ts";
import { denyCall, stopRun } from "./hook-outputs.ts";
import { restrictCanUseTool, restrictHooks } from "./other-hooks.ts";
import { GovernedQuery } from "./query.ts";
import { ResultHooks } from "./result-hooks.ts";
import { stopSession } from "./stopped-sessions.ts";
import { disableUncheckedPaths, requireNoSettingsHooks } from "./unchecked-paths.ts";

/** Near the maximum delay of a timer. The policy's `approval_timeout` ends a wait long before. */
const SDK_TIMEOUT_S = 24 * 24 * 60 * 60;
const MAX_TIMEOUT_MS = (SDK_TIMEOUT_S - 60) * 1000;

type EventInput<Event> = Extract<HookInput, { hook_event_name: Event }>;
type Hook<Event> = (input: EventInput<Event>, signal?: AbortSignal) => Promise<HookJSONOutput>;

const governingMatchers = new GovernedRegistry<GovernOptions>();

/** Returns a copy of a query's options, with hooks that check each tool call. Add your own hooks first. */
export function governOptions(options: Options, guard: Guard, settings: GovernOptions = {}): Options {
  requireKnownOptions("governOptions", settings, [
    ...IDENTITY_FIELDS,
    "subagents",
    "answers",
    "prefixed",
    "resultTimeoutMs",
    "acknowledge",
  ]);
  if (settings.resultTimeoutMs !== undefined && !(settings.resultTimeoutMs > 0))
    throw new SetupError(`Invalid resultTimeoutMs ${settings.resultTimeoutMs}: expected a number above 0.`);
  const layer = { guard, settings };
  for (const agentGuard of listGuards(layer)) requireGuard(agentGuard);
  const earlierMatcher = options.hooks?.PreToolUse?.find(isGoverningMatcher);
  const firstSettings = governingMatchers.find(earlierMatcher, guard);
  if (firstSettings) {
    requireNoNewOptions("This query", firstSettings, settings);
    return options;
  }
  requireNoSettingsHooks(options, layer);

  const earlierLayers = governingMatchers
    .listLayers(earlierMatcher)
    .map(({ guard, value }) => ({ guard, settings: value }));
  const layers = [layer, ...earlierLayers].reverse() as [Layer, ...Layer[]];
  const timeouts = layers.flatMap((each) => each.settings.resultTimeoutMs ?? []);
  const timeoutMs = timeouts.length > 0 ? Math.min(...timeouts, MAX_TIMEOUT_MS) : 120_000;
  const query = new GovernedQuery(options, layers);
  const ownHooks = createHooks(query, timeoutMs);

  const hooks = restrictHooks(options.hooks ?? {}, ownHooks.PostToolUse, isGoverningMatcher);
  for (const [event, hook] of Object.entries(ownHooks) as [HookEvent, Hook<HookEvent>][]) {
    const matcher: HookCallbackMatcher = {
      hooks: [(input, _id, { signal }) => hook(input, signal)],
      timeout: SDK_TIMEOUT_S,
      onFailure: "block",
    };
    governingMatchers.register(matcher, earlierMatcher, guard, settings);
    hooks[event] = [matcher, ...(hooks[event] ?? [])];
  }
  return {
    ...options,
    ...disableUncheckedPaths(options, listGuards(layer)),
    ...((options.resume || options.continue) && {
      spawnClaudeCodeProcess: (spawnOptions) => query.spawnProcess(spawnOptions),
    }),
    hooks,
    canUseTool: options.canUseTool && restrictCanUseTool(options.canUseTool),
    // Otherwise `@path` in a prompt sends that file to the model without a tool call.
    verbatimPrompts: options.verbatimPrompts ?? true,
  };
}

function isGoverningMatcher(matcher: HookCallbackMatcher): boolean {
  return governingMatchers.find(matcher) !== undefined;
}

function createHooks(query: GovernedQuery, timeoutMs: number) {
  const callHooks = new CallHooks(query);
  const resultHooks = new ResultHooks(query);
  return {
    PreToolUse: addFallback<"PreToolUse">(
      (input, signal) => callHooks.handleCall(input, signal),
      ({ tool_name }) => denyCall(`The call to ${tool_name} did not run. It could not be checked.`),
      MAX_TIMEOUT_MS,
    ),
    PostToolUse: addFallback<"PostToolUse">(
      (input) => resultHooks.handleResult(input),
      (input) =>
        resultHooks.withholdResult(
          input,
          `The call to ${input.tool_name} ran, but its result is withheld. It could not be checked.`,
        ),
      timeoutMs,
    ),
    PostToolUseFailure: addFallback<"PostToolUseFailure">(
      (input) => resultHooks.handleFailure(input),
      ({ session_id, tool_name }) => ({
        hookSpecificOutput: {
          hookEventName: "PostToolUseFailure",
          additionalContext: stopSession(session_id, tool_name),
        },
      }),
      timeoutMs,
    ),
    PostToolBatch: addFallback<"PostToolBatch">(
      (input) => resultHooks.handleBatch(input),
      ({ session_id }) => stopRun(stopSession(session_id, "its tools")),
      timeoutMs,
    ),
    UserPromptSubmit: addFallback<"UserPromptSubmit">(
      (input) => callHooks.handlePrompt(input),
      () => stopRun("The prompt could not be checked."),
      timeoutMs,
    ),
    PostCompact: async (input: EventInput<"PostCompact">) => callHooks.handleCompaction(input),
  };
}

/** The SDK continues past a hook that throws or times out, so the returned hook uses `fallback` instead. */
function addFallback<Event>(
  hook: Hook<Event>,
  fallback: (input: EventInput<Event>) => HookJSONOutput,
  timeoutMs: number,
): Hook<Event> {
  const createTimeoutError = (): Error => new Error(`It did not finish within ${timeoutMs} ms.`);
  return async (input, signal) => {
    try {
      return await addTimeout(hook(input, signal), timeoutMs, createTimeoutError);
    } catch (error) {
      emitWarning("A check failed", getErrorMessage(error));
      return fallback(input);
    }
  };
}
