export const SERVER_ID = "extract(epoch from pg_postmaster_start_time())::text";
/** When the server received BEGIN, in milliseconds since 1970. */
export const TRANSACTION_TIME = "(extract(epoch from now()) * 1000)::float8";

/** What the responses so far reveal about the server: its identity and its clock. */
export class ServerEstimate {
  /** Differs between servers, and after a restart. */
  id = "";
  /** The server's time less `performance.now()`. It is the greatest lower bound that no response has refuted. */
  #clockOffset = Number.NEGATIVE_INFINITY;

  /** The server's time. It lags by about half a round trip. */
  getTime(): number {
    return Math.floor(performance.now() + this.#clockOffset);
  }

  /** Call it when a response arrives. The server read `time` after the `performance.now()` time `sentAt`. */
  update(id: string, time: number, sentAt: number): void {
    this.id = id;
    const lowerBound = time - performance.now();
    const isRefuted = this.#clockOffset > time - sentAt;
    if (isRefuted || lowerBound > this.#clockOffset) this.#clockOffset = lowerBound;
  }
}
