import { markdownTable } from "markdown-table";

const digits = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
export const formatCount = new Intl.NumberFormat("en").format;

export type Unit = (value: number) => string;

const formatTime: Unit = (milliseconds) => {
  if (Math.abs(milliseconds) >= 1000) return `${digits.format(milliseconds / 1000)} s`;
  if (Math.abs(milliseconds) >= 1) return `${digits.format(milliseconds)} ms`;
  return `${digits.format(milliseconds * 1000)} µs`;
};
/** Formats the time per call as calls per second. */
export const formatRate: Unit = (milliseconds) => `${digits.format(1000 / milliseconds)}/s`;
export const formatMegabytes: Unit = (bytes) => `${digits.format(bytes / 1e6)} MB`;

/** Every figure is a cost, so less is better. */
export interface Target {
  text: string;
  isMet(ours: number, theirs: number): boolean;
  /** The ratio is theirs to ours. */
  speedUp?: true;
}

export function atMost(ratio: number): Target {
  return { text: `≤ ${ratio}×`, isMet: (ours, theirs) => ours <= theirs * ratio };
}

export function asFast(ratio: number): Target {
  return { text: `≥ ${ratio}× as fast`, isMet: (ours, theirs) => ours * ratio <= theirs, speedUp: true };
}

export function within(limit: number, unit: Unit = formatTime): Target {
  return { text: `${unit === formatRate ? "≥" : "≤"} ${unit(limit)}`, isMet: (ours) => ours <= limit };
}

export interface Figure {
  label: string;
  ours: number;
  /** The comparison's name and figure. The figure is absent if the peer is not installed. */
  baseline?: [name: string, figure: number | undefined];
  unit?: Unit;
  target?: Target;
}

export type Row = Figure | { label: string; skipped: string };

export interface Table {
  title: string;
  rows: Row[];
}

/** A table with its figures formatted. Each row has the cells that `renderTable` names. */
export interface FormattedTable {
  title: string;
  rows: string[][];
}

export function formatTable({ title, rows }: Table): FormattedTable {
  return { title, rows: rows.map(toCells) };
}

export function renderTable({ title, rows }: FormattedTable): string {
  const head = ["", "Checkrein", "Baseline", "Its figure", "Ratio", "Target", "Result"];
  return `**${title}**\n\n${markdownTable([head, ...rows])}\n`;
}

function toCells(row: Row): string[] {
  if ("skipped" in row) return [row.label, "", "", "", "", "", `skipped: ${row.skipped}`];
  const { label, ours, baseline, unit = formatTime, target } = row;
  const [name = "", theirs] = baseline ?? [];
  if (baseline && theirs === undefined) {
    return [label, unit(ours), name, "", "", target?.text ?? "", "skipped: not installed"];
  }
  const result = target ? (target.isMet(ours, theirs ?? Number.NaN) ? "met" : "**missed**") : "";
  if (theirs === undefined) return [label, unit(ours), "", "", "", target?.text ?? "", result];
  const ratio =
    target?.speedUp || unit === formatRate
      ? `${digits.format(theirs / ours)}× as fast`
      : `${digits.format(ours / theirs)}×`;
  return [label, unit(ours), name, unit(theirs), ratio, target?.text ?? "", result];
}
