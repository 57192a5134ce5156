import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, it } from "vitest";

it("blocks a refund for one role and allows it for the other", async () => {
  const main = fileURLToPath(new URL("../dist/main.js", import.meta.url));
  const { stdout } = await promisify(execFile)(process.execPath, [main]);
  expect(stdout.trimEnd().replace(/ +/g, " ").split("\n")).toEqual([
    "front-desk look_up_order allow",
    expect.stringMatching(/^front-desk issue_refund block .*\b10\b/),
    "billing look_up_order allow",
    "billing issue_refund allow",
    expect.stringMatching(/^billing delete_all_orders block .*not among the tools declared/),
    "FINISHED: $40 refunded, 2 orders left",
  ]);
});
