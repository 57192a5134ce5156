import { RecordError } from "./entry.ts";

const [SPACE, QUOTE, BACKSLASH] = [32, 34, 92];
const KEYS_AND_BRACES = /("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|[{}]/g;

/** `JSON.parse` keeps the last of two duplicate keys, and the first may have contained calls. */
export function requireDistinctKeys(text: string, value: unknown): void {
  if (countKeysInText(text) === countKeysInValue(value)) return;
  const keySets: Set<string>[] = [];
  for (const { 0: token, 1: quoted = "", 2: colon, index } of text.matchAll(KEYS_AND_BRACES)) {
    if (token === "{") keySets.push(new Set());
    else if (token === "}") keySets.pop();
    else if (colon) {
      const key: string = JSON.parse(quoted);
      if (keySets.at(-1)?.has(key))
        throw new RecordError(`The key ${JSON.stringify(key.slice(0, 60))} is given twice. Keep one.`, index);
      keySets.at(-1)?.add(key);
    }
  }
}

/** A fast count, which lets nearly every record skip the slow search. */
function countKeysInText(text: string): number {
  let keys = 0;
  for (let colon = text.indexOf(":"); colon >= 0; colon = text.indexOf(":", colon + 1)) {
    let offset = colon - 1;
    while (text.charCodeAt(offset) <= SPACE) offset--;
    if (text.charCodeAt(offset) === QUOTE && text.charCodeAt(offset - 1) !== BACKSLASH) keys++;
  }
  return keys;
}

function countKeysInValue(root: unknown): number {
  let keys = 0;
  const stack = [root];
  while (stack.length > 0) {
    const value = stack.pop() as Record<string, unknown>;
    if (Array.isArray(value)) {
      for (const item of value) if (typeof item === "object") stack.push(item);
      continue;
    }
    for (const key in value) {
      keys++;
      if (typeof value[key] === "object") stack.push(value[key]);
    }
  }
  return keys;
}
