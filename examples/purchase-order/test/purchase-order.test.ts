import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, test } from "vitest";

async function runExample(...flags) {
  const main = fileURLToPath(new URL("../dist/main.js", import.meta.url));
  const env = { ...process.env, CHECKREIN_MODEL: "mock" };
  return (await promisify(execFile)(process.execPath, [main, ...flags], { env })).stdout;
}

test("the order is expedited once approved, and the invalid transition does not run", async () => {
  const output = await runExample("--yes");
  expect(output).toMatch(/expedite_order requested \(quality passed.*\n.*approved by --yes/);
  expect(output).toContain("PO-1234: open -> expedited");
  expect(output).toMatch(/close_order +block \[transition\]/);
  expect(output).toContain("PO-1234: still expedited");
});

test("without a terminal, the order stays open", async () => {
  const output = await runExample();
  expect(output).toContain("no terminal");
  expect(output).not.toContain("-> expedited");
});
