import { fstatSync } from "node:fs";
import type { AuditEvent } from "@checkrein/core";
import { RULES } from "@checkrein/core/internal/engine";
import { findCursorBeforeLast, followEventPages, readEventPages } from "../operations/event-pages.ts";
import { EVENT_HEADINGS, toEventRow } from "../operations/event-rows.ts";
import { agentFilter, parseInteger, tenantFilter, timeRangeOptions } from "../operations/options.ts";
import { defineCommand } from "../runtime/command.ts";
import { UsageError } from "../runtime/exit.ts";
import { escapeUnprintable, formatJsonLine, printBatch, printNote } from "../runtime/output.ts";
import { withProgress } from "../runtime/progress.ts";
import { Table } from "../runtime/table.ts";
import { formatTarget, targetOptions, withAdmin } from "../runtime/target.ts";

const DEFAULT_ROW_COUNT = 50;

export default defineCommand({
  description: `Print the audit log, oldest first. A table on a terminal shows the last ${DEFAULT_ROW_COUNT} matches, unless --last, --limit, --since or --after is given.`,
  options: {
    search: { value: "TEXT", help: "only events with these words in the arguments or the user's request" },
    agent: agentFilter,
    tenant: tenantFilter,
    tool: { value: "NAME", help: "only this tool" },
    user: { value: "ID", help: "only this user" },
    conversation: { value: "ID", help: "only this conversation" },
    call: { value: "ID", help: "only this call" },
    verdict: { value: "VERDICT", choices: ["allow", "block", "withhold", "ask"], help: "only this verdict" },
    type: {
      value: "TYPE",
      choices: ["before", "after", "observed", "replay", "approval", "admin"],
      help: "only this kind of event",
    },
    rule: { value: "RULE", choices: RULES, help: "only what this rule decided" },
    ruleName: { value: "NAME", help: "only what the rule of this name decided" },
    warning: { value: "NAME", help: "only calls that this rule in warn mode would have blocked" },
    statistic: {
      value: "NAME",
      choices: ["calls", "refused", "warned", "withheld"],
      help: "only what this column of `stats` counts",
    },
    ...timeRangeOptions,
    after: { value: "CURSOR", help: "after the event with this cursor" },
    before: { value: "CURSOR", help: "before the event with this cursor" },
    limit: { value: "N", parse: parseInteger, help: "stop after N matches" },
    last: { value: "N", short: "n", parse: parseInteger, help: "start N matches from the end" },
    follow: { short: "f", help: "keep printing new events" },
    ...targetOptions,
    json: { help: "print each event in full, as one line of JSON" },
  },
  examples: [
    "checkrein events --agent support-assistant --verdict block --since 24h",
    "checkrein events --search O-1001 --type approval",
    "checkrein events --follow --last 0",
    "checkrein events --json > audit.jsonl",
  ],
  async run({ store, url, key, json, follow, last, ...query }) {
    if (follow && (query.until ?? query.before) !== undefined) {
      throw new UsageError("--follow has no end, so it cannot take --until or --before.");
    }
    const usesDefaultTail =
      process.stdout.isTTY && !json && (last ?? query.limit ?? query.since ?? query.after) === undefined;
    const tailCount = usesDefaultTail ? DEFAULT_ROW_COUNT : last;

    await withAdmin({ store, url, key }, { access: "read" }, async (admin) => {
      const after =
        tailCount === undefined ? query.after : await findCursorBeforeLast(admin, query, tailCount);
      if (usesDefaultTail && after)
        printNote(`The last ${DEFAULT_ROW_COUNT} matches. For more, use --last or --since.`);
      const pages = follow
        ? followEventPages(admin, { ...query, after }, (error) =>
            printNote(`Retrying: ${escapeUnprintable(error.message)}`),
          )
        : readEventPages(admin, { ...query, after, limit: query.limit ?? tailCount });
      // Progress would interleave with output on a terminal or in a pager.
      const toFile = !follow && fstatSync(process.stdout.fd).isFile();
      const { printed, cursor } = toFile
        ? await withProgress({ label: "Writing events" }, (onProgress) => printPages(pages, json, onProgress))
        : await printPages(pages, json);
      if (json) return;
      if (printed === 0) printNote(`No events match in ${formatTarget({ store, url, key })}.`);
      else if (printed === query.limit && cursor)
        printNote(`To continue, use --after ${escapeUnprintable(cursor)}`);
    });
  },
});

async function printPages(
  pages: AsyncIterable<AuditEvent[]>,
  json: boolean,
  onProgress?: (printed: number) => void,
): Promise<{ printed: number; cursor?: string }> {
  const table = new Table(EVENT_HEADINGS);
  let printed = 0;
  let cursor: string | undefined;
  for await (const page of pages) {
    printed += page.length;
    if (!(await printBatch(json ? page.map(formatJsonLine) : table.formatRows(page.map(toEventRow)))))
      return { printed };
    cursor = page.at(-1)?.cursor;
    onProgress?.(printed);
  }
  return { printed, cursor };
}
