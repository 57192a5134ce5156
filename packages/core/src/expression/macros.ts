import { BudgetError } from "./budget.ts";
import type { Frame, Program } from "./frame.ts";
import { UnknownValueError } from "./unknown-value.ts";
import { createOverloadError, getTypeName, isMap, listEntries, Optional, TypedMap } from "./values.ts";

/** The cost of constructing an error. */
const ERROR_STEP_COUNT = 100;

export function requireBoolean(value: unknown): boolean {
  if (typeof value === "boolean") return value;
  throw new TypeError(`A condition returned ${getTypeName(value)}, expected true or false`);
}

/** In CEL, an operand that determines the result absorbs another operand's error, in either order. */
function tryCondition(condition: Program, frame: Frame): boolean | { error: unknown } {
  try {
    return requireBoolean(condition(frame));
  } catch (error) {
    if (error instanceof BudgetError) throw error;
    frame.spendSteps(ERROR_STEP_COUNT);
    return { error };
  }
}

/** `||` when `shortCircuitValue` is true, and `&&` when it is false. */
export function createLogicalOperator(shortCircuitValue: boolean, left: Program, right: Program): Program {
  return (frame) => {
    const first = tryCondition(left, frame);
    if (typeof first === "boolean") return first === shortCircuitValue ? first : requireBoolean(right(frame));
    if (tryCondition(right, frame) === shortCircuitValue) return shortCircuitValue;
    throw first.error;
  };
}

/** The iterations of one macro call. */
interface Loop {
  /** With one variable, its values. With two, the values of the first: indexes or keys. */
  items: readonly unknown[];
  /** Binds the variables for the iteration at `index`, and charges for it. */
  enterIteration(index: number): Frame;
}

type Bodies = [first: Program, second?: Program];

export interface Macro {
  variableCount: 1 | 2;
  returnType: string;
  /** Returns one array for each variable, of the values that it is bound to. */
  listValues(range: unknown, frame: Frame): (readonly unknown[])[];
  run(loop: Loop, bodies: Bodies): unknown;
}

function listItems(range: unknown, frame: Frame): (readonly unknown[])[] {
  return Array.isArray(range) ? [range] : listPairs(range, frame).slice(0, 1);
}

function listPairs(range: unknown, frame: Frame): (readonly unknown[])[] {
  if (Array.isArray(range)) {
    frame.spendSteps(range.length);
    return [range.map((_, index) => BigInt(index)), range];
  }
  if (!isMap(range)) throw createOverloadError("Iteration", range);
  const entries = listEntries(range, frame);
  return [entries.map(([key]) => key), entries.map(([, value]) => value)];
}

function listOptionalValue(range: unknown): (readonly unknown[])[] {
  const { value } = requireOptional(range);
  return [value === undefined ? [] : [value]];
}

export function requireOptional(value: unknown): Optional {
  if (value instanceof Optional) return value;
  throw new TypeError(`Expected an optional, such as args.?note, but got ${getTypeName(value)}`);
}

function createQuantifier(shortCircuitValue: boolean): Macro["run"] {
  return ({ items, enterIteration }, [condition]) => {
    let failure: { error: unknown } | undefined;
    for (let index = 0; index < items.length; index++) {
      const outcome = tryCondition(condition, enterIteration(index));
      if (outcome === shortCircuitValue) return shortCircuitValue;
      if (typeof outcome !== "boolean") failure ??= outcome;
    }
    if (failure) throw failure.error;
    return !shortCircuitValue;
  };
}

/** Continues past an unknown value, so that one evaluation requests all the paths or facts of a list. */
function collectResults<Result>(
  { items, enterIteration }: Loop,
  filter: Program | undefined,
  transform: (frame: Frame, item: unknown) => Result,
): Result[] {
  const results: Result[] = [];
  let unresolved: UnknownValueError | undefined;
  for (let index = 0; index < items.length; index++) {
    const frame = enterIteration(index);
    try {
      if (!filter || requireBoolean(filter(frame))) results.push(transform(frame, items[index]));
    } catch (error) {
      if (!(error instanceof UnknownValueError)) throw error;
      frame.spendSteps(ERROR_STEP_COUNT);
      unresolved = error;
    }
  }
  if (unresolved) throw unresolved;
  return results;
}

function filterItems(loop: Loop, [condition]: Bodies): unknown[] {
  return collectResults(loop, condition, (_, item) => item);
}

function transformList(loop: Loop, [first, second]: Bodies): unknown[] {
  return collectResults(loop, second && first, second ?? first);
}

function transformMap(loop: Loop, [first, second]: Bodies): TypedMap {
  const map = new TypedMap();
  collectResults(loop, second && first, (frame, key) => map.addEntry(key, (second ?? first)(frame)));
  return map;
}

const matchesAll = createQuantifier(false);
const matchesAny = createQuantifier(true);
const matchesOne: Macro["run"] = (loop, bodies) => filterItems(loop, bodies).length === 1;
const mapOptional: Macro["run"] = (loop, bodies) => new Optional(transformList(loop, bodies)[0]);
const flatMapOptional: Macro["run"] = (loop, bodies) =>
  requireOptional(loop.items.length === 0 ? new Optional() : transformList(loop, bodies)[0]);

const OVER_ITEMS = { variableCount: 1, listValues: listItems } as const;
const OVER_PAIRS = { variableCount: 2, listValues: listPairs } as const;
const OVER_OPTIONAL = {
  variableCount: 1,
  listValues: listOptionalValue,
  returnType: "optional_type",
} as const;

/** The macros that bind variables to the contents of their receiver, by signature. */
export const MACROS: ReadonlyMap<string, Macro> = new Map<string, Macro>([
  ["a.all(b, c)", { ...OVER_ITEMS, returnType: "bool", run: matchesAll }],
  ["a.all(b, c, d)", { ...OVER_PAIRS, returnType: "bool", run: matchesAll }],
  ["a.exists(b, c)", { ...OVER_ITEMS, returnType: "bool", run: matchesAny }],
  ["a.exists(b, c, d)", { ...OVER_PAIRS, returnType: "bool", run: matchesAny }],
  ["a.exists_one(b, c)", { ...OVER_ITEMS, returnType: "bool", run: matchesOne }],
  ["a.exists_one(b, c, d)", { ...OVER_PAIRS, returnType: "bool", run: matchesOne }],
  ["a.existsOne(b, c)", { ...OVER_ITEMS, returnType: "bool", run: matchesOne }],
  ["a.existsOne(b, c, d)", { ...OVER_PAIRS, returnType: "bool", run: matchesOne }],
  ["a.filter(b, c)", { ...OVER_ITEMS, returnType: "list", run: filterItems }],
  ["a.map(b, c)", { ...OVER_ITEMS, returnType: "list", run: transformList }],
  ["a.map(b, c, d)", { ...OVER_ITEMS, returnType: "list", run: transformList }],
  ["a.transformList(b, c, d)", { ...OVER_PAIRS, returnType: "list", run: transformList }],
  ["a.transformList(b, c, d, e)", { ...OVER_PAIRS, returnType: "list", run: transformList }],
  ["a.transformMap(b, c, d)", { ...OVER_PAIRS, returnType: "map", run: transformMap }],
  ["a.transformMap(b, c, d, e)", { ...OVER_PAIRS, returnType: "map", run: transformMap }],
  ["a.optMap(b, c)", { ...OVER_OPTIONAL, run: mapOptional }],
  ["a.optFlatMap(b, c)", { ...OVER_OPTIONAL, run: flatMapOptional }],
]);
