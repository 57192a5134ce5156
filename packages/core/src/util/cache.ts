import { LRUCache } from "lru-cache";

/** Defers `create` to the first call, for a constant that is slow to build and that many processes never use. */
export function createLazy<Value extends {}>(create: () => Value): () => Value {
  let value: Value | undefined;
  return () => (value ??= create());
}

/** Caches the results of `compute` for the `capacity` most recently used keys. */
export function cached<Value extends {}>(
  capacity: number,
  compute: (key: string) => Value,
): (key: string) => Value {
  // Created on first use, since its arrays are allocated in full.
  const getCache = createLazy(() => new LRUCache<string, Value>({ max: capacity }));
  return (key) => {
    const cache = getCache();
    let value = cache.get(key);
    if (value === undefined) {
      value = compute(key);
      cache.set(key, value);
    }
    return value;
  };
}

/** Caches the result of `compute` for each array, until one of its items is added, removed or replaced. */
export function cacheByItems<Item, Value>(
  compute: (items: readonly Item[]) => Value,
): (items: readonly Item[]) => Value {
  const cache = new WeakMap<readonly Item[], { items: Item[]; value: Value }>();
  return (items) => {
    const entry = cache.get(items);
    if (entry && hasSameItems(entry.items, items)) return entry.value;
    const value = compute(items);
    cache.set(items, { items: [...items], value });
    return value;
  };
}

/** Unlike `===`, `Object.is` does not read an object that it compares with itself, which avoids a cache miss. */
function hasSameItems(left: readonly unknown[], right: readonly unknown[]): boolean {
  if (left.length !== right.length) return false;
  for (let index = 0; index < left.length; index++) if (!Object.is(left[index], right[index])) return false;
  return true;
}
