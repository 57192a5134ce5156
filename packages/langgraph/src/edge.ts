import { type Guard, SetupError } from "@checkrein/core";
import { requireKnownOptions } from "@checkrein/core/internal";
import type { BaseMessage, ToolCall } from "@langchain/core/messages";
import { END, type LangGraphRunnableConfig, Send } from "@langchain/langgraph";
import { createToolSend, endRun, getTaskId, requireSameLangGraphCopy, resolveConfig } from "./compat.ts";
import type { CallContext } from "./definition.ts";
import { locateCall } from "./identity.ts";
import { createPromotionUpdate, findLastModelIndex, findOpenCalls, findTurnLimitError } from "./messages.ts";
import { trackRead } from "./run-state.ts";
import { Governance, type GovernOptions } from "./tools/governance.ts";
import { findStableArguments, parseCallArguments } from "./tools/schema.ts";
import { type AnyTool, isInvocable } from "./tools/wrap.ts";

interface State {
  messages: BaseMessage[];
}

export interface ToolEdgeOptions extends Pick<GovernOptions, "identity" | "acknowledge"> {
  /** The name of the plain tool node: `tools` by default. */
  toolNode?: string;
  /** The node name of `refusals`: `refusals` by default. */
  refusalNode?: string;
}

export interface ToolEdge {
  /** Replaces `toolsCondition`. */
  route(state: State, config?: LangGraphRunnableConfig): Promise<Send[] | typeof END>;
  /** The node that adds the tool messages of blocked calls. Give it an edge back to the model. */
  refusals(state: State, config?: LangGraphRunnableConfig): State;
}

const UNSTABLE_ARGUMENTS = "Its schema parses them differently each time, so they cannot be checked here.";

/** Evaluates calls before they reach a plain tool node. It receives no results, and cannot pause. */
export function governToolEdge(
  tools: readonly AnyTool[],
  guard: Guard,
  options: ToolEdgeOptions = {},
): ToolEdge {
  requireKnownOptions("governToolEdge", options, ["identity", "acknowledge", "toolNode", "refusalNode"]);
  const { toolNode = "tools", refusalNode = "refusals", ...governOptions } = options;
  const governance = new Governance(guard, governOptions);
  const governed = governance.governTools(tools).filter(isInvocable);
  requireNoResultRules(governed, guard);
  let isCopyVerified = false;

  const createRefusalSend = (...messages: unknown[]): Send => new Send(refusalNode, { messages });

  async function routeCall(call: ToolCall, state: State, turnContext: CallContext): Promise<Send> {
    const { config, messages } = turnContext;
    const layer = governance.findLayer(governed, call.name);
    if (!layer) return createRefusalSend(await governance.blockUnknownCall(call, config, messages));
    const { schema, interceptor } = layer;
    const parsed = await parseCallArguments(schema, call.args);
    // The tool node parses the arguments again.
    const rawArgs = parsed.invalid ? call.args : await findStableArguments(schema, call.args, parsed.args);
    const invalid = rawArgs === undefined ? (parsed.invalid ?? UNSTABLE_ARGUMENTS) : parsed.invalid;
    const { batch } = locateCall(config, messages, call);
    const reread =
      batch && interceptor.describeTool().readOnly ? trackRead(config, messages, call, batch) : undefined;
    const context = { ...turnContext, call, invalid, batch, reread, resultUnseen: true };
    const authorization = await interceptor.authorizeCall(parsed.args, context);
    if (authorization.status !== "authorized")
      return createRefusalSend(interceptor.formatOutcome(authorization, context));
    return createToolSend(toolNode, state, { ...call, args: (rawArgs ?? call.args) as ToolCall["args"] });
  }

  async function route(state: State, edgeConfig?: LangGraphRunnableConfig): ReturnType<ToolEdge["route"]> {
    const config = resolveConfig(edgeConfig);
    const { messages } = state;
    const modelIndex = findLastModelIndex(messages);
    if (messages.slice(modelIndex + 1).some(({ type }) => type !== "tool")) return END;
    // Before any call is evaluated, so that none is charged and then lost.
    if (!isCopyVerified) requireSameLangGraphCopy(config);
    isCopyVerified ||= getTaskId(config) !== undefined;

    const { calls, malformed } = findOpenCalls(messages, modelIndex);
    const context = await governance.createContext(config, messages);
    const sends = await Promise.all(calls.map((call) => routeCall(call, state, context)));
    if (malformed.length > 0) {
      const blocks = await governance.blockMalformedCalls(malformed, context);
      sends.push(createRefusalSend(...createPromotionUpdate(messages, modelIndex), ...blocks));
    }
    return sends.length > 0 ? sends : END;
  }

  function refusals({ messages }: State, config?: LangGraphRunnableConfig): State {
    const limitError = findTurnLimitError(messages);
    if (limitError && config?.executionInfo) endRun(config, messages, limitError);
    return { messages };
  }

  return { route, refusals };
}

function requireNoResultRules(tools: readonly AnyTool[], guard: Guard): void {
  const unenforceable = tools.flatMap(({ name }) => {
    const { neverAllowed, needsResult, mayAsk } = guard.describe({ name });
    const rules = neverAllowed ? [] : [...needsResult, ...(mayAsk ? ["needs_approval"] : [])];
    return rules.length > 0 ? `${name} (${rules.join(", ")})` : [];
  });
  if (unenforceable.length === 0) return;
  throw new SetupError(
    `An edge receives no results and cannot pause, so it cannot enforce the rules of ${unenforceable.join(", ")}. Use governToolNode.`,
  );
}
