// Selects the scalars that a path of a `provenance` rule refers to.
import type { ValueSource } from "../../model/provenance.ts";
import type { Json } from "../../util/json.ts";

export type Scalar = string | number | boolean;

/** Each step is a key, or `*` for any key. A path passes through arrays. */
export type Selector = readonly string[];

export interface SelectionVisitor {
  /** `path` is reused, so a visitor that keeps it must copy it. */
  onScalar(value: Scalar, path: Readonly<ValueSource["path"]>): void;
  /** Called for each map key under the selected values. */
  onKey?(key: string): void;
  /** Called for a scalar where the selector expects a map. */
  onMismatch?(path: Readonly<ValueSource["path"]>): void;
}

export function parseSelector(path: string | undefined): Selector {
  return path === undefined ? [] : path.split(".");
}

/** Visits every scalar under the values that `selector` selects in `root`. It skips `null`. */
export function visitSelection(root: Json | undefined, selector: Selector, visitor: SelectionVisitor): void {
  visitValue(root, selector, 0, [], visitor);
}

function visitValue(
  value: Json | undefined,
  selector: Selector,
  depth: number,
  path: ValueSource["path"],
  visitor: SelectionVisitor,
): void {
  if (value === undefined || value === null) return;
  const step = selector[depth];
  if (typeof value !== "object") {
    if (step === undefined) visitor.onScalar(value, path);
    else visitor.onMismatch?.(path);
  } else if (Array.isArray(value)) {
    for (let index = 0; index < value.length; index++) {
      path.push(index);
      visitValue(value[index], selector, depth, path, visitor);
      path.pop();
    }
  } else {
    for (const key of step === undefined || step === "*" ? Object.keys(value) : [step]) {
      if (!Object.hasOwn(value, key)) continue;
      if (step === undefined) visitor.onKey?.(key);
      path.push(key);
      visitValue(value[key], selector, depth + 1, path, visitor);
      path.pop();
    }
  }
}

/** The string forms of the selected scalars, since `7` and `"7"` are one value. */
export function collectValues(root: Json | undefined, selector: Selector): Set<string> {
  const values = new Set<string>();
  const addValue = (value: Scalar): void => void values.add(String(value));
  // Map keys count only when the whole value is selected.
  visitSelection(root, selector, { onScalar: addValue, onKey: selector.length === 0 ? addValue : undefined });
  return values;
}
