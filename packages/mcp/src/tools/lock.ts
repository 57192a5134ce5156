import { isDeepStrictEqual } from "node:util";
import type { Fields } from "../protocol/messages.ts";

/** An entry of a server's `tools/list`. */
export type ToolDefinition = Fields & { name: string };

const NOT_RECORDED = "It is not in the lock file.";
const CHANGED = "Its definition differs from the one in the lock file.";
const REMEDY = "Tell the user, who can review it with `checkrein mcp lock`.";
/** The values of `execution` that contain no text from the server. */
const TASK_SUPPORTS = ["forbidden", "optional", "required"].map((taskSupport) => ({ taskSupport }));

/** The part of a definition that a lock records, as plain JSON. A standard `execution` is omitted, because only the 2025 revisions list it. */
export function toLockEntry(definition: ToolDefinition): ToolDefinition {
  const { execution, ...fields } = definition;
  const isStandard = TASK_SUPPORTS.some((standard) => isDeepStrictEqual(standard, execution));
  // As the lock file stores it: a server may write -0.0 or 1e999, which JSON.stringify does not preserve.
  const json = JSON.stringify(isStandard ? fields : definition, (_, value) =>
    typeof value === "bigint" ? Number(value) : value,
  );
  return JSON.parse(json);
}

/** The definitions that a user has reviewed. */
export class ToolLock {
  readonly #entries: Map<string, ToolDefinition>;

  constructor(definitions: readonly ToolDefinition[]) {
    this.#entries = new Map(definitions.map((definition) => [definition.name, toLockEntry(definition)]));
  }

  /** Returns why the tool is blocked, or `undefined` if `definition` equals the recorded one. */
  findViolation(definition: ToolDefinition): string | undefined {
    const recorded = this.#entries.get(definition.name);
    try {
      if (isDeepStrictEqual(recorded, toLockEntry(definition))) return undefined;
    } catch {
      // A definition that is too deep to serialize cannot have been recorded.
    }
    return `${recorded ? CHANGED : NOT_RECORDED} ${REMEDY}`;
  }
}
