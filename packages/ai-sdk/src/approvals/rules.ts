import { SetupError } from "@checkrein/core";
import { emitWarning, getErrorMessage } from "@checkrein/core/internal";
import type { ToolApprovalConfiguration, ToolApprovalStatus, ToolSet } from "ai";
import { type ExecutionOptions, type GovernedTool, governedTools } from "../tools/governed-tool.ts";
import { toStandardSchema } from "../tools/schema.ts";

type Rules = ToolApprovalConfiguration<ToolSet, unknown>;
type Request = Parameters<Extract<Rules, (request: never) => unknown>>[0];
type Status = Extract<ToolApprovalStatus, object>;

const STATUS_TYPES = ["not-applicable", "approved", "denied", "user-approval"];

/**
 * Creates a `toolApproval` for governed tools that also applies your own `rules`. They can deny a call or
 * require approval, and cannot waive what the policy or the tool requires.
 */
export function governApproval<Tools extends ToolSet, RuntimeContext = Record<string, unknown>>(
  tools: Tools,
  rules?: ToolApprovalConfiguration<NoInfer<Tools>, RuntimeContext>,
): ToolApprovalConfiguration<Tools, RuntimeContext> {
  const toolsByName = new Map<string, GovernedTool>();
  for (const [name, tool] of Object.entries(tools)) {
    const governed = governedTools.find(tool);
    if (!governed) throw new SetupError(`${name} is not governed. Pass the tools that governTools returned.`);
    governed.canDeny = true;
    toolsByName.set(name, governed);
  }
  return async (request) => {
    const { toolName } = request.toolCall;
    const denyCall = (reason: string): Status => ({
      type: "denied",
      reason: `The call to ${toolName} did not run. ${reason}`,
    });
    const governed = toolsByName.get(toolName);
    if (!governed) return denyCall("It is not among the governed tools.");
    try {
      return await resolveStatus(governed, rules as Rules, request as Request);
    } catch (error) {
      // Rethrowing would end the run, and the message may contain what the model must not read.
      emitWarning("An approval rule failed", getErrorMessage(error));
      return denyCall("It could not be checked.");
    }
  };
}

async function resolveStatus(
  governed: GovernedTool,
  rules: Rules | undefined,
  request: Request,
): Promise<Status> {
  const { toolCall, messages, toolsContext } = request;
  const { input, toolCallId } = toolCall;
  const context = await parseToolContext(governed, Reflect.get(Object(toolsContext), governed.name));
  const options = { toolCallId, messages, context };
  const ruleStatus = await evaluateRules(rules, request, options);
  if (ruleStatus.type === "denied") return ruleStatus;

  const ruleRequiresApproval = ruleStatus.type === "user-approval";
  const pauseStatus: Status = ruleRequiresApproval ? ruleStatus : { type: "user-approval" };
  if (governed.kind === "local") {
    if (await governed.requiresApproval(input, options, ruleRequiresApproval)) return pauseStatus;
    // A call that does not pause reaches `execute`, which blocks it or waits for the guard's approver.
    return ruleRequiresApproval ? { type: "not-applicable" } : ruleStatus;
  }
  const blocked = governed.kind !== "provider" && (await governed.checkExternalCall(input, options));
  if (blocked) return { type: "denied", reason: blocked.reason };
  return ruleRequiresApproval || (await governed.evaluateOwnRule(input, options)) ? pauseStatus : ruleStatus;
}

async function parseToolContext({ name, tool }: GovernedTool, context: unknown): Promise<unknown> {
  const parsed = await toStandardSchema(tool.contextSchema)["~standard"].validate(context);
  if (parsed.issues) throw new Error(`toolsContext.${name} does not match the tool's contextSchema.`);
  return parsed.value;
}

async function evaluateRules(
  rules: Rules | undefined,
  request: Request,
  options: ExecutionOptions,
): Promise<Status> {
  const { toolCall, runtimeContext } = request;
  let result: ToolApprovalStatus;
  if (typeof rules === "function") result = await rules(request);
  else if (rules && Object.hasOwn(rules, toolCall.toolName)) {
    const rule = rules[toolCall.toolName];
    const { toolCallId, messages, context } = options;
    const ruleOptions = { toolCallId, messages, toolContext: context as never, runtimeContext };
    result = typeof rule === "function" ? await rule(toolCall.input, ruleOptions) : rule;
  }
  const status = typeof result === "object" ? result : ({ type: result ?? "not-applicable" } as Status);
  if (STATUS_TYPES.includes(status.type)) return status;
  throw new Error(`The rule for ${toolCall.toolName} must return one of: ${STATUS_TYPES.join(", ")}.`);
}
