import type { Risk } from "../model/call.ts";
import type { CheckOptions } from "./lifecycle.ts";

export interface HarnessOptions extends Pick<CheckOptions, "schema" | "needsApproval"> {
  /** Names for positional parameters. Without it, the function takes one object. */
  params?: readonly string[];
  risk?: Risk;
}

type Harnessed<This, Params extends unknown[], Result> = (
  this: This,
  ...params: Params
) => Promise<Awaited<Result>>;

interface HarnessDecorator {
  <This, Params extends unknown[], Result>(
    method: (this: This, ...params: Params) => Promise<Result>,
    context: ClassMethodDecoratorContext<This>,
  ): (this: This, ...params: Params) => Promise<Result>;
  /** With `experimentalDecorators`. */
  <Method extends (...params: never[]) => Promise<unknown>>(
    target: object,
    name: string,
    descriptor: TypedPropertyDescriptor<Method>,
  ): TypedPropertyDescriptor<Method>;
}

/** Wraps a function, or decorates a method. A block or a withheld result throws `BlockedError`. */
export interface Harness extends HarnessDecorator {
  <This, Params extends unknown[], Result>(
    handler: (this: This, ...params: Params) => Result,
    options?: HarnessOptions,
  ): Harnessed<This, Params, Result>;
  <This, Params extends unknown[], Result>(
    name: string,
    handler: (this: This, ...params: Params) => Result,
    options?: HarnessOptions,
  ): Harnessed<This, Params, Result>;
  (options: HarnessOptions & { name?: string }): HarnessDecorator;
}
