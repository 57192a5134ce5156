import { spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished, vi } from "vitest";

export const BIN = fileURLToPath(new URL("../../bin/checkrein.js", import.meta.url));

interface Options {
  cwd?: string;
  env?: Record<string, string | undefined>;
  input?: string;
}

const inherited = Object.entries(process.env).filter(
  ([name]) => !/^(CHECKREIN_|NO_COLOR|FORCE_COLOR)/.test(name),
);

/** Starts the built CLI. The caller must stop it. */
export function startCli(args: string[], { cwd, env }: Options = {}) {
  const child = spawn(process.execPath, [BIN, ...args], {
    cwd,
    env: { ...Object.fromEntries(inherited), ...env },
  });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) {
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
    });
  }
  const ended = new Promise<{ code: number | null; stdout: string; stderr: string }>((resolve) =>
    child.on("close", (code) => resolve({ code, ...output })),
  );
  /** The first match on either stream. */
  const printed = (pattern: RegExp) =>
    vi.waitFor(() => {
      const match = pattern.exec(output.stdout + output.stderr);
      if (!match) throw new Error(`${pattern} is not in: ${output.stdout}${output.stderr}`);
      return match;
    }, 40_000);
  return { child, output, ended, printed };
}

/** Runs the built CLI until it exits. */
export function runCli(args: string[], options: Options = {}) {
  const { child, ended } = startCli(args, options);
  child.stdin.on("error", () => {}).end(options.input);
  return ended;
}

/** Creates a directory that is removed after the test. */
export function createTempDirectory(): string {
  const directory = mkdtempSync(join(tmpdir(), "checkrein-cli-"));
  onTestFinished(() => rmSync(directory, { recursive: true, force: true }));
  return directory;
}
