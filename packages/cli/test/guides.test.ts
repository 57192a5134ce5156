import { exec } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, it } from "vitest";
import { BIN, createTempDirectory } from "./helpers/cli.ts";

const APPROVAL_ID = /\b[a-z0-9]{20,}\b/;

it.each([
  { page: "README.md", minCommandCount: 1 },
  { page: "docs/getting-started.md", minCommandCount: 7 },
  { page: "docs/rollout.md", minCommandCount: 11 },
])("the commands in $page print what it shows", async ({ page, minCommandCount }) => {
  const guide = readFileSync(new URL(`../../../${page}`, import.meta.url), "utf8");
  const cwd = createTempDirectory();
  symlinkSync(fileURLToPath(new URL("../node_modules", import.meta.url)), join(cwd, "node_modules"));
  mkdirSync(join(cwd, "bin"));
  writeFileSync(join(cwd, "bin/checkrein"), `#!/bin/sh\nexec node "${BIN}" "$@"\n`, { mode: 0o755 });
  const env = { PATH: `${join(cwd, "bin")}${delimiter}${process.env.PATH}` };

  let commandCount = 0;
  // A guide writes `ID` for the approval id that an earlier command printed.
  let approvalId = "ID";
  for (const [, language, body] of guide.matchAll(/^```(\w+)\n(.*?)^```/gms)) {
    const file = /^(?:#|\/\/) (\S+)\n/.exec(body)?.[1];
    if (file) writeFileSync(join(cwd, file), body);
    for (const step of language === "console" ? body.split(/^\$ /m).slice(1) : []) {
      const [command, ...shown] = step.split("\n");
      const { stdout } = await promisify(exec)(command.replace(/\bID\b/, approvalId), { cwd, env });
      approvalId = APPROVAL_ID.exec(stdout)?.[0] ?? approvalId;
      expect(stdout.replace(approvalId, "ID"), command).toBe(shown.join("\n"));
      commandCount++;
    }
  }
  expect(commandCount).toBeGreaterThanOrEqual(minCommandCount);
});
