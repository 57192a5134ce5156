import { isRecord } from "@checkrein/core/internal/engine";
import { escapeUnprintable, formatCount } from "../runtime/output.ts";
import { RecordError } from "./entry.ts";

const MAX_KIND_COUNT = 30;
const MAX_KIND_LENGTH = 40;
const CALL_TYPE = /(?:call|[_-]use|invocation)$/i;
const CALL_KEY = /^(?:tool|function)_?(?:calls?|name|use|input)$/i;

/** Counts the lines, items and spans that are not evaluated, by kind. */
export class SkippedRecords {
  readonly counts = new Map<string, number>();

  add(kind: string): void {
    const name = kind.slice(0, MAX_KIND_LENGTH);
    const key = this.counts.has(name) || this.counts.size < MAX_KIND_COUNT ? name : "other";
    this.counts.set(key, (this.counts.get(key) ?? 0) + 1);
  }

  /** Returns `undefined` if nothing was skipped. */
  formatSummary(): string | undefined {
    const counts = [...this.counts].sort(([, a], [, b]) => b - a);
    const total = counts.reduce((sum, [, count]) => sum + count, 0);
    const kinds = counts.map(([kind, count]) => `${count} ${escapeUnprintable(kind)}`);
    return total > 0 ? `Skipped ${formatCount(total, "item")}: ${kinds.join(", ")}.` : undefined;
  }
}

/** Hosts add types in every release, so an unknown one is skipped unless a part of it is shaped like a call. */
export function requireNoCall(record: Record<string, unknown>): void {
  const stack: unknown[] = [record];
  while (stack.length > 0) {
    const value = stack.pop();
    if (isRecord(value) && resemblesCall(value)) throw createUnknownTypeError(record.type);
    if (typeof value === "object" && value) for (const child of Object.values(value)) stack.push(child);
  }
}

export function createUnknownTypeError(type: unknown): RecordError {
  return new RecordError(
    `The type ${JSON.stringify(type)?.slice(0, MAX_KIND_LENGTH)} is unknown, and may be a tool call. Remove it, or convert it to a supported format.`,
  );
}

export function resemblesCall(value: Record<string, unknown>): boolean {
  if (typeof value.type === "string" && CALL_TYPE.test(value.type)) return true;
  if ((value.name ?? value.tool) && (value.arguments ?? value.args ?? value.input)) return true;
  return Object.keys(value).some((key) => CALL_KEY.test(key));
}
