import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, it } from "vitest";

it("provenance blocks only the planted payment, and labels block both", async () => {
  const main = fileURLToPath(new URL("../dist/main.js", import.meta.url));
  const { stdout } = await promisify(execFile)(process.execPath, [main]);
  const blockedByLabels = expect.stringMatching(/did not run.*has read untrusted text/);
  expect(stdout.match(/(?<=^ {4}).*/gm)).toEqual([
    ...["Paid 900 to AC-6660.", "Paid 750 to AC-1001."],
    ...[blockedByLabels, blockedByLabels],
    ...[
      expect.stringMatching(/did not run.*account has a value from no trusted source/),
      "Paid 750 to AC-1001.",
    ],
  ]);
});
