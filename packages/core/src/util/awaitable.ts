export type Awaitable<Value> = Value | Promise<Value>;

/** Unlike `instanceof`, it recognizes a promise of another realm, as under Jest. */
export function isPromise<Value>(value: Awaitable<Value>): value is Promise<Value> {
  return typeof (value as Partial<Promise<Value>> | undefined)?.then === "function";
}

/** Like `then`, and creates no promise for a value that is not one. */
export function mapAwaitable<Value, Result>(
  value: Awaitable<Value>,
  map: (value: Value) => Awaitable<Result>,
): Awaitable<Result> {
  return isPromise(value) ? value.then(map) : map(value);
}

/** `setTimeout` fires at once for a longer delay. */
export const MAX_TIMER_DELAY_MS = 2 ** 31 - 1;
