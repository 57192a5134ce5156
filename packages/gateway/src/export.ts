import { pipeline, Readable } from "node:stream";
import { setImmediate } from "node:timers/promises";
import type { Admin, AuditEvent, EventQuery } from "@checkrein/core";
import { stringify } from "csv-stringify";

/** An event can have tens of kilobytes, and a page is processed in one iteration of the event loop. */
const PAGE_SIZE = 50;

const COLUMNS = [
  ...["time", "type", "verdict", "rule", "agent", "tool", "user", "conversation", "call", "input", "args"],
  ...["reason", "outcome", "durationMs", "result", "error", "approval", "action", "by", "note", "policy"],
  ...["chain", "seq", "hash", "data", "ruleName", "values", "warnings", "tenant"],
];

const PADDING = String.raw`(?:[^\S\t\r\n]|")*`;
const FORMULA_CELL = /^[\s"]*[=+\-@＝＋－＠]/;
/**
 * A spreadsheet with another separator also starts a cell after a semicolon, tab or line break. A list item or a
 * negative number there is harmless, so this matches only `=`, or a sign followed by a function call or a DDE link.
 */
const EMBEDDED_FORMULA = new RegExp(
  String.raw`[;\t\r\n](?=${PADDING}(?:[=＝]|[+\-@＋－＠][^;\t\r\n]*(?:\w\(|\|)))`,
  "g",
);

function escapeFormula(cell: string): string {
  return (FORMULA_CELL.test(cell) ? "'" : "") + cell.replace(EMBEDDED_FORMULA, "$&'");
}

/** Streams the matching events, up to the one that was last when the export started. */
export async function exportEvents(
  admin: Admin,
  query: EventQuery,
  format: "jsonl" | "csv",
): Promise<Readable> {
  // Read before the stream starts, so that an invalid query returns an error instead of an empty file.
  const [lastEvent] = await admin.events({ ...query, newest: true, limit: 1 });

  async function* readRows<Row>(toRow: (event: AuditEvent) => Row): AsyncGenerator<Row> {
    for (let { after } = query; lastEvent; await setImmediate()) {
      const page = await admin.events({ ...query, after, limit: PAGE_SIZE });
      for (const event of page) {
        yield toRow(event);
        if (event.cursor === lastEvent.cursor) return;
        after = event.cursor;
      }
      if (page.length < PAGE_SIZE) return;
    }
  }

  if (format === "jsonl") return Readable.from(readRows((event) => `${JSON.stringify(event)}\n`));
  const csv = stringify({
    header: true,
    columns: COLUMNS,
    bom: true,
    quoted_string: true,
    record_delimiter: "windows",
    cast: { string: escapeFormula, boolean: String, object: (value) => escapeFormula(JSON.stringify(value)) },
  });
  // An error destroys `csv`, which aborts the download.
  return pipeline(
    readRows((event) => ({ ...event, time: new Date(event.time).toISOString() })),
    csv,
    () => {},
  );
}
