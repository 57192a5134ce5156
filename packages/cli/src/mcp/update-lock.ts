import { existsSync } from "node:fs";
import type { Lock } from "@checkrein/mcp/proxy";
import { EXIT } from "../runtime/exit.ts";
import { escapeUnprintable, formatCount, print, printJson } from "../runtime/output.ts";
import { formatLockChange, listLockChanges } from "./lock-changes.ts";
import { readLockFile, writeLockFile } from "./lock-file.ts";
import { type ListedServer, listServerDefinitions, type ServerSelection } from "./server-definitions.ts";

/** Prints how the servers' definitions differ from `file`, and records them unless `check` is set. Returns the exit code. */
export async function updateLock(
  file: string,
  selection: ServerSelection,
  { check, json }: { check: boolean; json: boolean },
): Promise<number> {
  const isNew = !existsSync(file);
  const recorded = isNew ? { tools: [], instructions: {} } : await readLockFile(file);
  const servers = await listServerDefinitions(selection);
  const current = createLock(servers, recorded);
  const changes = listLockChanges(recorded, current);
  const isOutdated = isNew || changes.length > 0;
  const written = isOutdated && !check;
  if (written) await writeLockFile(file, current);

  if (json) printJson({ file, written, changes });
  else {
    for (const line of changes.flatMap(formatLockChange)) print(line);
    const status = written ? "now records" : isOutdated ? "does not match" : "already records";
    print(`${escapeUnprintable(file)} ${status} the ${formatCount(current.tools.length, "tool")}.`);
  }
  return (check && isOutdated) || servers.some(({ tools }) => !tools) ? EXIT.failed : EXIT.ok;
}

/** A server that failed keeps its `recorded` definitions. */
function createLock(servers: readonly ListedServer[], recorded: Required<Lock>): Required<Lock> {
  const definitions = servers.flatMap(
    ({ prefix, tools }) =>
      tools?.map((tool) => ({ ...tool, name: prefix + tool.name })) ??
      recorded.tools.filter(({ name }) => name.startsWith(prefix)),
  );
  const instructionEntries = servers.flatMap(({ name, tools, instructions }) => {
    if (!tools) return Object.entries(recorded.instructions).filter(([server]) => server === name);
    return instructions === undefined ? [] : [[name, instructions]];
  });
  return {
    tools: [...new Map(definitions.map((tool) => [tool.name, tool])).values()],
    instructions: Object.fromEntries(instructionEntries),
  };
}
