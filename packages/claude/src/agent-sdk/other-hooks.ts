import { isDeepStrictEqual } from "node:util";
import type {
  CanUseTool,
  HookCallback,
  HookCallbackMatcher,
  HookJSONOutput,
  Options,
  PostToolUseHookInput,
  SyncHookJSONOutput,
} from "@anthropic-ai/claude-agent-sdk";
import { denyCall } from "./hook-outputs.ts";

// The SDK passes every hook the original call and output, so the application's own could undo a check.

type Hooks = NonNullable<Options["hooks"]>;
type CheckResult = (input: PostToolUseHookInput) => Promise<HookJSONOutput>;

const RESTRICTED_EVENTS = ["PreToolUse", "PermissionRequest", "PostToolUse"];

/** So that governing the options again wraps the original hook, and not its wrapper. */
const originalHooks = new WeakMap<HookCallback, HookCallback>();

/** Returns the application's hooks, without the matchers of an earlier `governOptions`. */
export function restrictHooks(
  hooks: Hooks,
  checkResult: CheckResult,
  isGoverning: (matcher: HookCallbackMatcher) => boolean,
): Hooks {
  function restrictMatcher(matcher: HookCallbackMatcher): HookCallbackMatcher {
    const wrappers = matcher.hooks.map((hook) => {
      const original = originalHooks.get(hook) ?? hook;
      const wrapper = restrictHook(original, checkResult);
      originalHooks.set(wrapper, original);
      return wrapper;
    });
    return { ...matcher, hooks: wrappers };
  }
  const entries = Object.entries(hooks).map(([event, matchers = []]) => {
    const ownMatchers = matchers.filter((matcher) => !isGoverning(matcher));
    return [event, RESTRICTED_EVENTS.includes(event) ? ownMatchers.map(restrictMatcher) : ownMatchers];
  });
  return Object.fromEntries(entries);
}

export function restrictCanUseTool(canUseTool: CanUseTool): CanUseTool {
  return async (tool, input, options) => {
    const evaluated = structuredClone(input);
    const output = await canUseTool(tool, input, options);
    const message = output?.behavior === "allow" && findEditError(tool, evaluated, output.updatedInput);
    return message ? { behavior: "deny", message } : output;
  };
}

function restrictHook(hook: HookCallback, checkResult: CheckResult): HookCallback {
  return async (input, id, options) => {
    if (input.hook_event_name === "PostToolUse") {
      const checkedOutput = getSpecificOutput(await checkResult(input));
      const checked =
        checkedOutput?.hookEventName === "PostToolUse" ? checkedOutput.updatedToolOutput : undefined;
      return hook({ ...input, tool_response: checked ?? input.tool_response }, id, options);
    }
    const output = await hook(structuredClone(input), id, options);
    const specificOutput = getSpecificOutput(output);
    if (!("tool_input" in input)) return output;
    if (specificOutput?.hookEventName === "PreToolUse" && specificOutput.permissionDecision !== "deny") {
      const message = findEditError(input.tool_name, input.tool_input, specificOutput.updatedInput);
      if (message) return denyCall(message);
      // Passing the original arguments back would undo a reviewer's edit.
      if (specificOutput.updatedInput && !acceptsUserAnswers(input.tool_name))
        return { ...output, hookSpecificOutput: { ...specificOutput, updatedInput: undefined } };
    }
    if (
      specificOutput?.hookEventName === "PermissionRequest" &&
      specificOutput.decision.behavior === "allow"
    ) {
      const message = findEditError(input.tool_name, input.tool_input, specificOutput.decision.updatedInput);
      if (message)
        return { hookSpecificOutput: { ...specificOutput, decision: { behavior: "deny", message } } };
    }
    return output;
  };
}

function getSpecificOutput(output: HookJSONOutput | undefined): SyncHookJSONOutput["hookSpecificOutput"] {
  return (output as SyncHookJSONOutput | undefined)?.hookSpecificOutput;
}

/** The application passes the user's answers to this tool as an `updatedInput`. */
export function acceptsUserAnswers(tool: string): boolean {
  return tool === "AskUserQuestion";
}

function findEditError(tool: string, evaluated: unknown, edited: object | undefined): string | undefined {
  // The SDK treats an empty object as no edit.
  if (!edited || Object.keys(edited).length === 0) return undefined;
  if (acceptsUserAnswers(tool) || isDeepStrictEqual(edited, evaluated)) return undefined;
  return `The call to ${tool} did not run. The application changed its arguments after they were checked.`;
}
