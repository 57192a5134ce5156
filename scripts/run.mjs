import { spawnSync } from "node:child_process";
import { readManifest, root } from "./packages.mjs";

const env = { ...process.env, TURBO_TELEMETRY_DISABLED: "1", LANGSMITH_TRACING: "false" };

/** Runs the npm that started this script, and exits if it fails. With `quiet`, output is printed only on failure. */
export function runNpm(args, { quiet = false } = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [process.env.npm_execpath, ...args], {
    cwd: root,
    env,
    stdio: quiet ? "pipe" : "inherit",
    encoding: "utf8",
  });
  if (status === 0) return;
  if (quiet) process.stderr.write(`${stdout}${stderr}`);
  process.exit(status ?? 1);
}

/** Runs the pnpm version in `packageManager` through npm, so that it needs no global installation. */
export function runPnpm(args, options) {
  runNpm(["exec", "--yes", "--", readManifest(root).packageManager, ...args], options);
}
