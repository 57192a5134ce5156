import { Buffer } from "node:buffer";
import type { LineListener } from "./transport.ts";

const NEWLINE = 0x0a;

/** Collects a response's body. With `onLine`, passes it each complete line of a successful response instead. */
export class ResponseReader {
  readonly #status: number;
  readonly #onLine: LineListener | undefined;
  readonly #chunks: Uint8Array[] = [];

  constructor(status: number, onLine: LineListener | undefined) {
    this.#status = status;
    this.#onLine = status === 200 ? onLine : undefined;
  }

  addChunk(chunk: Uint8Array): void {
    const lineEnd = this.#onLine ? chunk.lastIndexOf(NEWLINE) : -1;
    if (lineEnd >= 0) {
      const text = Buffer.concat([...this.#chunks.splice(0), chunk.subarray(0, lineEnd)]).toString();
      for (const line of text.split("\n")) this.#onLine?.(line);
    }
    this.#chunks.push(chunk.subarray(lineEnd + 1));
  }

  finish(): { status: number; text: string } {
    return { status: this.#status, text: Buffer.concat(this.#chunks).toString() };
  }
}
