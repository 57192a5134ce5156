// The values that tools have returned in a conversation, stored as digests.

import { createEchoTest } from "../../policy/provenance/echo.ts";
import { collectValues } from "../../policy/provenance/selection.ts";
import type { ToolSource } from "../../policy/rules/provenance.ts";
import { REDACTED } from "../../redaction/detector.ts";
import type { Transaction } from "../../store/store.ts";
import type { Json, JsonObject } from "../../util/json.ts";
import { DigestIndex } from "./digest-index.ts";
import type { SourceKeys } from "./keys.ts";

/** Bounds the time for which one result holds a store's lock. Further values have no source. */
const MAX_RESULT_VALUE_COUNT = 200_000;

function openIndex(tx: Transaction, keys: SourceKeys): DigestIndex {
  return new DigestIndex(tx, keys.results, { hasPointers: false });
}

/** The cost grows with the result, so call it outside a transaction. `views` are the redacted result's. */
export function digestResultValues(
  keys: SourceKeys,
  sources: readonly ToolSource[],
  views: Json[],
  args: JsonObject,
): string[] {
  const isEcho = createEchoTest(args);
  const digests: string[] = [];
  for (const { id, selector } of sources) {
    const maxCount = digests.length + MAX_RESULT_VALUE_COUNT;
    for (const value of collectValues(views, selector)) {
      if (digests.length === maxCount) break;
      if (!value.includes(REDACTED) && !isEcho(value)) digests.push(keys.digest(id + value));
    }
  }
  return digests;
}

export function storeResultDigests(tx: Transaction, keys: SourceKeys, digests: readonly string[]): void {
  openIndex(tx, keys).add(digests);
}

export function prefetchResultValues(tx: Transaction, keys: SourceKeys): void {
  openIndex(tx, keys).prefetch();
}

export function hasResultValue(
  tx: Transaction,
  keys: SourceKeys,
  { id }: ToolSource,
  value: string,
): boolean {
  return openIndex(tx, keys).has(keys.digest(id + value));
}
