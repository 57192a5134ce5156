// Every use of the SDK's undocumented API. `verifySdk` probes each one before anything is governed.
import { SetupError } from "@checkrein/core";
import { requireCompatible } from "@checkrein/core/adapter";
import {
  Agent,
  type MCPServer,
  mcpToFunctionTool,
  NoopTrace,
  RunContext,
  RunState,
  RunToolApprovalItem,
  tool,
  withTrace,
} from "@openai/agents";
import * as internal from "@openai/agents-core/utils/internal";
import type { AnyAgent, AnyContext, AnyFunctionTool, AnyTool, CallDetails, SdkCall } from "./types.ts";

const SDK_NAME = "@openai/agents";

type PrivateMethod<Result> = (agent: AnyAgent, toolKey: string, toolCall: SdkCall["toolCall"]) => Result;

interface PrivateContext {
  _validateToolInvocation: PrivateMethod<unknown>;
  _resolveToolInvocationApproval: PrivateMethod<boolean | undefined>;
}

/**
 * Reports each call in `context` before the SDK parses it or looks up its approval, and again on later
 * lookups. No public hook sees a call with malformed arguments or a standing approval.
 */
export function observeToolCalls(context: AnyContext, listener: (call: SdkCall) => void): void {
  const validate = (context as unknown as PrivateContext)._validateToolInvocation;
  const value: PrivateMethod<unknown> = (agent, toolKey, toolCall) => {
    listener({ agent, toolKey, toolCall });
    return validate.call(context, agent, toolKey, toolCall);
  };
  Object.defineProperty(context, "_validateToolInvocation", { value, configurable: true });
}

/** What `approve` or `reject` decided. The public `isToolApproved` ignores namespaces and agents. */
export function getDecision(context: AnyContext, { agent, toolKey, toolCall }: SdkCall): boolean | undefined {
  return (context as unknown as PrivateContext)._resolveToolInvocationApproval(agent, toolKey, toolCall);
}

export function toSdkCall(item: RunToolApprovalItem): SdkCall {
  const toolKey = item.toJSON().functionToolStateKey ?? item.name ?? "";
  return { agent: item.agent, toolKey, toolCall: item.rawItem };
}

export function isAgentTool(tool: AnyTool): tool is AnyFunctionTool & { on: unknown } {
  return tool.type === "function" && "on" in tool;
}

const sourceAgents = new WeakMap<AnyFunctionTool, AnyAgent | undefined>();

/** The agent behind `agent.asTool()`, which the SDK discloses only while it serializes a state. */
export function findSourceAgent(agentTool: AnyFunctionTool): AnyAgent | undefined {
  if (sourceAgents.has(agentTool)) return sourceAgents.get(agentTool);
  let agents: AnyAgent[] = [];
  const context = Object.assign(new RunContext(), {
    _toJSONForRunState(agentNames: Map<AnyAgent, string>) {
      agents = [...agentNames.keys()];
      return new RunContext().toJSON();
    },
  });
  new RunState(context, "", new Agent({ name: "\0", tools: [agentTool] }), 1).toJSON();
  sourceAgents.set(agentTool, agents[1]);
  return agents[1];
}

export const DEFAULT_ERROR_TEXT = "An error occurred while running the tool. Please try again.";

const TRACE_SYMBOL = "functionToolTraceIncludeSensitiveData";

/** A tool from `tool()` reads these symbols from its details only before it calls a custom `errorFunction`. */
const FAILURE_SYMBOLS = new Set<unknown>([
  TRACE_SYMBOL,
  "openai.agents.functionToolInvalidOutputFailureCallback",
]);

/**
 * An `errorFunction` makes an error look like a result. The returned details report when that happens. With
 * `hidesError`, the SDK omits the unchecked error from its trace.
 */
export function observeFailure(
  details: CallDetails,
  onFailure: () => void,
  hidesError = false,
): NonNullable<CallDetails> {
  return new Proxy(hidesError ? disableSensitiveTracing(details ?? {}) : (details ?? {}), {
    get(target, key) {
      if (typeof key === "symbol" && FAILURE_SYMBOLS.has(key.description)) onFailure();
      return Reflect.get(target, key);
    },
  });
}

/** Returns a copy, because a proxy cannot change a read-only property, and the SDK defines its symbols as such. */
function disableSensitiveTracing(details: object): object {
  const descriptors = Object.getOwnPropertyDescriptors(details);
  for (const key of Object.getOwnPropertySymbols(descriptors))
    if (key.description === TRACE_SYMBOL) Reflect.set(descriptors, key, { value: false });
  return Object.defineProperties({}, descriptors);
}

export type ParsedInput = NonNullable<ReturnType<typeof internal.prepareFunctionToolInput>>;

/** The tool's own parser, with its defaults and coercions. A tool that is not from `tool()` has none. */
export function getInputParser(source: AnyFunctionTool): (input: string) => ParsedInput | undefined {
  // With a constant `needsApproval`, the SDK does not restrict the parsed value to plain data.
  const key = { invoke: source.invoke, needsApproval: getReferenceTool().needsApproval };
  if ("customDataExtractor" in source && !internal.prepareFunctionToolInput(key, ""))
    throw createForeignCopyError(`The tool ${source.name}`);
  return (input) => internal.prepareFunctionToolInput(key, input);
}

/** False for a plain JSON Schema: the SDK then only parses JSON, so the parser accepts a number. */
export function validatesInput(source: AnyFunctionTool): boolean {
  const parseInput = getInputParser(source);
  return parseInput("")?.validationMode === "standard" || parseInput("0")?.result.success === false;
}

/** Makes the tool that receives `details` run with `args`, without parsing its input again. */
export function setParsedInput(details: object, parsed: ParsedInput, args: unknown): void {
  internal.setFunctionToolPreparedInput(details, { ...parsed, result: { success: true, value: args } });
}

/** False if `tool()` was given a boolean `needsApproval`, or none. */
export function hasApprovalFunction(source: AnyFunctionTool): boolean {
  return internal.hasDynamicFunctionToolApprovalPolicy(source);
}

/** Every MCP tool gets the same `customDataExtractor`. Its source text identifies it even when minified. */
export function isMcpTool({ customDataExtractor }: AnyFunctionTool): boolean {
  return !!customDataExtractor && `${customDataExtractor}` === `${getReferenceTool().customDataExtractor}`;
}

export function createForeignCopyError(subject: string): SetupError {
  return new SetupError(
    `${subject} does not come from the copy of the Agents SDK that Checkrein imports. Load @openai/agents with ` +
      "`import` and not `require`, keep one version of @openai/agents-core installed, and do not replace a tool's `invoke`.",
  );
}

const EMPTY_SCHEMA = { type: "object", properties: {}, required: [], additionalProperties: false } as never;
let referenceTool: AnyFunctionTool | undefined;

function getReferenceTool(): AnyFunctionTool {
  const definition = { name: "probe", description: "", inputSchema: EMPTY_SCHEMA };
  referenceTool ??= mcpToFunctionTool(definition, { name: "probe" } as MCPServer, false) as AnyFunctionTool;
  return referenceTool;
}

function createProbeTool(execute: (args: unknown) => unknown, options?: object): AnyFunctionTool {
  return tool({ name: "probe", description: "", parameters: EMPTY_SCHEMA, execute, ...options });
}

function approveProbeCall(context: AnyContext): SdkCall {
  const toolCall = { type: "function_call", callId: "probe", name: "probe", arguments: "{}" } as const;
  const item = new RunToolApprovalItem(toolCall, new Agent({ name: "probe" }));
  context.approveTool(item);
  return toSdkCall(item);
}

const PROBES: Record<string, () => boolean> = {
  "RunContext._validateToolInvocation"() {
    const context = new RunContext();
    let observed: SdkCall | undefined;
    observeToolCalls(context, (call) => (observed = call));
    return approveProbeCall(context).toolCall === observed?.toolCall;
  },
  "RunContext._resolveToolInvocationApproval"() {
    const context = new RunContext();
    const call = approveProbeCall(context);
    return getDecision(context, call) === true && getDecision(new RunContext(), call) === undefined;
  },
  "RunContext._toJSONForRunState"() {
    const agent = new Agent({ name: "probe" });
    const agentTool = agent.asTool({});
    return (
      "_toJSONForRunState" in RunContext.prototype &&
      isAgentTool(agentTool) &&
      findSourceAgent(agentTool) === agent
    );
  },
  prepareFunctionToolInput: () => getInputParser(createProbeTool(String))("{}")?.result.success === true,
  setFunctionToolPreparedInput() {
    const [details, expected] = [{}, {}];
    let received: unknown;
    const probe = createProbeTool((args) => (received = args));
    setParsedInput(details, getInputParser(probe)("{}") as ParsedInput, expected);
    void probe.invoke(new RunContext(), "{}", details);
    return received === expected;
  },
  hasDynamicFunctionToolApprovalPolicy: () =>
    hasApprovalFunction(createProbeTool(String, { needsApproval: async () => false })) &&
    !hasApprovalFunction(createProbeTool(String)),
  customDataExtractor: () => isMcpTool(getReferenceTool()),
};

/** The SDK handles a tool's error asynchronously, so this probe cannot finish during set-up. */
async function probeFailureReporting(): Promise<void> {
  const throwError = (): never => {
    throw new Error("probe");
  };
  const isReported = async (probe: AnyFunctionTool): Promise<boolean> => {
    let hasFailed = false;
    const details = observeFailure({}, () => (hasFailed = true));
    return (await probe.invoke(new RunContext(), "{}", details)) === DEFAULT_ERROR_TEXT || hasFailed;
  };
  for (const [member, options] of Object.entries({
    "the default errorFunction": {},
    errorFunction: { errorFunction: () => "" },
  })) {
    const isCompatible = await isReported(createProbeTool(throwError, options)).catch(() => false);
    requireCompatible(SDK_NAME, member, () => isCompatible);
  }
}

let verification: Promise<void> | undefined;

/** Throws a `SetupError` that names a changed member. Await the result before running a function tool. */
export function verifySdk(): Promise<void> {
  if (verification) return verification;
  for (const [member, probe] of Object.entries(PROBES)) requireCompatible(SDK_NAME, member, probe);
  // The probe's errors must not be added to the caller's trace.
  verification = withTrace(new NoopTrace(), probeFailureReporting);
  verification.catch(() => {});
  return verification;
}
