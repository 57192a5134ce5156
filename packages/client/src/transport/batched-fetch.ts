import { addBatching } from "./batching.ts";
import { createTransport as createFetchTransport } from "./fetch.ts";
import type { Transport } from "./transport.ts";

export function createTransport(origin: string): Transport {
  return addBatching(createFetchTransport(origin));
}
