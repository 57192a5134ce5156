import type { Json, JsonObject } from "../util/json.ts";
import type { ValueTest } from "./detector.ts";

/** The keys of a record such as `{ name: "SMTP_PASSWORD", value: "…" }`. */
export const NAME_KEY =
  "(?:[a-z]{0,16}[_-]?(?:name|key)|k|field|label|header|variable|var|setting|property|param(?:eter)?|option|attribute|id|type)";
export const VALUE_KEY = "(?:[a-z]{0,16}[_-]?values?|val|v|content|default)";

const IS_NAME_KEY = new RegExp(`^${NAME_KEY}$`, "i");
const IS_VALUE_KEY = new RegExp(`^${VALUE_KEY}$`, "i");
const COLUMNS_KEY = /^(?:columns|cols|headers?|fields|column_?names)$/i;
const ROWS_KEY = /^(?:rows|data|values|records|results)$/i;
/** A fast test that matches every `VALUE_KEY` and `COLUMNS_KEY`. */
const MAY_BE_PAIRED = /val|^(?:v$|co|default|header|fields)/i;
const LABEL = /^[A-Za-z_][A-Za-z_ .-]{0,63}\d?$/;
const MAX_NAME_LENGTH = 128;

/** What a member's siblings imply about it. */
export interface Pairing {
  test?: ValueTest | undefined;
  /** For a table or one of its rows: the test for each column. */
  columns?: readonly (ValueTest | undefined)[] | undefined;
}

export type Pairings = Map<string | number, Pairing>;
type GetValueTest = (name: string) => ValueTest | undefined;

/** Finds the members of `object` that another member names. */
export function pairObjectMembers(
  object: JsonObject,
  keys: string[],
  getValueTest: GetValueTest,
): Pairings | undefined {
  if (!keys.some((key) => MAY_BE_PAIRED.test(key))) return undefined;
  const tests: ValueTest[] = [];
  let columns: Pairing["columns"];
  for (const key of keys) {
    const value = object[key];
    if (typeof value === "string") {
      // A stream's `{ type: "token", content }` is not a credential.
      const isName =
        value.length <= MAX_NAME_LENGTH &&
        IS_NAME_KEY.test(key) &&
        !(key === "type" && /^token$/i.test(value));
      const test = isName ? getValueTest(value) : undefined;
      if (test) tests.push(test);
    } else if (Array.isArray(value) && COLUMNS_KEY.test(key)) columns ??= readColumns(value, getValueTest);
  }
  if (tests.length === 0 && !columns) return undefined;
  const test: ValueTest = (value) => tests.some((nameTest) => nameTest(value));
  const pairings: Pairings = new Map();
  for (const key of keys) {
    if (tests.length > 0 && IS_VALUE_KEY.test(key)) pairings.set(key, { test });
    else if (columns && ROWS_KEY.test(key)) pairings.set(key, { columns });
  }
  return pairings;
}

/** Finds the items that the preceding item names, as in a tuple or `argv`, or that a header row names. */
export function pairArrayItems(
  items: Json[],
  inherited: Pairing["columns"],
  getValueTest: GetValueTest,
): Pairings | undefined {
  const [first] = items;
  const headerColumns = Array.isArray(first) ? readColumns(first, getValueTest) : undefined;
  let pairings: Pairings | undefined;
  for (let index = 0; index < items.length; index++) {
    const item = items[index];
    const previous = items[index - 1];
    let pairing: Pairing | undefined;
    if (Array.isArray(item)) {
      const columns = inherited ?? (index > 0 ? headerColumns : undefined);
      pairing = columns && { columns };
    } else if (inherited?.[index]) pairing = { test: inherited[index] };
    else if (
      typeof item === "string" &&
      typeof previous === "string" &&
      isPair(previous, item, items.length)
    ) {
      const test = getValueTest(previous);
      pairing = test && { test };
    }
    if (!pairing) continue;
    pairings ??= new Map();
    pairings.set(index, pairing);
  }
  return pairings;
}

/** Distinguishes `["password", "hunter2"]` from a list of names or sentences. */
function isPair(name: string, value: string, itemCount: number): boolean {
  if (name.length > MAX_NAME_LENGTH || !/^[\w.-]+(?: [\w.-]+)?$/.test(name) || value.startsWith("--"))
    return false;
  if (name.startsWith("-")) return !value.startsWith("-") && !name.startsWith("--no-");
  if (/^(?:Bearer|Basic) /.test(value)) return true;
  if (itemCount % 2 !== 0) return false;
  // A word is a value only beside an environment variable's name, and only if it is not such a name itself.
  if (LABEL.test(value) && !/^[a-z]{5,}\d$/.test(value))
    return itemCount === 2 && /^[A-Z]+_[A-Z_]+$/.test(name) && /[a-z]/.test(value);
  return !/^[a-z]+(?:[_-][a-z\d]+)+$/.test(value) || /\d\d/.test(value);
}

function readColumns(header: Json[], getValueTest: GetValueTest): Pairing["columns"] {
  const names = header.map((column) =>
    typeof column === "object" && column !== null && "name" in column ? column.name : column,
  );
  if (!names.every((name): name is string => typeof name === "string" && LABEL.test(name))) return undefined;
  const columns = names.map(getValueTest);
  // With two columns and a name only in the first, this is a list of name/value tuples.
  return columns.some(Boolean) && !(columns.length === 2 && !columns[1]) ? columns : undefined;
}
