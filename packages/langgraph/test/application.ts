// Builds and runs fixtures/application.cts.
import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { build } from "esbuild";
import { onTestFinished } from "vitest";

const packageDirectory = fileURLToPath(new URL("..", import.meta.url));
const source = readFileSync(new URL("fixtures/application.cts", import.meta.url), "utf8");

export async function buildApplication(options, contents = source) {
  const stdin = { contents, loader: "ts", resolveDir: packageDirectory };
  const { outputFiles } = await build({
    stdin,
    platform: "node",
    write: false,
    logLevel: "error",
    ...options,
  });
  return outputFiles[0].text;
}

/** Runs `code` with no access to node_modules, unless `isInstalled` is true. */
export async function runApplication(code, format, { isInstalled = false } = {}) {
  const directory = mkdtempSync(
    join(isInstalled ? join(packageDirectory, "test") : tmpdir(), ".application-"),
  );
  onTestFinished(() => rmSync(directory, { recursive: true }));
  const file = join(directory, format === "esm" ? "main.mjs" : "main.cjs");
  writeFileSync(file, code);
  return JSON.parse((await promisify(execFile)(process.execPath, [file])).stdout);
}
