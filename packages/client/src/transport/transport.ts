// "#transport" in package.json selects the implementation: pool.ts on Node, and batched-fetch.ts in a bundle, Bun
// and Deno, where undici either cannot load or has no `Pool`. Any other runtime gets fetch.ts, which does not batch:
// workerd cancels a `fetch` when the request that started it ends, which would fail the checks of other requests.

export const MAX_RESPONSE_BYTES: number = 256 * 2 ** 20;

export interface HttpRequest {
  method: string;
  path: string;
  /** Where the gateway accepts several such bodies at once. They must have the same headers. */
  batchPath?: string;
  headers: Record<string, string>;
  body: string | undefined;
  timeoutMs: number;
}

/** A response or a network error. `sent` is false only if the request cannot have reached the gateway. */
export type Attempt =
  { status: number; text: string } | { status?: undefined; sent: boolean; cause: unknown };

/** Receives each line of a successful response as soon as the line has arrived. */
export type LineListener = (line: string) => void;

export interface Transport {
  /** Never rejects, retries or follows a redirect. */
  send(request: HttpRequest, onLine?: LineListener): Promise<Attempt>;
  close(): Promise<void>;
}

export function createTimeoutError(timeoutMs: number): Error {
  return new Error(`no answer in ${timeoutMs} ms`);
}
