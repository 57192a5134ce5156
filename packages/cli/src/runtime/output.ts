import { styleText } from "node:util";
import { escapeUnprintable } from "@checkrein/core/internal/messages";

/** One style only: with an array, Node 20 colours the text even if the stream is not a terminal. */
export type Style = Extract<Parameters<typeof styleText>[0], string>;

/** Apply it to each line of text from a user, a model or a file. */
export { escapeUnprintable };

export function escapeLines(text: string): string {
  return text.split("\n").map(escapeUnprintable).join("\n");
}

/** Escapes `text`, and colours it if `stream` is a terminal that supports colour. */
export function colorize(style: Style, text: string, stream: NodeJS.WriteStream = process.stdout): string {
  return styleText(style, escapeUnprintable(text), { stream });
}

/** Writes a line to standard output. The caller must escape it. */
export function print(line = ""): void {
  process.stdout.write(`${line}\n`);
}

/** Writes a line to standard error. The caller must escape it. */
export function printNote(line: string): void {
  process.stderr.write(`${line}\n`);
}

/** Escapes `text`. */
export function printWarning(text: string): void {
  printNote(`${colorize("yellow", "warning:", process.stderr)} ${escapeUnprintable(text)}`);
}

/** One line of JSON that is safe on a terminal, and still parses to the same value. */
export function formatJsonLine(value: unknown): string {
  return escapeUnprintable(JSON.stringify(value));
}

export function printJson(value: unknown): void {
  print(escapeLines(JSON.stringify(value, null, 2)));
}

/** Prints `lines` with backpressure, so memory stays bounded. Returns false once the output is closed. */
export function printBatch(lines: readonly string[]): Promise<boolean> {
  const text = lines.length > 0 ? `${lines.join("\n")}\n` : "";
  return new Promise((resolve) => process.stdout.write(text, (error) => resolve(!error)));
}

/** "1 event", "1,200 events". */
export function formatCount(amount: number, singular: string, plural = `${singular}s`): string {
  return `${amount.toLocaleString("en-US")} ${amount === 1 ? singular : plural}`;
}
