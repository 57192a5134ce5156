import type { Guard } from "@checkrein/core";
import { deriveKey } from "@checkrein/core/adapter";
import type { ConvertedTool } from "../compat.ts";
import type { GovernOptions } from "../options.ts";
import { getAttempt, type Run } from "./call.ts";
import {
  createExecutor,
  type GovernedTool,
  governedTools,
  requireExternalToolAcknowledged,
  type ToolHooks,
} from "./governed-tool.ts";

/** Governs a tool from any source, such as a toolset, a sub-agent or a workspace, for one run. */
export function governConvertedTool(
  name: string,
  tool: ConvertedTool & ToolHooks,
  run: Run,
  guard: Guard,
  options: GovernOptions,
): ConvertedTool {
  const { execute: ownExecute } = tool;
  const parseInput: GovernedTool["parseInput"] = tool.validateInput ?? ((data) => ({ data }));
  if (!ownExecute) {
    requireExternalToolAcknowledged(name, options);
    return tool;
  }
  const ownOptions = governedTools.find(tool.onInputAvailable, guard);
  const definition = {
    name,
    jsonSchema: ownOptions ? undefined : tool.parameters?.jsonSchema,
    parseInput,
    hooks: tool,
  };
  const { executeCall, canPause, hooks } = createExecutor(definition, guard, { ...options, ...ownOptions });

  const execute: ConvertedTool["execute"] = async (input, call) => {
    getAttempt(call).run ??= run;
    // Mastra adds `suspendedToolRunId` when it resumes a sub-agent or a workflow.
    const { suspendedToolRunId: _, ...rawArgs } = Object(input);
    const parsed = { data: rawArgs, ...parseInput(rawArgs) };
    // `governTools` checks this tool, but Mastra would reject invalid input before that layer could record it.
    if (ownOptions && !parsed.error) return ownExecute(input, call);
    return executeCall(parsed, { ...call, ...run }, ({ args }, overrides) => {
      const ownCall = { ...call, ...overrides };
      if (ownCall.resumeData != null) return ownExecute(args, ownCall);
      // `ownExecute` parses its input, and must arrive at the evaluated arguments.
      const ownInput = [args, rawArgs].find((each) => deriveKey(parseInput(each).data) === deriveKey(args));
      if (!ownInput)
        throw new Error(`${name} did not run: its schema changes the arguments that were checked.`);
      return ownExecute(ownInput, ownCall);
    });
  };
  if (ownOptions) return { ...tool, execute };
  governedTools.register(hooks.onInputAvailable, tool.onInputAvailable, guard, options);
  return { ...tool, ...hooks, execute, hasSuspendSchema: tool.hasSuspendSchema || canPause() };
}
