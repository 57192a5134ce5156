import { isLock, type Lock } from "@checkrein/mcp/proxy";
import writeFileAtomic from "write-file-atomic";
import { readJsonFile } from "../operations/json-file.ts";
import { UsageError } from "../runtime/exit.ts";
import { escapeLines } from "../runtime/output.ts";

const VERSION = 1;

export async function readLockFile(path: string): Promise<Required<Lock>> {
  const content = await readJsonFile(path, "the lock file that `checkrein mcp lock` writes");
  if (Object(content).version !== VERSION || !isLock(content)) {
    throw new UsageError(
      `${path} is not a lock file: it needs "version": ${VERSION}, and "tools" as an array of definitions with names. Its "instructions" map server names to strings.`,
    );
  }
  const { tools, instructions = {} } = content;
  const names = tools.map(({ name }) => name);
  if (new Set(names).size === names.length) return { tools, instructions };
  const repeatedName = names.find((name, index) => names.indexOf(name) !== index);
  throw new UsageError(
    `${path} records the tool ${JSON.stringify(repeatedName)} twice. Remove one definition.`,
  );
}

/** Sorted, and with invisible characters escaped, so that a review of the file shows each change. */
export function writeLockFile(path: string, { instructions, ...lock }: Lock): Promise<void> {
  const tools = lock.tools.toSorted((first, second) => (first.name < second.name ? -1 : 1));
  return writeFileAtomic(
    path,
    `${escapeLines(JSON.stringify({ version: VERSION, instructions, tools }, null, 2))}\n`,
  );
}
