// Navigates a definition that may violate the schema, so that one load reports every error.
import { isRecord } from "../../util/json.ts";
import type { Path } from "./policy-error.ts";

export interface DefinitionNode<Value = unknown> {
  value: Value;
  path: Path;
}

function listChildren({ value, path }: DefinitionNode, step: string): DefinitionNode[] {
  if (step === "[]") {
    return Array.isArray(value)
      ? value.map((item, index) => ({ value: item, path: [...path, index] }))
      : [{ value, path }];
  }
  if (!isRecord(value)) return [];
  const keys = step === "*" ? Object.keys(value) : Object.hasOwn(value, step) ? [step] : [];
  return keys.map((key) => ({ value: value[key], path: [...path, key] }));
}

/** In `selector`, `*` is any key, and `[]` is each item of an array or else the value itself. */
export function selectNodes(roots: readonly DefinitionNode[], selector: string): readonly DefinitionNode[] {
  return selector
    .split(".")
    .reduce((nodes, step) => nodes.flatMap((node) => listChildren(node, step)), roots);
}

export function selectStrings(roots: readonly DefinitionNode[], selector: string): DefinitionNode<string>[] {
  return selectNodes(roots, selector).flatMap(({ value, path }) =>
    typeof value === "string" && value ? [{ value, path }] : [],
  );
}

export function selectTools(agents: readonly DefinitionNode[]): DefinitionNode[] {
  return [...selectNodes(agents, "every_tool"), ...selectNodes(agents, "declared_tools.*")];
}
