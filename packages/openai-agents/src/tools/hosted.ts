// Tools that run at the provider. They cannot be stopped, so their calls are evaluated afterwards.
import { deriveKey, formatResult, outcomeText, requireAcknowledged } from "@checkrein/core/adapter";
import { type AgentInputItem, assistant, type protocol, type RunItem } from "@openai/agents";
import { LRUCache } from "lru-cache";
import { CallInterceptor } from "../interceptor.ts";
import { createShellNotice } from "../output.ts";
import { type Binding, listBuiltInTools, listToolBindings } from "../registry.ts";
import type { Run } from "../run/run.ts";
import type { AnyAgent, AnyTool } from "../types.ts";

type HostedItem = protocol.HostedToolCallItem | protocol.ShellCallResultItem;

/** Hosted tools that only load or call an agent's other tools, which are governed separately. */
export const LOADER_TYPES = new Set<unknown>(["tool_search", "programmatic_tool_calling"]);

/** The `providerData` fields that contain a hosted call's result. The other fields are its arguments. */
const RESULT_FIELDS = ["results", "outputs"];
const MAX_CACHED_ITEM_COUNT = 1000;

/** Prevents an item in a later run's history from being evaluated and recorded again. */
const checkedItemCaches = new WeakMap<Binding, LRUCache<string, AgentInputItem>>();

export function governHosted<Hosted extends AnyTool>(inner: Hosted, binding: Binding): Hosted {
  const problem = `${inner.name} runs at the provider, so it cannot be stopped, and the model sees its result once before it can be withheld.`;
  requireAcknowledged(inner.name, problem, binding.acknowledge);
  if (!checkedItemCaches.has(binding))
    checkedItemCaches.set(binding, new LRUCache({ max: MAX_CACHED_ITEM_COUNT }));
  return inner.type === "hosted_tool" ? { ...inner, providerData: { ...inner.providerData } } : { ...inner };
}

/** Evaluates one run's hosted calls, and removes withheld results from its later requests. */
export class HostedResultChecker {
  readonly #run: Run;
  readonly #tools: AnyTool[];
  readonly #checkedItems = new Map<string, AgentInputItem>();
  /** The first request contains only items from earlier runs. */
  #isHistorical = true;

  constructor(run: Run, agents: AnyAgent[]) {
    this.#run = run;
    this.#tools = listBuiltInTools(agents).filter(
      (tool) => getItemName(tool) && listToolBindings(tool).length > 0,
    );
  }

  async checkModelInput(input: AgentInputItem[]): Promise<AgentInputItem[]> {
    if (this.#tools.length === 0) return input;
    const checked = await this.#checkItems(input);
    this.#isHistorical = false;
    // The provider rejects a reasoning item without the call that followed it.
    const isOrphaned = (index: number): boolean =>
      input[index]?.type === "reasoning" && checked[index + 1]?.type !== input[index + 1]?.type;
    return checked.filter((_, index) => !isOrphaned(index));
  }

  /** No request follows the last response. */
  async checkFinalItems(items: RunItem[]): Promise<void> {
    if (this.#tools.length > 0) await this.#checkItems(items.map(({ rawItem }) => rawItem as AgentInputItem));
  }

  async #checkItems(items: AgentInputItem[]): Promise<AgentInputItem[]> {
    const checked: AgentInputItem[] = [];
    for (const item of items) {
      const itemName = item.type === "hosted_tool_call" ? item.name : item.type;
      const isHosted = (tool: AnyTool): boolean => getItemName(tool) === itemName;
      // Agents may have the same hosted tool under different guards.
      const tool =
        this.#tools.find((each) => isHosted(each) && this.#run.agent?.tools.includes(each)) ??
        this.#tools.find(isHosted);
      checked.push(tool ? await this.#checkItem(tool, item as HostedItem, items) : item);
    }
    return checked;
  }

  async #checkItem(tool: AnyTool, item: HostedItem, items: AgentInputItem[]): Promise<AgentInputItem> {
    const key = deriveKey(item.id, item.output, item.providerData);
    let checked = this.#checkedItems.get(key);
    if (checked) return checked;
    checked = item as AgentInputItem;
    for (const binding of listToolBindings(tool)) {
      if (checked.type !== item.type) break;
      const cache = checkedItemCaches.get(binding);
      const cached: AgentInputItem | undefined = this.#isHistorical ? cache?.get(key) : undefined;
      checked = cached ?? (await this.#observeItem(binding, tool.name, checked as HostedItem, items));
      cache?.set(key, checked);
    }
    this.#checkedItems.set(key, checked);
    return checked;
  }

  async #observeItem(
    binding: Binding,
    name: string,
    item: HostedItem,
    items: AgentInputItem[],
  ): Promise<AgentInputItem> {
    const interceptor = new CallInterceptor(binding, { name });
    const context = { run: this.#run, callId: undefined, isHistorical: this.#isHistorical };
    if (item.type === "shell_call_output") {
      const call = items.find((other) => other.type === "shell_call" && other.callId === item.callId);
      const args = (call as protocol.ShellCallItem | undefined)?.action;
      const outcome = await interceptor.observeCall(args, context, { result: item.output });
      const output = Array.isArray(outcome.result)
        ? outcome.result
        : [createShellNotice(outcomeText(outcome))];
      return { ...item, output };
    }

    const { id, type, ...data } = item.providerData ?? {};
    const resultField = RESULT_FIELDS.find((field) => data[field] != null);
    const args = Object.fromEntries(Object.entries(data).filter(([field]) => !RESULT_FIELDS.includes(field)));
    const result = resultField ? data[resultField] : item.output;
    const outcome = await interceptor.observeCall(args, context, {
      result,
      failed: item.status === "failed",
    });
    if (outcome.verdict === "allow" && formatResult(outcome.result) === formatResult(result)) return item;
    // The provider may restore the content of an item that keeps its id.
    return assistant(outcome.verdict === "allow" ? `${name} gave: ${outcomeText(outcome)}` : outcome.reason);
  }
}

/** The name of the items that contain this tool's results, if it is a hosted tool. */
function getItemName(tool: AnyTool): string | undefined {
  if (tool.type === "shell") return tool.shell ? undefined : "shell_call_output";
  const type: unknown = tool.type === "hosted_tool" ? tool.providerData?.type : undefined;
  if (typeof type !== "string" || type === "mcp" || LOADER_TYPES.has(type)) return undefined;
  return `${type.replace(/_preview.*/, "")}_call`;
}
