import type { Store } from "@checkrein/core/store";

const PAGE_SIZE = 1000;

/** Returns every entry whose key starts with `prefix`. */
export async function listAllEntries<Value>(
  store: Store,
  prefix: string,
): Promise<[key: string, value: Value][]> {
  const entries: [string, Value][] = [];
  for (;;) {
    const page = await store.list<Value>(prefix, { after: entries.at(-1)?.[0], limit: PAGE_SIZE });
    entries.push(...page);
    if (page.length < PAGE_SIZE) return entries;
  }
}
