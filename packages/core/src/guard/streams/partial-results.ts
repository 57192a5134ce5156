import { REDACTED } from "../../redaction/redact.ts";
import type { Completion } from "../completion.ts";
import type { ResultOutcome } from "../outcome.ts";
import type { CheckedChunkStream } from "./chunk-stream.ts";

/** Joins the chunks that `postCheck` receives with `partial: true`, for a tool that has `redact`. */
export class PartialResults {
  readonly #stream: CheckedChunkStream;
  readonly #complete: (completion: Completion) => Promise<ResultOutcome>;
  /** Keeps the chunks in order if the caller does not await each one. */
  #queue: Promise<unknown> = Promise.resolve();
  #isBuffering = false;
  /** The first buffered chunk has been published already, as a placeholder. */
  #skipsNextChunk = false;

  constructor(stream: CheckedChunkStream, complete: (completion: Completion) => Promise<ResultOutcome>) {
    this.#stream = stream;
    this.#complete = complete;
  }

  check(completion: Completion): Promise<ResultOutcome> {
    const outcome = this.#queue.then(() =>
      completion?.partial === true ? this.#checkChunk(completion) : this.#finish(completion),
    );
    this.#queue = outcome.catch(() => {});
    return outcome;
  }

  async #checkChunk(completion: Completion): Promise<ResultOutcome> {
    const outcome = await this.#complete(completion);
    if (outcome.verdict !== "allow" || "error" in outcome) return outcome;
    const chunks = this.#dropPublished(await this.#stream.pushChecked(completion.result, outcome));
    // No later chunk can reveal anything about a chunk that is redacted entirely.
    if (chunks.length === 0 && !this.#isBuffering && outcome.result === REDACTED) {
      chunks.push(REDACTED);
      this.#skipsNextChunk = true;
    }
    this.#isBuffering = this.#stream.isBuffering;
    const isText =
      typeof completion.result === "string" && chunks.every((chunk) => typeof chunk === "string");
    return { ...outcome, result: isText ? chunks.join("") : chunks.at(-1), chunks };
  }

  async #finish(completion: Completion): Promise<ResultOutcome> {
    const chunks = this.#dropPublished(await this.#stream.flush(completion?.result));
    const outcome = await this.#complete(completion);
    return outcome.verdict === "allow" && chunks.length > 0 ? { ...outcome, chunks } : outcome;
  }

  #dropPublished(chunks: unknown[]): unknown[] {
    if (!this.#skipsNextChunk || chunks.length === 0) return chunks;
    this.#skipsNextChunk = false;
    return chunks[0] === REDACTED ? chunks.slice(1) : chunks;
  }
}
