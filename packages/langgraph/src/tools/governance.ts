import { type CheckOptions, type Guard, type Identity, SetupError } from "@checkrein/core";
import { createInterceptor, GovernedRegistry, NO_SUCH_TOOL, NOT_JSON } from "@checkrein/core/adapter";
import {
  detectNestedCall,
  requireGuard,
  requireKnownOptions,
  requireNoNewOptions,
  requireToolList,
} from "@checkrein/core/internal";
import { type BaseMessage, type InvalidToolCall, type ToolCall, ToolMessage } from "@langchain/core/messages";
import type { LangGraphRunnableConfig } from "@langchain/langgraph";
import { type Config, getTaskInput, resolveConfig, trackUnkeyedResume, verifyPrivateApi } from "../compat.ts";
import { type CallContext, LANGGRAPH_ADAPTER } from "../definition.ts";
import { locateCall } from "../identity.ts";
import { type CallReference, findLastModelIndex, getMessages, getToolCalls } from "../messages.ts";
import { hasSummary, readUserHistory, restoreSummarizedMessages } from "../user-messages.ts";
import { joinBatch } from "./batch.ts";
import { executeCall, type ToolLayer } from "./execution.ts";
import { describeParseError, getArgumentSchema, toStandardSchema } from "./schema.ts";
import {
  type AnyTool,
  copyTool,
  isInvocable,
  requireProviderToolAcknowledged,
  type ToolFunction,
  toStructuredTool,
  wrapTool,
} from "./wrap.ts";

export interface GovernOptions {
  /** Overrides the default identity. A field that it omits keeps its default. */
  identity?: (config: LangGraphRunnableConfig) => Identity;
  /** By tool name: requires approval where the policy does not. */
  needsApproval?: Record<string, CheckOptions["needsApproval"]>;
  /** Tools that may go partly unchecked: a provider's tool, or one whose own events are published raw. */
  acknowledge?: readonly string[];
}

/**
 * Returns the same tools, each checked before and after it runs. A model's blocked call gets a `ToolMessage`
 * with the reason; application code that invokes a tool with its own arguments gets a `BlockedError`.
 */
export function governTools<Tools extends readonly AnyTool[] | []>(
  tools: Tools,
  guard: Guard,
  options: GovernOptions = {},
): Tools {
  return new Governance(guard, options).governTools(tools) as Tools;
}

const registry = new GovernedRegistry<ToolLayer>();

const getHistory = (config: Config): BaseMessage[] => getMessages(config.state ?? getTaskInput(config));

/** What the entry points share: one guard, its options, and the tools that it has governed. */
export class Governance {
  readonly guard: Guard;
  readonly #options: GovernOptions;
  readonly #governedTools = new WeakMap<AnyTool, AnyTool>();

  constructor(guard: Guard, options: GovernOptions) {
    requireGuard(guard);
    requireKnownOptions("The LangGraph adapter", options, ["identity", "needsApproval", "acknowledge"]);
    verifyPrivateApi();
    this.guard = guard;
    this.#options = options;
  }

  /** Returns a governed copy. A tool that this guard already governs, or that has no code, is returned as it is. */
  governTool<Tool extends AnyTool>(tool: Tool): Tool {
    const governed = this.#governedTools.get(tool) ?? this.#wrapTool(tool);
    this.#governedTools.set(tool, governed);
    return governed as Tool;
  }

  governTools(tools: readonly AnyTool[]): AnyTool[] {
    requireToolList(tools);
    const governed = tools.map((tool) => this.governTool(tool));
    for (const key of Object.keys(this.#options.needsApproval ?? {})) {
      if (tools.some((tool) => isInvocable(tool) && tool.name === key)) continue;
      throw new SetupError(`needsApproval names ${key}, which is not among the tools.`);
    }
    return governed;
  }

  /** The layer of the tool named `name`. As in a tool node, the first of two such tools is used. */
  findLayer(tools: readonly AnyTool[], name: string): ToolLayer | undefined {
    const tool = tools.find((each) => each.name === name);
    return tool && registry.find(this.governTool(tool), this.guard);
  }

  async createContext(config: Config, messages: BaseMessage[]): Promise<CallContext> {
    let history = await readUserHistory(config, messages);
    if (hasSummary(config, messages) && this.guard.describe({ name: "*" }).needsUserMessages)
      history = await restoreSummarizedMessages(config, history);
    return { config, messages, ...history, getCustomIdentity: this.#options.identity };
  }

  /** Records a call that can reach no handler, and returns its tool message. */
  blockInvalidCall(
    { id, name, args = {} }: CallReference & { args?: unknown },
    reason: string,
    context: CallContext,
  ): Promise<ToolMessage> {
    const interceptor = createInterceptor(this.guard, LANGGRAPH_ADAPTER, { name: name || "(no name)" });
    const call = { id, name } as ToolCall;
    return interceptor.recordInvalidCall(args, { ...context, call }, reason) as Promise<ToolMessage>;
  }

  async blockUnknownCall(call: ToolCall, config: Config, messages: BaseMessage[]): Promise<ToolMessage> {
    return this.blockInvalidCall(call, NO_SUCH_TOOL, await this.createContext(config, messages));
  }

  blockMalformedCalls(calls: InvalidToolCall[], context: CallContext): Promise<ToolMessage[]> {
    return Promise.all(calls.map(({ id, name }) => this.blockInvalidCall({ id, name }, NOT_JSON, context)));
  }

  /** Records a call that got its result without the governed tool. The caller then fails the run. */
  async recordBypass(call: ToolCall, output: unknown, context: CallContext): Promise<void> {
    const result = ToolMessage.isInstance(output) ? output.content : undefined;
    const interceptor = createInterceptor(this.guard, LANGGRAPH_ADAPTER, { name: call.name });
    await interceptor.observeCall(call.args, context, { result });
  }

  #wrapTool(original: AnyTool): AnyTool {
    const { identity, needsApproval: rules = {}, acknowledge } = this.#options;
    if (!isInvocable(original)) {
      requireProviderToolAcknowledged(original, acknowledge);
      return original;
    }
    const { name } = original;
    const needsApproval = (Object.hasOwn(rules, name) && rules[name]) || undefined;
    const isAcknowledged = Array.isArray(acknowledge) && acknowledge.includes(name);
    const options = { identity, needsApproval, acknowledge: isAcknowledged || undefined };
    const existing = registry.find(original, this.guard);
    if (existing) {
      requireNoNewOptions(name, existing.options, options);
      return original;
    }

    const inner = registry.find(original);
    const tool = inner?.tool ?? toStructuredTool(original);
    const schema = toStandardSchema(tool.schema);
    const definition = {
      name,
      schema,
      parsed: true,
      needsApproval,
      jsonSchema: getArgumentSchema(tool.schema),
    };
    const interceptor = createInterceptor(this.guard, LANGGRAPH_ADAPTER, definition);
    const layer: ToolLayer = { tool, schema, interceptor, options, inner };
    const governed = wrapTool(original, tool, {
      invoke: (input, config) => joinBatch(config, this.#invokeTool(layer, input, config)),
      _call: this.#createToolFunction(layer),
    });
    registry.register(governed, original, this.guard, layer);
    return governed;
  }

  /** Runs LangChain's own `invoke`, on a copy of the tool whose `_call` is bound to the model's call. */
  async #invokeTool(layer: ToolLayer, input: unknown, explicitConfig: Config | undefined): Promise<unknown> {
    const { tool } = layer;
    const config = resolveConfig(explicitConfig);
    const messages = getHistory(config);
    const call = findModelCall(input, tool.name, messages);
    trackUnkeyedResume(config);
    // A hand-written node that passes only the model's arguments creates the tool message itself.
    const formatOutput = (output: unknown): unknown =>
      call !== input && ToolMessage.isInstance(output) && output.status === "error" ? output.content : output;
    const blockCall = async (reason: string): Promise<unknown> => {
      const invalidCall = { id: call?.id, name: tool.name, args: call ? call.args : input };
      return formatOutput(
        await this.blockInvalidCall(invalidCall, reason, await this.createContext(config, messages)),
      );
    };
    const nestedCallError = call && detectNestedCall(call.args);
    if (nestedCallError) return blockCall(nestedCallError);

    let isParsed = false;
    const _call: ToolFunction = (...args) => {
      isParsed = true;
      return this.#createToolFunction(layer, call)(...args);
    };
    try {
      return formatOutput(await tool.invoke.call(copyTool(tool, { _call }), input, explicitConfig));
    } catch (error) {
      if (isParsed) throw error;
      const output = await blockCall(describeParseError(error));
      if (!call) throw error;
      return output;
    }
  }

  #createToolFunction(layer: ToolLayer, call?: ToolCall): ToolFunction {
    return async (parsed, runManager, explicitConfig) => {
      const config = resolveConfig(explicitConfig);
      const messages = getHistory(config);
      const position = call && locateCall(config, messages, call);
      const context = { call, ...position, ...(await this.createContext(config, messages)) };
      const emitChunk = async (chunk: unknown): Promise<void> => {
        await runManager?.handleToolEvent(chunk).catch((error) => runManager.handleToolError(error));
      };
      return executeCall(layer, parsed, context, { config, runManager, emitChunk });
    };
  }
}

/** `input` is either a tool call, or the very `args` object of a call in the model's last message. */
function findModelCall(input: unknown, toolName: string, messages: BaseMessage[]): ToolCall | undefined {
  if ((input as ToolCall | undefined)?.type === "tool_call") return input as ToolCall;
  const calls = getToolCalls(messages[findLastModelIndex(messages)]);
  return calls.find(({ name, args }) => args === input && name === toolName);
}
