// Claude Code saves a long output to a file before any hook receives it.
import { promises as fs } from "node:fs";
import { dirname, sep } from "node:path";
import { isRecord } from "@checkrein/core/internal/messages";

const SAVED_MCP_PATH = /saved to (.+?\.(?:txt|json))\b/;
const NOTICE = "Checkrein removed this output, because it was too long to be checked.\n";

/** Replaces the file's contents, which no rule has checked. */
export async function eraseSavedOutput({
  tool_response,
  transcript_path,
}: {
  tool_response: unknown;
  transcript_path: string;
}): Promise<void> {
  if (isRecord(tool_response)) return fs.writeFile(String(tool_response.persistedOutputPath), NOTICE);
  const reportedPath = SAVED_MCP_PATH.exec(String(tool_response))?.[1];
  const path = reportedPath && (await fs.realpath(reportedPath).catch(() => undefined));
  // An MCP server can imitate Claude Code's message, and must not be able to name any other file.
  const directory = `${await fs.realpath(dirname(transcript_path))}${sep}`;
  if (path?.startsWith(directory) && path.includes(`${sep}tool-results${sep}`))
    await fs.writeFile(path, NOTICE);
}
