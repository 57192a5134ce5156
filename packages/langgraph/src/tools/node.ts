import { type Guard, SetupError } from "@checkrein/core";
import { cacheByItems, isRecord } from "@checkrein/core/internal";
import type { BaseMessage, ToolCall, ToolMessage } from "@langchain/core/messages";
import { ToolNode } from "@langchain/langgraph/prebuilt";
import {
  type Config,
  endRun,
  getSentCall,
  getTaskId,
  getTaskInput,
  resolveConfig,
  type ToolRunner,
} from "../compat.ts";
import {
  createPromotionUpdate,
  findLastModelIndex,
  findOpenCalls,
  findTurnLimitError,
  getMessages,
} from "../messages.ts";
import { SUBCLASS_REMEDY, trapBypass } from "./bypass.ts";
import { Governance, type GovernOptions } from "./governance.ts";
import { appendResults } from "./node-output.ts";
import { runSubclass } from "./subclass.ts";
import { type AnyTool, isInvocable } from "./wrap.ts";

const MAX_FIELD_DEPTH = 4;

/** Returns a replacement for `toolNode` that checks each call before and after it runs. The original is unchanged. */
export function governToolNode<State>(
  toolNode: ToolNode<State>,
  guard: Guard,
  options: GovernOptions = {},
): ToolNode<State> {
  if (!Array.isArray(toolNode?.tools)) {
    throw new SetupError("governToolNode takes a ToolNode. For an array of tools, use governTools.");
  }
  return new GovernedToolNode(toolNode, new Governance(guard, options));
}

class GovernedToolNode<State> extends ToolNode<State> {
  /** Its methods run the calls, with `this.tools` replaced, so that a subclass keeps its behavior. */
  readonly #original: ToolRunner;
  readonly #governance: Governance;
  /** The original overrides a method, which may reach its ungoverned tools by another path. */
  readonly #mayBypass: boolean;
  readonly #ungovernedTools: AnyTool[];
  /** `tools` is public, so it may gain an ungoverned tool between runs. */
  readonly #indexGovernedTools = cacheByItems((current: readonly AnyTool[]) => {
    const tools = current.map((tool) => this.#governance.governTool(tool)).filter(isInvocable);
    return { tools, names: new Set(tools.map(({ name }) => name)) };
  });

  constructor(node: ToolNode<State>, governance: Governance) {
    const { name, handleToolErrors } = node;
    super(governance.governTools(node.tools), { name, handleToolErrors, tags: node.config?.tags });
    const original = #original in node ? node.#original : (node as unknown as ToolRunner);
    const ungovernedTools = original.tools.filter((tool) => governance.governTool(tool) !== tool);
    if (ungovernedTools.length > 0) requireNoToolReferences(original, ungovernedTools);
    this.#original = original;
    this.#governance = governance;
    const { run, runTool } = ToolNode.prototype as unknown as ToolRunner;
    this.#mayBypass = ungovernedTools.length > 0 && (original.run !== run || original.runTool !== runTool);
    this.#ungovernedTools = ungovernedTools;
    if (this.#mayBypass) for (const tool of ungovernedTools) trapBypass(tool);
  }

  protected override async run(input: unknown, nodeConfig: Config): Promise<State> {
    const config = resolveConfig(nodeConfig);
    const messages = getMessages(input);
    const modelIndex = findLastModelIndex(messages);
    const { calls, malformed } = findOpenCalls(messages, modelIndex);
    const sentCall = getSentCall(input);

    const nodeInput = sentCall ? input : removeStaleResults(input, modelIndex, calls);
    const state = sentCall ? undefined : input;
    let output = this.#mayBypass
      ? await runSubclass({
          governance: this.#governance,
          tools: this.tools,
          ungovernedTools: this.#ungovernedTools,
          original: this.#original,
          createRunner: (source, mapTool) => this.#createRunner(source, state, mapTool),
          input: nodeInput,
          nodeConfig,
          messages,
          calls: sentCall ? [sentCall] : calls,
        })
      : await this.#createRunner(this.#original, state).run(nodeInput, nodeConfig);

    // If each call has its own task, the first one reports the malformed calls.
    if (malformed.length > 0 && (!sentCall || sentCall.id === calls[0]?.id)) {
      const context = await this.#governance.createContext(config, messages);
      const blocks = await this.#governance.blockMalformedCalls(malformed, context);
      const update = getTaskId(config) ? createPromotionUpdate(messages, modelIndex) : [];
      output = appendResults(output, input, [...update, ...blocks]);
    }
    const results = isRecord(output) ? getMessages(output) : [];
    const limitError = findTurnLimitError(results);
    if (limitError && input === getTaskInput(config)) endRun(config, results, limitError);
    return output as State;
  }

  /** An object that behaves as `source`, with governed tools. `state` overrides what tools receive. */
  #createRunner(source: ToolRunner, state: unknown, mapTool?: (tool: AnyTool) => AnyTool): ToolRunner {
    const governance = this.#governance;
    const runner: ToolRunner = Object.create(source);
    const { tools, names } = this.#indexGovernedTools(this.tools);
    runner.tools = mapTool ? tools.map(mapTool) : [...tools];
    runner.handleToolErrors = this.handleToolErrors;
    runner.runTool = (call, config, nodeState) =>
      names.has(call.name)
        ? source.runTool.call(runner, call, config, state ?? nodeState)
        : governance.blockUnknownCall(call, config, getMessages(state ?? nodeState));
    return runner;
  }
}

/** Only `tools` is replaced. Another field that contains a tool, or is bound to the node, would run unchecked. */
function requireNoToolReferences(node: object, tools: AnyTool[]): void {
  function containsTool(value: unknown, depth: number): boolean {
    if (typeof value === "function")
      return depth === 0 && /\b(this|super)\b|\[native code]/.test(String(value));
    if (typeof value !== "object" || value === null || depth > MAX_FIELD_DEPTH) return false;
    if (tools.includes(value as AnyTool)) return true;
    const members = value instanceof Map || value instanceof Set ? [...value.values()] : Object.values(value);
    return members.some((member) => containsTool(member, depth + 1));
  }
  for (const [field, value] of Object.entries(node)) {
    // `func` is the base class's own binding of `run`, and the replacement node has its own.
    if (field === "tools" || field === "func" || !containsTool(value, 0)) continue;
    throw new SetupError(
      `The ToolNode's field \`${field}\` can reach its tools unchecked. ${SUBCLASS_REMEDY}`,
    );
  }
}

/** A plain `ToolNode` skips a call whose id has a result anywhere in the history. */
function removeStaleResults(input: unknown, modelIndex: number, calls: ToolCall[]): unknown {
  const messages = getMessages(input);
  const callIds = new Set(calls.map(({ id }) => id));
  const isStale = (message: BaseMessage, index: number): boolean =>
    index < modelIndex && message?.type === "tool" && callIds.has((message as ToolMessage).tool_call_id);
  if (!messages.some(isStale)) return input;
  const remaining = messages.filter((message, index) => !isStale(message, index));
  return isRecord(input) ? { ...input, messages: remaining } : remaining;
}
