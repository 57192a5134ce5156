// Messages between the gateway and a worker, each after its length. Node's own IPC cannot be read synchronously.
import { readSync, writeFileSync } from "node:fs";
import type { Readable, Writable } from "node:stream";
import { deserialize, serialize } from "node:v8";

/** The worker's file descriptor for the channel. */
export const CHANNEL_FD = 3;
const HEADER_LENGTH = 4;

function encodeMessage(message: unknown): Buffer[] {
  const payload = serialize(message);
  const header = Buffer.alloc(HEADER_LENGTH);
  header.writeUInt32BE(payload.length);
  return [header, payload];
}

export function writeMessage(stream: Writable, message: unknown): void {
  stream.cork();
  for (const chunk of encodeMessage(message)) stream.write(chunk);
  stream.uncork();
}

/** Copies each chunk into its message as it arrives, so that a large message is never joined in one step. */
export function readMessages(stream: Readable, onMessage: (message: unknown) => void): void {
  const header = Buffer.alloc(HEADER_LENGTH);
  let target = header;
  let offset = 0;
  stream.on("data", (chunk: Buffer) => {
    for (let start = 0; start < chunk.length; ) {
      const copiedCount = chunk.copy(target, offset, start);
      start += copiedCount;
      offset += copiedCount;
      if (offset < target.length) return;
      const completed = target;
      target = completed === header ? Buffer.allocUnsafe(header.readUInt32BE()) : header;
      offset = 0;
      if (completed !== header) onMessage(deserialize(completed));
    }
  });
}

export function writeMessageSync(message: unknown): void {
  for (const chunk of encodeMessage(message)) writeFileSync(CHANNEL_FD, chunk);
}

/** Exits the process at the end of the channel. */
export function readMessageSync(): unknown {
  return deserialize(readBytesSync(readBytesSync(HEADER_LENGTH).readUInt32BE()));
}

function readBytesSync(length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  for (let offset = 0; offset < length; ) {
    const readCount = readSync(CHANNEL_FD, bytes, offset, length - offset, null);
    if (readCount === 0) process.exit();
    offset += readCount;
  }
  return bytes;
}
