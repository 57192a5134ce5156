import { getHeapStatistics } from "node:v8";
import type { FastifyReply } from "fastify";
import { HttpError } from "./errors.ts";
import { MEBIBYTE, type RequestSlot } from "./limiter.ts";

/** Two bytes of JSON can parse into a 60-byte object, so a body's size alone does not bound its memory. */
const BYTES_PER_CONTAINER = 16;
/** The heap that an object needs while it is parsed, copied and redacted. */
const HEAP_BYTES_PER_CONTAINER = 256;
const MAX_CONTAINER_COUNT = Math.min(
  2 ** 22,
  Math.floor(getHeapStatistics().heap_size_limit / HEAP_BYTES_PER_CONTAINER),
);
const [QUOTE, BACKSLASH, BRACE, BRACKET] = Buffer.from('"\\{[');

export interface Body {
  bytes: Buffer;
  /** Its length, plus `BYTES_PER_CONTAINER` for each object and array. */
  size: number;
}

export const EMPTY_BODY: Body = { bytes: Buffer.alloc(0), size: 0 };

/** Reserves capacity as chunks arrive, so that a slow sender has only as much as it has sent. */
export function readBody(reply: FastifyReply, slot: RequestSlot, maxByteCount: number): Promise<Body> {
  const stream = reply.request.raw;
  const chunks: Buffer[] = [];
  const counter = new ContainerCounter();
  let byteCount = 0;
  let size = 0;
  return new Promise((resolve, reject) => {
    const onEnd = (): void => resolve({ bytes: Buffer.concat(chunks.splice(0)), size });
    const onData = (chunk: Buffer): void => {
      byteCount += chunk.length;
      try {
        if (byteCount > maxByteCount) throw createTooLargeError(maxByteCount);
        size = byteCount + counter.countChunk(chunk) * BYTES_PER_CONTAINER;
        slot.reserve(size);
        chunks.push(chunk);
      } catch (error) {
        stream.off("data", onData).off("end", onEnd);
        reply.header("connection", "close");
        reject(error);
      }
    };
    stream.on("data", onData).on("end", onEnd);
  });
}

export function createTooLargeError(bytes: number): HttpError {
  return new HttpError("too_large", `The body is over this route's limit of ${bytes / MEBIBYTE} MiB.`);
}

/** Counts the objects and arrays of a JSON text that arrives in chunks. */
class ContainerCounter {
  #count = 0;
  #isInString = false;
  /** 1 if the previous chunk ended with a backslash. */
  #startIndex = 0;

  /** Returns the count so far. */
  countChunk(chunk: Buffer): number {
    let isInString = this.#isInString;
    let index = this.#startIndex;
    for (; index < chunk.length; index++) {
      const byte = chunk[index];
      if (byte === QUOTE) isInString = !isInString;
      else if (byte === BACKSLASH) index++;
      else if (!isInString && (byte === BRACE || byte === BRACKET)) this.#count++;
    }
    this.#isInString = isInString;
    this.#startIndex = index - chunk.length;
    if (this.#count <= MAX_CONTAINER_COUNT) return this.#count;
    throw new HttpError(
      "too_large",
      `The body is over the limit of ${MAX_CONTAINER_COUNT} objects and arrays.`,
    );
  }
}
