import { isDeepStrictEqual } from "node:util";
import type { Guard } from "../guard/guard.ts";
import { SetupError } from "../model/errors.ts";

export interface Registration<Value> {
  guard: Guard;
  /** The adapter's own state for this layer, such as its interceptor, options and original tool. */
  value: Value;
}

/** Records which guards govern each wrapped tool, so that governing twice with one guard counts a call once. */
export class GovernedRegistry<Value> {
  readonly #layers = new WeakMap<object, readonly Registration<Value>[]>();

  /** `wrapper` and `wrapped` are whatever identifies a tool even in a shallow copy, such as its function. */
  register(wrapper: object, wrapped: object | undefined, guard: Guard, value: Value): void {
    this.#layers.set(wrapper, [{ guard, value }, ...this.listLayers(wrapped)]);
  }

  /** Outermost first. Empty for a tool that is not governed. */
  listLayers(tool: unknown): readonly Registration<Value>[] {
    return this.#layers.get(Object(tool)) ?? [];
  }

  /** The value of the tool's layer for `guard`, or of its outermost layer. */
  find(tool: unknown, guard?: Guard): Value | undefined {
    return this.listLayers(tool).find((layer) => !guard || layer.guard === guard)?.value;
  }
}

/** For an adapter that keeps the options that a tool was first governed with, and would lose later ones. */
export function requireNoNewOptions(name: string, first: object, later: object): void {
  for (const [option, value] of Object.entries(later)) {
    if (value === undefined || isDeepStrictEqual(value, Reflect.get(first, option))) continue;
    throw new SetupError(`${name} is governed already. Give its ${option} where it is first governed.`);
  }
}
