import { RequestError } from "../../model/errors.ts";
import { REDACTED } from "../../redaction/redact.ts";
import { isRecord, type Json, setOwnProperty, toCanonicalJson } from "../../util/json.ts";
import { isLongInteger } from "../../util/long-integers.ts";

/**
 * Applies an edit of `displayed`, the redacted form of `original`, to `original`. A value that the reviewer
 * did not change keeps its original, so a redaction placeholder never reaches the tool.
 */
export function applyEdit(original: unknown, displayed: Json | undefined, edited: Json): unknown {
  if (displayed !== undefined && toCanonicalJson(displayed) === toCanonicalJson(edited)) return original;

  if (Array.isArray(edited) && Array.isArray(displayed) && Array.isArray(original)) {
    return applyArrayEdit(original, displayed, edited);
  }
  if (isRecord(edited) && isRecord(displayed) && isRecord(original)) {
    const result: Record<string, unknown> = {};
    for (const [key, value] of Object.entries(edited)) {
      const isExistingKey = Object.hasOwn(displayed, key) && Object.hasOwn(original, key);
      setOwnProperty(
        result,
        requireUnredacted(key),
        isExistingKey ? applyEdit(original[key], displayed[key], value) : requireUnredacted(value),
      );
    }
    return result;
  }
  // A reviewer sees a long bigint as a string of digits, and so writes its replacement as one.
  if (typeof original === "bigint" && isLongInteger(edited)) return BigInt(edited);
  return requireUnredacted(edited);
}

/** Items are matched by their displayed value, since a reviewer may remove or reorder them. */
function applyArrayEdit(original: unknown[], displayed: Json[], edited: Json[]): unknown[] {
  const serialized = displayed.map(toCanonicalJson);
  const uniqueIndexes = new Map<string, number | undefined>();
  for (const [i, text] of serialized.entries())
    uniqueIndexes.set(text, uniqueIndexes.has(text) ? undefined : i);
  const sourceIndexes = edited.map((item) => uniqueIndexes.get(toCanonicalJson(item)));
  const isOrderUnchanged =
    edited.length === displayed.length && sourceIndexes.every((sourceIndex, i) => (sourceIndex ?? i) === i);
  return edited.map((item, i) => {
    const sourceIndex = isOrderUnchanged ? i : sourceIndexes[i];
    return sourceIndex === undefined
      ? requireUnredacted(item)
      : applyEdit(original[sourceIndex], displayed[sourceIndex], item);
  });
}

function requireUnredacted<Value extends Json>(value: Value): Value {
  if (!JSON.stringify(value).includes(REDACTED)) return value;
  const advice = "Leave that value as it was shown, or replace the whole of it.";
  throw new RequestError("invalid", `The edit changes a value that contains ${REDACTED}. ${advice}`);
}

/** True if both have the same keys and JSON types at every depth. An array's length and order may differ. */
export function haveSameTypes(a: Json, b: Json): boolean {
  return formatType(a) === formatType(b);
}

function formatType(value: Json): string {
  if (Array.isArray(value)) return `[${[...new Set(value.map(formatType))].sort()}]`;
  if (!isRecord(value)) return value === null ? "null" : typeof value;
  const members = Object.entries(value).map(
    ([key, member]) => `${JSON.stringify(key)}:${formatType(member)}`,
  );
  return `{${members.sort()}}`;
}
