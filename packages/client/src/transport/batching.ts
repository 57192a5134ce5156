import { setImmediate } from "node:timers";
import type { Attempt, HttpRequest, LineListener, Transport } from "./transport.ts";

const MAX_BATCH_SIZE = 32;
/** A longer body gains little from a batch. Those of a full batch fit in the gateway's limit of 1 MiB. */
const MAX_BODY_LENGTH = 8192;
const RESPONSE_LINE = /^\[(\d+),(\d{3}),(.*)\]$/s;

type Send = Transport["send"];

interface Entry {
  request: HttpRequest;
  resolve(attempt: Attempt | Promise<Attempt>): void;
}

export function addBatching({ send, close }: Transport): Transport {
  const batcher = new Batcher(send);
  return { send: (request, onLine) => batcher.send(request, onLine), close };
}

/** Sends the checks that start in one iteration of the event loop as one request. Each has its own `Attempt`. */
export class Batcher {
  readonly #send: Send;
  readonly #entriesByPath = new Map<string, Entry[]>();
  #isSupported = true;

  constructor(send: Send) {
    this.#send = send;
  }

  send(request: HttpRequest, onLine?: LineListener): Promise<Attempt> {
    const { batchPath, body = "" } = request;
    if (!batchPath || !this.#isSupported || body.length > MAX_BODY_LENGTH) return this.#send(request, onLine);
    return new Promise((resolve) => {
      if (this.#entriesByPath.size === 0) setImmediate(() => this.#flush());
      const entries = this.#entriesByPath.get(batchPath);
      if (entries) entries.push({ request, resolve });
      else this.#entriesByPath.set(batchPath, [{ request, resolve }]);
    });
  }

  #flush(): void {
    for (const [path, entries] of this.#entriesByPath) {
      while (entries.length > 1) void this.#sendBatch(path, entries.splice(0, MAX_BATCH_SIZE));
      for (const { request, resolve } of entries) resolve(this.#send(request));
    }
    this.#entriesByPath.clear();
  }

  async #sendBatch(path: string, entries: Entry[]): Promise<void> {
    const { headers, timeoutMs } = (entries[0] as Entry).request;
    const body = entries.map(({ request }) => request.body).join("\n");
    const batch = {
      method: "POST",
      path,
      headers: { ...headers, "content-type": "application/jsonl" },
      body,
      timeoutMs,
    };
    const attempt = await this.#send(batch, (line) => {
      const [, index, status, text = ""] = RESPONSE_LINE.exec(line) ?? [];
      entries[Number(index)]?.resolve({ status: Number(status), text });
    });
    // An earlier version of the gateway has no such route.
    if (attempt.status === 404) this.#isSupported = false;
    // This has no effect on an entry whose line has arrived.
    const missingLine = { sent: true, cause: "The response to a batch has no line for this check." };
    for (const { request, resolve } of entries) {
      if (attempt.status === 404) resolve(this.#send(request));
      else resolve(attempt.status === 200 ? missingLine : attempt);
    }
  }
}
