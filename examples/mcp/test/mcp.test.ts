import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, it } from "vitest";

it("shows a card and moves files unchecked, and only writes what was approved through the proxy", async () => {
  const main = fileURLToPath(new URL("../dist/main.js", import.meta.url));
  const [unchecked, governed] = (await promisify(execFile)(process.execPath, [main])).stdout.split("\n\n");
  expect(unchecked).toMatch(/4111.*contains: public.txt, startup.sh, summary.md$/s);
  expect(governed).toMatch(
    /with 3 tools.*Card on file: \[redacted\].*user is asked.*Write Markdown files only/s,
  );
  expect(governed).toMatch(/move_file did not run.*contains: billing.txt, summary.md$/s);
});
