// Statistics for single rules. A row's other fields are the event filter that selects what it counts.
import type { Tally } from "../store/store.ts";
import { decodeWarningNames } from "../store/warning-names.ts";
import type { Stats } from "./admin.ts";
import { isCounted } from "./counted-events.ts";

export function countBlocksByRuleName(tallies: readonly Tally[]): Stats["byRuleName"] {
  const rows = new Map<string, Stats["byRuleName"][number]>();
  for (const tally of tallies) {
    const { agent = "", tool = "", ruleName, count } = tally;
    if (ruleName === undefined || !isCounted("refused", tally)) continue;
    getOrAddRow(rows, { agent, tool, ruleName, refused: 0 }).refused += count;
  }
  return sortRows(rows, ({ refused }) => refused);
}

export function countWarnings(tallies: readonly Tally[]): Stats["byWarning"] {
  const rows = new Map<string, Stats["byWarning"][number]>();
  for (const { verdict, agent = "", tool = "", warningNames, count } of tallies) {
    if (warningNames === undefined) continue;
    for (const warning of decodeWarningNames(warningNames)) {
      const row = getOrAddRow(rows, { agent, tool, warning, calls: 0, allowed: 0 });
      row.calls += count;
      if (verdict === "allow") row.allowed += count;
    }
  }
  return sortRows(rows, ({ calls }) => calls);
}

function getOrAddRow<Row>(rows: Map<string, Row>, emptyRow: Row): Row {
  const key = JSON.stringify(emptyRow);
  const row = rows.get(key) ?? emptyRow;
  rows.set(key, row);
  return row;
}

/** Ties are broken by key, so that every store gives the same order. */
function sortRows<Row>(rows: Map<string, Row>, getCount: (row: Row) => number): Row[] {
  return [...rows]
    .sort(([keyA, a], [keyB, b]) => getCount(b) - getCount(a) || (keyA < keyB ? -1 : 1))
    .map(([, row]) => row);
}
