import type { Counts, Stats } from "@checkrein/core";
import { agentFilter, tenantFilter, timeRangeOptions } from "../operations/options.ts";
import { defineCommand } from "../runtime/command.ts";
import { formatCount, print, printJson } from "../runtime/output.ts";
import { printTable } from "../runtime/table.ts";
import { targetOptions, withAdmin } from "../runtime/target.ts";

const COUNT_HEADINGS = ["CALLS", "REFUSED", "WARNED", "WITHHELD"];

const toCountCells = ({ calls, refused, warned, withheld }: Counts): number[] => [
  calls,
  refused,
  warned,
  withheld,
];
const formatPercent = new Intl.NumberFormat("en-US", { style: "percent", maximumSignificantDigits: 3 })
  .format;

export default defineCommand({
  description: "Count calls, blocks and warnings, by rule, by tool and by agent.",
  options: { agent: agentFilter, tenant: tenantFilter, ...timeRangeOptions, ...targetOptions },
  examples: ["checkrein stats --since 7d"],
  async run({ agent, tenant, since, until, json, ...target }) {
    const stats = await withAdmin(target, { access: "read" }, (admin) =>
      admin.stats({ agent, tenant, since, until }),
    );
    (json ? printJson : printStats)(stats);
  },
});

function printStats(stats: Stats): void {
  const { calls, refused, refusedShare, byRule, byRuleName, byWarning, byTool, byAgent } = stats;
  print(
    `${formatCount(calls, "call")}, ${refused.toLocaleString("en-US")} refused (${formatPercent(refusedShare)}).`,
  );
  const tables = [
    {
      headings: ["RULE", "REFUSED", "OF ALL CALLS"],
      rows: byRule.map((row) => [row.rule, row.refused, formatPercent(row.share)]),
    },
    {
      headings: ["NAMED RULE", "AGENT", "TOOL", "REFUSED"],
      rows: byRuleName.map((row) => [row.ruleName, row.agent, row.tool, row.refused]),
    },
    {
      headings: ["RULE IN WARN MODE", "AGENT", "TOOL", "WOULD BLOCK", "ALLOWED"],
      rows: byWarning.map((row) => [row.warning, row.agent, row.tool, row.calls, row.allowed]),
    },
    { headings: ["TOOL", ...COUNT_HEADINGS], rows: byTool.map((row) => [row.tool, ...toCountCells(row)]) },
    { headings: ["AGENT", ...COUNT_HEADINGS], rows: byAgent.map((row) => [row.agent, ...toCountCells(row)]) },
  ];
  for (const { headings, rows } of tables.filter((table) => table.rows.length > 0)) {
    print();
    printTable(headings, rows);
  }
}
