import { type EventIndex, INDEX_FIELDS } from "@checkrein/core/store";

/** The length of the indexed prefix of a name. A whole name may be too long for a B-tree. */
export const INDEXED_LENGTH = 200;
export const HOUR = 3_600_000;
export const HOUR_OF_EVENT = `floor(time / ${HOUR}) * ${HOUR}`;
const VERSION_1_KIND_FIELDS = "type, agent, tool, verdict, rule";
export const KIND_FIELDS = `${VERSION_1_KIND_FIELDS}, "ruleName", "warningNames"`;
/** The fields that the events of one row of `tallies` share: `KIND_FIELDS`, then the tenant. */
export const SHARED_FIELDS = [
  "type",
  "agent",
  "tool",
  "verdict",
  "rule",
  "ruleName",
  "warningNames",
  "tenant",
] as const satisfies (keyof EventIndex)[];
/** Identifies a row of `tallies`. Without a tenant or a name, it is the digest that schema version 1 stored. */
export const KIND_OF_EVENT = `sha256(convert_to(row(${VERSION_1_KIND_FIELDS})::text
  || coalesce(nullif(row("ruleName", "warningNames")::text, '(,)'), '') || coalesce('@' || tenant, ''), 'UTF8'))`;

/** PostgreSQL's text cannot contain NUL or a lone surrogate, so a name is stored with JSON's escapes. */
export function toColumn(name: string | undefined): string | null {
  return name === undefined ? null : JSON.stringify(String(name)).slice(1, -1);
}

function fromColumn(stored: string): string {
  if (!stored.includes("\\")) return stored;
  try {
    const name: string = JSON.parse(`"${stored}"`);
    if (toColumn(name) === stored) return name;
  } catch {}
  // `toColumn` cannot produce this value and no search matches it, so it must fail verification.
  return `\0${stored}`;
}

/** Decodes a row's searchable columns in place. */
export function decodeNames<Row extends Partial<EventIndex>>(row: Row): Row {
  const fields: Record<string, unknown> = row;
  for (const field of INDEX_FIELDS) {
    const stored = fields[field];
    if (stored !== undefined) fields[field] = stored === null ? undefined : fromColumn(stored as string);
  }
  return row;
}

/** Returns the exclusive upper bound of the keys under `prefix`, which ends in `/`. */
export function getPrefixEnd(prefix: string): string {
  return `${prefix.slice(0, -1)}0`;
}

const TEXT_OID = 25;
const MAX_BYTES_PER_CODE_UNIT = 3;

/** A `text[]` in PostgreSQL's binary form, which avoids escaping every quote in JSON. */
export function encodeTextArray(items: (string | null)[]): Buffer {
  // Dimensions, flags, the items' type, their number, and the first index.
  const header = [1, 0, TEXT_OID, items.length, 1];
  let size = 4 * (header.length + items.length);
  // An upper bound, since measuring an item costs as much as writing it.
  for (const item of items) if (item) size += MAX_BYTES_PER_CODE_UNIT * item.length;
  const bytes = Buffer.allocUnsafe(size);
  let offset = 0;
  for (const field of header) offset = bytes.writeInt32BE(field, offset);
  for (const item of items) {
    const length = item ? bytes.write(item, offset + 4) : 0;
    offset = bytes.writeInt32BE(item === null ? -1 : length, offset) + length;
  }
  return bytes.subarray(0, offset);
}
