import { type Guard, SetupError } from "@checkrein/core";
import { checkPausePayload, toJsonSchema } from "@checkrein/core/adapter";
import { isRecord, requireNoNewOptions } from "@checkrein/core/internal";
import type { ToolsInput } from "@mastra/core/agent";
import { MASTRA_TOOL_MARKER, Tool, ToolStream, validateToolInput } from "@mastra/core/tools";
import { wrapAgentPrototype } from "../agent-prototype.ts";
import { isDecision } from "../approvals.ts";
import { skipInputParsing } from "../compat.ts";
import { type GovernOptions, verifySetup } from "../options.ts";
import type { ToolCall } from "./call.ts";
import {
  createExecutor,
  type GovernedTool,
  governedTools,
  requireExternalToolAcknowledged,
  type ToolHooks,
} from "./governed-tool.ts";

/** Mastra renames a tool with any other name before the model sees it. */
const TOOL_NAME_PATTERN = /^[a-z_][\w-]{0,62}$/i;

/** Arguments that another guard's layer has parsed. */
const evaluatedArguments = new WeakSet<object>();

/** Returns governed copies of tools from `createTool`, of the same types. Rules match each tool's key. */
export function governTools<Tools extends ToolsInput>(
  tools: Tools,
  guard: Guard,
  options: GovernOptions = {},
): Tools {
  if (!isRecord(tools) || tools instanceof Promise) {
    throw new SetupError("The first argument must be an object of tools. If it is a promise, await it.");
  }
  verifySetup("governTools", guard, options);
  wrapAgentPrototype();
  const entries = Object.entries(tools).map(([name, tool]) => [
    name,
    governTool(name, tool as Tool, guard, options),
  ]);
  return Object.fromEntries(entries);
}

export const isMastraTool = (tool: unknown): tool is Tool => MASTRA_TOOL_MARKER in Object(tool);

export function governTool(name: string, tool: Tool, guard: Guard, options: GovernOptions): Tool {
  const { id, inputSchema, resumeSchema, execute: ownExecute }: Partial<Tool> = tool ?? {};
  if (!ownExecute) {
    requireExternalToolAcknowledged(name, options);
    return tool;
  }
  if (!isMastraTool(tool))
    throw new SetupError(`${name} is not from createTool. Use governAgent to govern it.`);
  if (!TOOL_NAME_PATTERN.test(name))
    throw new SetupError(`The tool name ${name} must match ${TOOL_NAME_PATTERN}.`);
  const firstOptions = governedTools.find(ownExecute, guard);
  if (firstOptions) {
    requireNoNewOptions(name, firstOptions, options);
    return tool;
  }

  const parseInput: GovernedTool["parseInput"] = (input) => validateToolInput(inputSchema, input, name);
  const jsonSchema = inputSchema && toJsonSchema(inputSchema, "output");
  const { executeCall, canPause, hooks } = createExecutor(
    { name, jsonSchema, parseInput, hooks: tool as ToolHooks },
    guard,
    options,
  );
  // This outer tool parses the input. The inner one validates the output, so that a block is never validated.
  const { execute, suspendSchema } = new Tool({
    id: id ?? name,
    description: "",
    inputSchema,
    suspendSchema: {},
    async execute(input, context) {
      const { agent, workflow, requestContext, abortSignal, runId, resumeData } = context as typeof context &
        ToolCall;
      const call = { runId, requestContext, abortSignal, ...agent } as ToolCall;
      const isUnparsed =
        (call.resumeData ?? workflow?.resumeData ?? resumeData) != null &&
        !evaluatedArguments.has(Object(input));
      const parsed = isUnparsed ? { data: input, ...parseInput(input) } : { data: input };
      return executeCall(parsed, call, async (execution, overrides) => {
        const { args, checksResult } = execution;
        evaluatedArguments.add(args);
        const ownContext = { ...context, background: undefined, agent: agent && { ...agent, ...overrides } };
        if (checksResult) ownContext.writer = new ToolStream({ prefix: "tool", callId: "", name, runId: "" });
        // A workflow step's suspension is deferred until its payload has been checked.
        let suspension: Parameters<NonNullable<typeof workflow>["suspend"]> | undefined;
        if (checksResult && workflow) {
          const suspend: typeof workflow.suspend = async (...params) => {
            suspension = params;
          };
          ownContext.workflow = { ...workflow, suspend };
        }
        const result = await ownExecute(
          args,
          (resumeData == null ? skipInputParsing(ownContext) : ownContext) as never,
        );
        if (suspension)
          await workflow?.suspend(await checkPausePayload(execution, suspension[0]), suspension[1]);
        return result;
      });
    },
  });

  for (const key of [execute as object, hooks.onInputAvailable])
    governedTools.register(key, ownExecute, guard, options);
  const overrides = { ...hooks, execute, resumeSchema: resumeSchema && acceptDecisions(resumeSchema) };
  const copy = Object.assign(Object.create(Object.getPrototypeOf(tool)), tool, overrides);
  // Mastra reads it at the start of each run, so it follows a policy that is reloaded.
  return Object.defineProperty(copy, "suspendSchema", {
    get: () => tool.suspendSchema ?? (canPause() ? suspendSchema : undefined),
  });
}

/** Mastra validates a decision against the tool's `resumeSchema` before `execute` receives it. */
function acceptDecisions({ "~standard": standard }: NonNullable<Tool["resumeSchema"]>): Tool["resumeSchema"] {
  return {
    "~standard": {
      ...standard,
      validate: (value) => (isDecision(value) ? { value } : standard.validate(value)),
    },
  };
}
