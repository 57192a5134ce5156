import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createTempDirectory, runCli } from "./cli.ts";

/** Creates a directory with `files`, and returns helpers that run the CLI in it. */
export function createProject(files: Record<string, string> = {}) {
  const cwd = createTempDirectory();
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  return {
    cwd,
    run: (line: string | string[], input?: string) =>
      runCli(Array.isArray(line) ? line : line.split(" "), { cwd, input }),
    read: (name: string) => readFileSync(join(cwd, name), "utf8"),
  };
}

export const formatPolicy = (tools: string) =>
  `version: 1\nagents:\n  shop:\n    declared_tools:\n${tools.replace(/^/gm, "      ")}\n`;
