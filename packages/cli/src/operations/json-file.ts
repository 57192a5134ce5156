import { readFile } from "node:fs/promises";
import { createTextDecoder } from "@checkrein/core/internal/authoring";
import { UsageError } from "../runtime/exit.ts";

export async function readJsonFile(
  path: string,
  description: string,
  parse: (text: string) => unknown = JSON.parse,
): Promise<unknown> {
  let text = "";
  try {
    const bytes = await readFile(path);
    text = createTextDecoder(bytes).decode(bytes);
    return parse(text);
  } catch (error) {
    // The parser's message quotes the file, which may contain secrets.
    const { code, message } = error as NodeJS.ErrnoException;
    const offset = / at position (\d+)/.exec(message)?.[1];
    const location = offset ? ` (line ${text.slice(0, Number(offset)).split("\n").length})` : "";
    const isSystemError = "syscall" in (error as Error);
    const reason =
      code === "ENOENT"
        ? "there is no such file"
        : isSystemError
          ? code
          : `it is not JSON in UTF-8${location}`;
    throw new UsageError(`Cannot read ${path} as ${description}: ${reason}.`);
  }
}
