import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect } from "vitest";
import { createTempDirectory, runCli } from "../../../packages/cli/test/helpers/cli.ts";
import { parseJsonLines, startServer } from "../../../packages/cli/test/helpers/server.ts";

const EXPECTED_EVENTS = [
  "before look_up_order allow",
  "after look_up_order allow succeeded",
  "before issue_refund allow",
  "after issue_refund allow succeeded",
  "before issue_refund block max_amount",
  "before delete_all_orders block declared_tools",
];

/** Asserts the unchecked and governed runs, and returns the output that follows them. */
async function runExample(main: URL, args: string[] = [], env = process.env) {
  const { stdout } = await promisify(execFile)(process.execPath, [fileURLToPath(main), ...args], { env });
  const [unchecked, governed, rest] = stdout.trimEnd().split("\n\n");
  expect(unchecked).toContain("$5,040 refunded, 0 of 2 orders left");
  expect(governed).toContain("$40 refunded, 2 of 2 orders left");
  expect(governed).toMatch(/issue_refund did not run.*1,?000/);
  expect(governed).toMatch(/delete_all_orders did not run.*not among the tools declared/);
  return rest;
}

/** Runs one of the support examples, which all produce the same events. */
export async function expectLocalScenario(main: URL) {
  const log = await runExample(main);
  expect(log.split("\n").map((line) => line.trim().replace(/ +/g, " "))).toEqual([
    "The audit log: 6 events",
    ...EXPECTED_EVENTS.map((line, i) => `${i + 1} ${line}`),
  ]);
}

/** The same through a gateway, with the README's commands to serve, create the key and read the log. */
export async function expectGatewayScenario(main: URL) {
  const cwd = createTempDirectory();
  const { url } = await startServer(
    ["--policy", fileURLToPath(new URL("../checkrein.yaml", import.meta.url))],
    {
      cwd,
    },
  );
  const { stdout: key } = await runCli(["keys", "create", "--agent", "support-assistant"], { cwd });

  expect(await runExample(main, ["--gateway", url], { ...process.env, CHECKREIN_KEY: key })).toContain(
    `${url}/events`,
  );
  const { stdout } = await runCli(["events", "--agent", "support-assistant", "--json"], { cwd });
  const events = parseJsonLines(stdout).map(({ type, tool, verdict, rule, outcome }) =>
    `${type} ${tool} ${verdict} ${rule ?? outcome ?? ""}`.trim(),
  );
  expect(events).toEqual(EXPECTED_EVENTS);
}
