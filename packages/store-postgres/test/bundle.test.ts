import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isPostgresMissing } from "@checkrein/testing/postgres";
import { build } from "esbuild";
import { describe, expect, it, onTestFinished } from "vitest";
import { useServer } from "./helpers.ts";

const PROGRAM = `import { postgresStore } from "../dist/index.js";
  postgresStore(process.argv[2]).then(async (store) => {
    await store.transact((tx) => tx.set("key", "stored", "always"));
    console.log(await store.transact((tx) => tx.get("key")));
    await store.close();
  });`;

describe.skipIf(isPostgresMissing())("an esbuild bundle", () => {
  const server = useServer();

  it.each([
    ["cjs", "app.cjs"],
    ["esm", "app.mjs"],
  ])("runs as %s without node_modules", async (format, name) => {
    const cwd = mkdtempSync(join(tmpdir(), "checkrein-bundle-"));
    onTestFinished(() => rmSync(cwd, { recursive: true }));
    const stdin = { contents: PROGRAM, resolveDir: import.meta.dirname };
    const { warnings } = await build({
      stdin,
      bundle: true,
      platform: "node",
      format,
      outfile: join(cwd, name),
    });
    expect(warnings).toEqual([]);
    const args = [name, await server.createDatabase()];
    expect(execFileSync(process.execPath, args, { cwd, encoding: "utf8", env: {} })).toBe("stored\n");
  });
});
