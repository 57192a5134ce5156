import { ResponseReader } from "./response-reader.ts";
import {
  type Attempt,
  createTimeoutError,
  type LineListener,
  MAX_RESPONSE_BYTES,
  type Transport,
} from "./transport.ts";

/** Uses the runtime's `fetch`, which manages its own connections. */
export function createTransport(origin: string): Transport {
  const activeControllers = new Set<AbortController>();
  let isClosed = false;
  return {
    async send({ method, path, headers, body, timeoutMs }, onLine) {
      if (isClosed) return { sent: false, cause: new Error("The client is closed.") };
      const controller = new AbortController();
      const { signal } = controller;
      const timer = setTimeout(() => controller.abort(createTimeoutError(timeoutMs)), timeoutMs);
      activeControllers.add(controller);
      try {
        // Next.js and Workers can cache a response, and a cached verdict must never be reused.
        const options = { method, headers, body, signal, cache: "no-store", redirect: "manual" } as const;
        return await readResponse(await fetch(origin + path, options), onLine);
      } catch (cause) {
        return { sent: !isConnectionRefused(cause), cause };
      } finally {
        clearTimeout(timer);
        activeControllers.delete(controller);
      }
    },

    async close() {
      isClosed = true;
      for (const controller of activeControllers) controller.abort();
    },
  };
}

async function readResponse({ status, body }: Response, onLine?: LineListener): Promise<Attempt> {
  const reader = new ResponseReader(status, onLine);
  let byteCount = 0;
  for await (const chunk of body ?? []) {
    byteCount += chunk.length;
    if (byteCount > MAX_RESPONSE_BYTES)
      throw new RangeError(`The response exceeds ${MAX_RESPONSE_BYTES} bytes.`);
    reader.addChunk(chunk);
  }
  return reader.finish();
}

/** `fetch` does not report whether a request was written, so every other error counts as sent. */
function isConnectionRefused(error: unknown): boolean {
  return (error as { cause?: { code?: unknown } } | undefined)?.cause?.code === "ECONNREFUSED";
}
