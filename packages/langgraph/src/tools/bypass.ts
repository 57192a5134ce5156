// A `ToolNode` subclass can reach its original tools through a closure, which no inspection can find.

import { SetupError } from "@checkrein/core";
import { AsyncVariable } from "@checkrein/core/internal";
import type { Preauthorizations } from "./preauthorization.ts";
import type { AnyTool, ToolFunction } from "./wrap.ts";

export const SUBCLASS_REMEDY = "Construct the node with governTools(tools, guard) instead.";

interface NodeScope {
  ungovernedTools: readonly AnyTool[];
  preauthorizations: Preauthorizations;
  /** Recorded as well as thrown, because the subclass may catch it. */
  error?: SetupError;
}

const scopes = new AsyncVariable<NodeScope | undefined>();
const trappedTools = new WeakSet<AnyTool>();

/** Makes `tool` throw inside `runWithoutBypass`. Anywhere else it behaves as before. */
export function trapBypass(tool: AnyTool): void {
  if (trappedTools.has(tool)) return;
  const method = "_call" in tool ? "_call" : "invoke";
  const original = Reflect.get(tool, method) as ToolFunction;
  function trap(this: AnyTool, ...args: unknown[]): unknown {
    const scope = scopes.get();
    if (!scope?.ungovernedTools.includes(tool)) return Reflect.apply(original, this, args);
    scope.error = new SetupError(
      `This ToolNode subclass invoked ${tool.name} without \`this.tools\`, so the call did not run. ${SUBCLASS_REMEDY}`,
    );
    return Promise.reject(scope.error);
  }
  Object.defineProperty(tool, method, { value: trap, configurable: true, writable: true });
  trappedTools.add(tool);
}

/** Runs a subclass's code, and rejects if it invoked one of the ungoverned tools. */
export async function runWithoutBypass(scope: NodeScope, run: () => Promise<unknown>): Promise<unknown> {
  const output = await scopes.run(scope, run);
  if (scope.error) throw scope.error;
  return output;
}

/** Inside `runWithoutBypass`, the node may have authorized the call already. */
export function claimPreauthorization(
  ...call: Parameters<Preauthorizations["claimCall"]>
): ReturnType<Preauthorizations["claimCall"]> | undefined {
  return scopes.get()?.preauthorizations.claimCall(...call);
}

/** A governed tool's handler is the original tool, and may invoke other tools. */
export function allowOriginalTools<Result>(callback: () => Result): Result {
  return scopes.get() ? scopes.run(undefined, callback) : callback();
}
