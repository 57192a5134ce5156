// Claude Code quotes a changed file to the model, in a reminder that no hook receives.
import { accessSync, constants, readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { deriveKey } from "@checkrein/core/adapter";
import { parseScript } from "@checkrein/core/internal/authoring";
import type { HookResponse, HostCall } from "./hosts/host.ts";
import type { HookSession } from "./session.ts";
import type { TrackedFiles } from "./session-state.ts";

const EDITING_TOOLS = new Set(["Write", "Edit", "MultiEdit", "NotebookEdit"]);
/** Claude Code tracks the file that one of these commands prints. */
const PRINTING_COMMAND = /\b(?:cat|nl|bat|grep|rg)\b/;
/** Far more than Claude Code reads of a file. */
const MAX_FILE_BYTES = 4 * 2 ** 20;
/** The reminder quotes this many lines before and after each change. */
const CONTEXT_LINE_COUNT = 8;

/** Records the files that the host will quote if they change, after `call` has succeeded. */
export async function trackFiles(session: HookSession, call: HostCall): Promise<void> {
  const { tool } = call;
  const paths = listPaths(call).map((path) => resolve(session.cwd, path));
  // A command may change a file and print it too, and the host still quotes that change.
  const retained = tool === "Bash" && paths.length > 0 ? await session.state.readTrackedFiles() : {};
  const updates: TrackedFiles = {};
  for (const path of paths) {
    const version = readVersion(path);
    if (version === undefined || retained[path]) continue;
    // The host does not quote a file whose last use was `Read`.
    updates[path] =
      tool === "Read" ? undefined : { tool, version, digest: await digestRedactedLines(session, tool, path) };
  }
  await session.state.updateTrackedFiles(updates);
}

/** Returns a stop if the host is about to quote a file that has a value which the policy redacts. */
export async function checkChangedFiles(session: HookSession): Promise<HookResponse | undefined> {
  const updates: TrackedFiles = {};
  for (const [path, file] of Object.entries(await session.state.readTrackedFiles())) {
    const version = readVersion(path);
    if (!file || version === undefined || version === file.version) continue;
    const digest = await digestRedactedLines(session, file.tool, path);
    if (digest !== undefined && digest !== file.digest) {
      const problem = `${path} has changed, and Claude Code would quote it to the model without redaction.`;
      return { action: "stop", reason: `Checkrein stopped this turn: ${problem} To continue, run /compact.` };
    }
    updates[path] = { tool: file.tool, version, digest };
  }
  await session.state.updateTrackedFiles(updates);
  return undefined;
}

/**
 * Digests a file up to the end of the context of its last redacted line, or returns `undefined` if it has none.
 * While that part is unchanged, no reminder quotes a redacted value.
 */
async function digestRedactedLines(
  session: HookSession,
  tool: string,
  path: string,
): Promise<string | undefined> {
  const { redact } = (await session.getGuard()).describe({ name: tool });
  const text = readFileSync(path, "utf8");
  const redacted = String(redact?.(text) ?? text);
  if (redacted === text) return undefined;
  const lines = text.split("\n");
  const redactedLines = redacted.split("\n");
  // From the end, because a placeholder may replace several lines.
  const lastIndex = lines.findLastIndex((line, index) => line !== redactedLines.at(index - lines.length));
  return deriveKey(lines.slice(0, lastIndex + 1 + CONTEXT_LINE_COUNT));
}

function listPaths({ tool, args }: HostCall): string[] {
  const { command, file_path: path = args.notebook_path } = args;
  if (tool === "Read" || EDITING_TOOLS.has(tool)) return typeof path === "string" ? [path] : [];
  if (tool !== "Bash" || typeof command !== "string" || !PRINTING_COMMAND.test(command)) return [];
  try {
    return parseScript(command).commands.flatMap(({ words: [program, ...operands] }) =>
      PRINTING_COMMAND.test(program?.value ?? "") ? operands.map(({ value }) => value) : [],
    );
  } catch (error) {
    // It exceeds the parser's limits, and the host tracks only simple commands.
    if (error instanceof RangeError) return [];
    throw error;
  }
}

/** Returns `undefined` unless `path` is a file that the host could quote. */
function readVersion(path: string): string | undefined {
  try {
    accessSync(path, constants.R_OK);
    const stats = statSync(path);
    return stats.isFile() && stats.size <= MAX_FILE_BYTES ? `${stats.mtimeMs} ${stats.size}` : undefined;
  } catch {
    return undefined;
  }
}
