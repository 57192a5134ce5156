// Classifies LangChain's kinds of tool, and copies a tool so that every entry point reaches the guard.
import { SetupError } from "@checkrein/core";
import { requireAcknowledged, requireCompatible } from "@checkrein/core/adapter";
import type { CallbackManagerForToolRun } from "@langchain/core/callbacks/manager";
import { patchConfig, type RunnableToolLike } from "@langchain/core/runnables";
import {
  DynamicStructuredTool,
  DynamicTool,
  isRunnableToolLike,
  StructuredTool,
  type StructuredToolInterface,
  Tool,
} from "@langchain/core/tools";
import type { Config } from "../compat.ts";

export type AnyTool = StructuredToolInterface | DynamicTool | RunnableToolLike;

/** The signature of a tool's `_call`. */
export type ToolFunction = (
  input: unknown,
  runManager?: CallbackManagerForToolRun,
  config?: Config,
) => Promise<unknown>;

/** Compared by name, because the application may have loaded another copy of LangChain. */
const LANGCHAIN_CLASS_NAMES = new Set<string | undefined>(
  [StructuredTool, Tool, DynamicTool, DynamicStructuredTool].map(({ name }) => name),
);

export const isInvocable = (tool: unknown): tool is AnyTool =>
  typeof (tool as Partial<AnyTool> | undefined)?.invoke === "function";

/** Throws for a tool without code that the provider runs, unless it is acknowledged. */
export function requireProviderToolAcknowledged(tool: object, acknowledge?: readonly string[]): void {
  const { name, type } = tool as { name?: string; type?: string };
  // The model's calls to a function declaration come back to the application, where they are checked.
  if (type === "function" || (!type && ["schema", "input_schema"].some((key) => key in tool))) return;
  // Google's tools have one key and no name, as in `{ googleSearch: {} }`.
  const label = name ?? type ?? Object.keys(tool)[0] ?? "";
  requireAcknowledged(
    label,
    `${label} runs at the model provider, so its calls cannot be checked.`,
    acknowledge,
  );
}

/** Returns the tool, or an equivalent one, whose every invocation goes through `_call`. */
export function toStructuredTool(tool: AnyTool): StructuredTool {
  if (isRunnableToolLike(tool)) {
    const { name, description = "", schema } = tool;
    // It parses only a whole tool call, so the evaluated arguments reach its runnable unchanged.
    const func: ToolFunction = (input, runManager, config) =>
      tool.invoke(input, patchConfig(config, { callbacks: runManager?.getChild() }));
    return toStructuredTool(new DynamicStructuredTool({ name, description, schema, func }));
  }
  const overridden = ["invoke", "call"].find(
    (method) => !LANGCHAIN_CLASS_NAMES.has(getDeclaringClassName(tool, method)),
  );
  if (overridden) {
    throw new SetupError(
      `${tool.name} overrides \`${overridden}\`, which could run unchecked. Move that code to \`_call\`, or wrap the tool: ` +
        "tool((args) => original.invoke(args), { name, description, schema }).",
    );
  }
  requireCompatible("@langchain/core", "StructuredTool._call", () => "_call" in tool);
  return tool as StructuredTool;
}

function getDeclaringClassName(tool: object, method: string): string | undefined {
  let owner = tool;
  while (owner && !Object.hasOwn(owner, method)) owner = Object.getPrototypeOf(owner);
  return owner && Object.hasOwn(owner, "constructor") ? owner.constructor.name : undefined;
}

/**
 * A shallow copy of the same class. With `Object.create(tool)` each copy would have its own hidden class,
 * which slows every property read. Getters are read here, since one may use a private field.
 */
export function copyTool<Kind extends AnyTool>(tool: Kind, overrides: object): Kind {
  const { name, description, schema } = tool;
  return { __proto__: Object.getPrototypeOf(tool), ...tool, name, description, schema, ...overrides };
}

/** A tool of the same kind as `original`, whose entry points all lead to `methods`. */
export function wrapTool(
  original: AnyTool,
  tool: StructuredTool,
  methods: { invoke(input: unknown, config?: Config): Promise<unknown>; _call: ToolFunction },
): AnyTool {
  const wrapped = copyTool(tool, "func" in tool ? { ...methods, func: methods._call } : methods);
  return isRunnableToolLike(original)
    ? copyTool(original, { invoke: methods.invoke, bound: wrapped })
    : wrapped;
}

/** A copy that adds its name to `invokedNames` when it is invoked. */
export function trackInvocations<Kind extends AnyTool>(tool: Kind, invokedNames: Set<string>): Kind {
  const methods = ["invoke", "call", "func"].filter((method) => method in tool);
  const track =
    (method: string) =>
    (...args: unknown[]): unknown => {
      invokedNames.add(tool.name);
      return Reflect.apply(Reflect.get(tool, method) as ToolFunction, tool, args);
    };
  return copyTool(tool, Object.fromEntries(methods.map((method) => [method, track(method)])));
}
