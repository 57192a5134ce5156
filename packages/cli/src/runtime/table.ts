import truncate from "cli-truncate";
import stringWidth from "string-width";
import { colorize, escapeUnprintable, print, type Style } from "./output.ts";

/** The table escapes the text. */
export type Cell = string | number | undefined | { text: string; style: Style };

/** One long value must not push every other row's columns off the screen. */
const MAX_PADDED_WIDTH = 40;

/** Formats rows one batch at a time, so that a table can stream. Columns never shrink. */
export class Table {
  readonly #widths: number[] = [];
  #headings: Cell[] | undefined;

  constructor(headings: readonly string[]) {
    this.#headings = headings.map((text) => ({ text, style: "bold" }));
  }

  /** The first batch includes the headings. On a terminal, the last column is truncated to fit. */
  formatRows(batch: readonly Cell[][]): string[] {
    if (batch.length === 0) return [];
    const rows = (this.#headings ? [this.#headings, ...batch] : batch).map((row) => row.map(measureCell));
    this.#headings = undefined;
    for (const row of rows) {
      row.forEach(({ width }, column) => {
        this.#widths[column] = Math.max(this.#widths[column] ?? 0, Math.min(width, MAX_PADDED_WIDTH));
      });
    }
    return rows.map((row) => {
      let line = "";
      let usedWidth = 0;
      for (const [column, { text, width }] of row.slice(0, -1).entries()) {
        const padding = Math.max((this.#widths[column] ?? 0) - width, 0) + 2;
        line += text + " ".repeat(padding);
        usedWidth += width + padding;
      }
      return (line + truncateToTerminal(row.at(-1)?.text ?? "", usedWidth)).trimEnd();
    });
  }
}

export function printTable(headings: readonly string[], rows: readonly Cell[][]): void {
  print(new Table(headings).formatRows(rows).join("\n"));
}

function measureCell(cell: Cell, column: number, row: readonly Cell[]): { text: string; width: number } {
  const text =
    typeof cell === "object" ? colorize(cell.style, cell.text) : escapeUnprintable(formatCell(cell));
  if (column === row.length - 1) return { text, width: 0 };
  return { text, width: /^[ -~]*$/.test(text) ? text.length : stringWidth(text) };
}

function formatCell(cell: string | number | undefined): string {
  return typeof cell === "number" ? cell.toLocaleString("en-US") : (cell ?? "-");
}

function truncateToTerminal(text: string, usedWidth: number): string {
  const { columns } = process.stdout;
  return columns ? truncate(text, Math.max(columns - usedWidth, 20)) : text;
}
