import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, it } from "vitest";

it("withholds the results of disallowed calls, and records that they ran", async () => {
  const main = fileURLToPath(new URL("../dist/main.js", import.meta.url));
  const { stdout } = await promisify(execFile)(process.execPath, [main]);
  const [unchecked, governed, log] = stdout.split("\n\n");
  expect(unchecked).toMatch(/Refunded \$5,000.*Deleted 2 orders/s);
  expect(governed).toContain("Refunded $40");
  expect(governed).not.toMatch(/Refunded \$5,000|Deleted 2 orders/);
  expect(governed).toMatch(/issue_refund had already run.*delete_all_orders had already run/s);
  expect(governed).toContain("$5,040 refunded, 0 of 2 orders left");
  expect(log.match(/observed.*/g).map((line) => line.replace(/ +/g, " "))).toEqual([
    "observed look_up_order allow succeeded",
    "observed issue_refund allow succeeded",
    "observed issue_refund withhold max_amount",
    "observed delete_all_orders withhold declared_tools",
  ]);
});
