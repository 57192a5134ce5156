import { isDeepStrictEqual } from "node:util";
import { isRecord } from "@checkrein/core/internal";
import type { Lock, ToolDefinition } from "@checkrein/mcp/proxy";
import { colorize, escapeUnprintable } from "../runtime/output.ts";

interface FieldChange {
  /** Such as `inputSchema.properties.path.description`. */
  path: string;
  before?: unknown;
  after?: unknown;
}

/** A change to a tool, or to the instructions of a server. */
type LockChange = ({ tool: string } | { server: string }) & {
  change: "added" | "changed" | "removed";
  fields: FieldChange[];
};

export function listLockChanges(recorded: Required<Lock>, current: Required<Lock>): LockChange[] {
  const instructionChanges = listFieldChanges(recorded.instructions, current.instructions, []).map(
    ({ path: server, before, after }): LockChange => ({
      server,
      change: before === undefined ? "added" : after === undefined ? "removed" : "changed",
      fields: [{ path: "instructions", before, after }],
    }),
  );
  return [...instructionChanges, ...listToolChanges(recorded.tools, current.tools)];
}

function listToolChanges(
  recorded: readonly ToolDefinition[],
  current: readonly ToolDefinition[],
): LockChange[] {
  const unmatched = new Map(recorded.map((definition) => [definition.name, definition]));
  const changes = current.flatMap((definition): LockChange[] => {
    const { name } = definition;
    const before = unmatched.get(name);
    unmatched.delete(name);
    const fields = listFieldChanges(before ?? { name }, definition, []);
    return before && fields.length === 0
      ? []
      : [{ tool: name, change: before ? "changed" : "added", fields }];
  });
  return [
    ...changes,
    ...[...unmatched.keys()].map((tool): LockChange => ({ tool, change: "removed", fields: [] })),
  ];
}

function listFieldChanges(before: unknown, after: unknown, path: string[]): FieldChange[] {
  if (!isRecord(before) || !isRecord(after))
    return isDeepStrictEqual(before, after) ? [] : [{ path: path.join("."), before, after }];
  const [beforeFields, afterFields] = [new Map(Object.entries(before)), new Map(Object.entries(after))];
  return [...new Set([...beforeFields.keys(), ...afterFields.keys()])].flatMap((key) =>
    listFieldChanges(beforeFields.get(key), afterFields.get(key), [...path, key]),
  );
}

/** Each value is one whole line of JSON, so that a server can neither hide text nor imitate a line. */
export function formatLockChange({ change, fields, ...subject }: LockChange): string[] {
  const title = "tool" in subject ? subject.tool : `the instructions of ${subject.server || "the server"}`;
  const formatValue = (sign: "-" | "+", path: string, value: unknown): string[] =>
    value === undefined
      ? []
      : [colorize(sign === "+" ? "green" : "red", `  ${sign} ${path}: ${JSON.stringify(value)}`)];
  return [
    `${change} ${escapeUnprintable(title)}`,
    ...fields.flatMap(({ path, before, after }) => [
      ...formatValue("-", path, before),
      ...formatValue("+", path, after),
    ]),
  ];
}
