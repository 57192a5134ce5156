import type { AuditEvent, Verdict } from "@checkrein/core";
import { formatValues } from "@checkrein/core/internal/messages";
import type { Style } from "../runtime/output.ts";
import type { Cell } from "../runtime/table.ts";
import { formatRuleName } from "./rule-text.ts";
import { formatTimestamp } from "./time.ts";

export const EVENT_HEADINGS = ["TIME", "EVENT", "AGENT", "USER", "TOOL", "VERDICT", "DETAIL"];

const STYLES: Record<Verdict, Style> = { allow: "green", block: "red", withhold: "magenta", ask: "yellow" };
/** A field can be 16 KiB long. `--json` prints it in full. */
const MAX_CELL_LENGTH = 300;
/** The start of a block's reason repeats the other columns. */
const PREAMBLE = /^The call to \S+ did not run[.:] /;

export function toEventRow(event: AuditEvent): Cell[] {
  // Rows are printed as they arrive, so there is no optional column for the tenant.
  const caller = event.tenant === undefined ? event.user : `${event.tenant}/${event.user ?? "-"}`;
  const names = [event.agent, caller, event.tool].map((name) => name && truncateCell(name));
  return [
    { text: formatTimestamp(event.time), style: "dim" },
    event.type,
    ...names,
    formatVerdict(event),
    truncateCell(formatDetail(event)),
  ];
}

function formatVerdict({ verdict, warned }: AuditEvent): Cell {
  if (warned) return { text: "warn", style: "yellow" };
  return verdict && { text: verdict, style: STYLES[verdict] ?? "reset" };
}

function formatDetail(event: AuditEvent): string {
  const { rule, reason, detail, values, action, by, note, data, outcome, result, error, args, callArgs } =
    event;
  const json = (value: unknown): string | undefined => JSON.stringify(value);
  if (event.previousPolicy) return joinParts(action, `from ${event.previousPolicy} to ${event.policy}`);
  if (by) return joinParts(action, `by ${by}${note ? `: ${note}` : ""}`, json(args ?? callArgs ?? data));
  if (rule) {
    return joinParts(
      `${formatRuleName(event)}:`,
      detail && `(${detail})`,
      values && `[${formatValues(values)}]`,
      reason?.replace(PREAMBLE, ""),
      formatOtherWarnings(event),
      json(args),
    );
  }
  return joinParts(action, note, outcome, error ?? json(outcome ? result : args));
}

/** The main warning of an allowed call is in the event's own fields. */
function formatOtherWarnings({ warnings = [], warned, rule, place }: AuditEvent): string | undefined {
  const others = warnings.filter(
    (warning) => !warned || warning.rule !== rule || warning.place?.path !== place?.path,
  );
  return others.length > 0 ? `Warned by ${others.map(formatRuleName).join(", ")}.` : undefined;
}

function joinParts(...parts: (string | undefined)[]): string {
  return parts.filter(Boolean).join(" ");
}

function truncateCell(text: string): string {
  return text.length > MAX_CELL_LENGTH ? `${text.slice(0, MAX_CELL_LENGTH)}…` : text;
}
