import { print, printJson } from "../runtime/output.ts";
import { type Cell, printTable } from "../runtime/table.ts";
import { formatTarget, type TargetValues } from "../runtime/target.ts";

interface ListOptions<Item> {
  json: boolean;
  target: TargetValues;
  /** Printed in place of an empty table, with the store's name, since the usual cause is the wrong store. */
  emptyMessage: string;
  columns: Record<string, (item: Item) => Cell>;
  /** The headings of the columns that are omitted if all their cells are absent. */
  optionalColumns?: readonly string[];
}

export function printList<Item>(
  items: readonly Item[],
  { json, target, emptyMessage, columns, optionalColumns = [] }: ListOptions<Item>,
): void {
  const shown = Object.entries(columns).filter(
    ([heading, getCell]) =>
      !optionalColumns.includes(heading) || items.some((item) => getCell(item) !== undefined),
  );
  if (json) printJson(items);
  else if (items.length === 0) print(`${emptyMessage} in ${formatTarget(target)}.`);
  else
    printTable(
      shown.map(([heading]) => heading),
      items.map((item) => shown.map(([, getCell]) => getCell(item))),
    );
}
