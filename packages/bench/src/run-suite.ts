// The process of one suite. It sends each table to its parent.
import { formatTable } from "./report.ts";
import type { Suite } from "./suite.ts";

const [name, scratch = "", mode] = process.argv.slice(2);
const quick = mode === "quick";
const { default: suite }: { default: Suite } = await import(`./suites/${name}.js`);

const tables = suite({
  tempDirectory: scratch,
  selectSize: (full, small) => (quick ? small : full),
  getSchedule: (rounds, milliseconds) =>
    quick ? { rounds: Math.min(rounds, 3), milliseconds: milliseconds / 10 } : { rounds, milliseconds },
});
for await (const table of tables) await new Promise((sent) => process.send?.(formatTable(table), sent));
