import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, test } from "vitest";

test("the refund runs once, after a restart and both approvals, and the other tenant cannot see it", async () => {
  const main = fileURLToPath(new URL("../dist/main.js", import.meta.url));
  const { stdout } = await promisify(execFile)(process.execPath, [main]);
  expect(stdout.split("\n").filter(Boolean)).toEqual([
    expect.stringMatching(/^acme's agent is told: .*pending/),
    expect.stringMatching(/^globex's agent is told: .*Look the order up first/),
    "The service restarts.",
    "Approvals that globex's manager sees: 0",
    expect.stringMatching(/^globex's manager tries its id: There is no approval/),
    "acme's manager approves: pending",
    "Calls that the worker ran: 0",
    "The customer consents: approved",
    "  The bank refunds 400 on O-1001.",
    "Calls that the worker ran: 1",
    "Calls that the worker ran: 0",
    "acme's agent asks again, and gets: Refunded 400.",
  ]);
});
