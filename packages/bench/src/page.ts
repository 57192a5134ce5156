// Writes the published figures into the tables of docs/performance.md.
import { PUBLISHED_FIGURES } from "./published-figures.ts";
import type { FormattedTable } from "./report.ts";

/** Replaces each of the suite's rows in `page`, which it finds by their first cell. */
export function updateFigures(page: string, suite: string, tables: FormattedTable[]): string {
  const lines = page.split("\n");
  for (const [pageLabel, selector] of Object.entries(PUBLISHED_FIGURES[suite] ?? {})) {
    const lineIndex = lines.findIndex((line) => line.startsWith(`| ${pageLabel} |`));
    if (lineIndex < 0) throw new Error(`docs/performance.md has no row "${pageLabel}".`);
    const cells = findRow(tables, selector);
    if (!cells) throw new Error(`The suite "${suite}" has no row that matches ${selector}.`);
    lines[lineIndex] = formatRow(pageLabel, cells);
  }
  return lines.join("\n");
}

function findRow(tables: FormattedTable[], selector: RegExp): string[] | undefined {
  return tables
    .flatMap(({ title, rows }) =>
      rows.filter(([label, , baseline]) => selector.test(`${title} > ${label} > ${baseline}`)),
    )
    .at(0);
}

function formatRow(label: string, [, ours, baseline, theirs, ratio, target, result]: string[]): string {
  const joinCells = (...cells: (string | undefined)[]): string => cells.filter(Boolean).join(": ");
  return `| ${[label, ours, joinCells(baseline, theirs), ratio, joinCells(target, result)].join(" | ")} |`;
}
