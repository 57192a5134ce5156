import { isDeepStrictEqual } from "node:util";
import type { Redactor } from "../../redaction/redact.ts";
import { RESULT_BOUNDS, reviveTypes, toJson } from "../../util/copy.ts";
import type { Json } from "../../util/json.ts";
import type { ChunkStream } from "../lifecycle.ts";
import type { ResultOutcome } from "../outcome.ts";
import { type StreamItem, StreamRedactor } from "./stream-redactor.ts";

interface ChunkChecks {
  /** Checks one chunk by itself. `isRedacted` specifies that the stream has put a placeholder in it. */
  check(chunk: unknown, isRedacted: boolean): Promise<ResultOutcome>;
  redactor: Redactor | undefined;
  /** A rule other than `redact` applies, which could pass each prefix of a text that it would withhold. */
  needsWholeText: boolean;
}

interface CheckedChunk {
  raw: unknown;
  json: Json;
  outcome: ResultOutcome;
}

export class CheckedChunkStream implements ChunkStream {
  lastChunk: unknown;
  readonly #checks: ChunkChecks;
  readonly #redactor: StreamRedactor<CheckedChunk> | undefined;
  #previous: Json = null;
  /** The latest snapshot of a growing text. The next snapshot supersedes it. */
  #snapshot: unknown[] = [];

  constructor(checks: ChunkChecks) {
    this.#checks = checks;
    this.#redactor = checks.redactor && new StreamRedactor(checks.redactor);
  }

  async push(raw: unknown): Promise<unknown[]> {
    const json = readChunk(raw);
    return this.pushChecked(raw, await this.#checks.check(raw, false), json);
  }

  get isBuffering(): boolean {
    return this.#snapshot.length > 0 || (this.#redactor?.isBuffering ?? false);
  }

  /** `outcome` is the result of the chunk's own check. */
  pushChecked(raw: unknown, outcome: ResultOutcome, json: Json = readChunk(raw)): Promise<unknown[]> {
    const item = { data: json, tag: { raw, json, outcome } };
    this.lastChunk = raw;
    return this.#release(this.#redactor?.push(json, item.tag) ?? [item]);
  }

  async flush(result?: unknown): Promise<unknown[]> {
    const chunks = await this.#release(this.#redactor?.flush(readChunk(result)) ?? []);
    return [...chunks, ...this.#snapshot.splice(0)];
  }

  async #release(items: StreamItem<CheckedChunk>[]): Promise<unknown[]> {
    const { check, redactor, needsWholeText } = this.#checks;
    const chunks: unknown[] = [];
    for (const { data, tag } of items) {
      const isChanged =
        redactor &&
        !isDeepStrictEqual(data, tag.json) &&
        !isDeepStrictEqual(redactor(data), redactor(tag.json));
      const isAllowed = tag.outcome.verdict === "allow";
      this.lastChunk = isChanged && isAllowed ? reviveTypes(data, tag.raw) : tag.raw;
      const outcome = isChanged && isAllowed ? await check(this.lastChunk, true) : tag.outcome;
      const checked = outcome.verdict === "allow" ? [outcome.result] : [];
      if (needsWholeText && extendsText(tag.json, this.#previous)) this.#snapshot = checked;
      else chunks.push(...this.#snapshot.splice(0), ...checked);
      this.#previous = tag.json;
    }
    return chunks;
  }
}

/** A chunk that is not data has no text to join. Its own check decides whether it is published. */
function readChunk(chunk: unknown): Json {
  try {
    return toJson(chunk, RESULT_BOUNDS) ?? null;
  } catch {
    return null;
  }
}

function extendsText(value: unknown, previous: unknown): boolean {
  if (typeof value === "string" && typeof previous === "string")
    return previous.trim() !== "" && value !== previous && value.startsWith(previous);
  if (typeof value !== "object" || value === null) return false;
  return Object.entries(value).some(([key, member]) => extendsText(member, Object(previous)[key]));
}
