import { setTimeout as sleep } from "node:timers/promises";
import { RequestError, SetupError, UnavailableError } from "@checkrein/core";
import * as z from "zod";
import { createTransport } from "#transport";
import type { Attempt, Transport } from "./transport/transport.ts";

export interface ConnectionOptions {
  url: string;
  key: string;
  /** For each attempt, and again for each 4 MiB of its body; 10 seconds by default. */
  timeoutMs?: number;
  /** Further attempts after one that failed; 2 by default. */
  retries?: number;
}

export interface Request<Body> {
  path: string;
  /** Where concurrent requests for `path` can be sent together. */
  batchPath?: string;
  /** If present, the method is POST. */
  body?: object;
  schema: z.ZodType<Body>;
  /** True for a POST that is safe to repeat. Any other is retried only if the gateway did not process it. */
  idempotent?: boolean;
  /**
   * For a body with a handler's output, which exists nowhere else. While the gateway is overloaded, it is sent
   * again for as long as its retries could take. If the gateway cannot accept it, this body is sent instead.
   */
  createBodyWithoutOutput?: (reason: string) => object;
  timeoutMs?: number;
  /** Overrides the connection's key. */
  key?: string;
}

const MAX_TIMEOUT_MS = 2 ** 31 - 1;

const optionsSchema = z.object({
  url: z.url({
    protocol: /^https?$/,
    error: "`url` must be the gateway's address, such as http://127.0.0.1:8787",
  }),
  timeoutMs: z.number("`timeoutMs` must be a number").min(1).max(MAX_TIMEOUT_MS).default(10_000),
  retries: z.int("`retries` must be an integer").min(0).default(2),
});

const errorResponse = z.object({ error: z.object({ code: z.string(), message: z.string() }) });
const REQUEST_ERRORS = new Map<number, RequestError["code"]>([
  [400, "invalid"],
  [401, "forbidden"],
  [403, "forbidden"],
  [404, "not_found"],
  [409, "conflict"],
  [413, "invalid"],
]);
const CONTENT_TOO_LARGE = 413;
const TOO_MANY_REQUESTS = 429;
const LENGTH_PER_TIMEOUT = 4 * 2 ** 20;
/** A shorter body does not fail because of its size. */
const LARGE_BODY_LENGTH = 2 ** 16;

/** A key read from a file or a variable often ends in a line break. */
export function parseKey(key: unknown, option: string): string {
  const trimmed = typeof key === "string" ? key.trim() : "";
  if (/^ckr_[\w-]+$/.test(trimmed)) return trimmed;
  throw new SetupError(
    `\`${option}\` must be a key that starts ckr_. Make one with \`checkrein keys create\`.`,
  );
}

/** Sends authenticated requests to one gateway, with retries. */
export class Connection {
  readonly #transport: Transport;
  readonly #basePath: string;
  readonly #key: string;
  readonly #timeoutMs: number;
  readonly #retries: number;

  constructor(options: ConnectionOptions) {
    const parsed = optionsSchema.safeParse(options);
    if (!parsed.success) throw new SetupError(`${parsed.error.issues[0]?.message}.`);
    const { origin, pathname } = new URL(parsed.data.url);
    this.#key = parseKey(options.key, "key");
    this.#basePath = pathname.replace(/\/$/, "");
    this.#timeoutMs = parsed.data.timeoutMs;
    this.#retries = parsed.data.retries;
    this.#transport = createTransport(origin);
  }

  /** Throws a `RequestError` if the gateway rejects the request, and an `UnavailableError` for any other error. */
  async send<Body>(request: Request<Body>): Promise<Body> {
    const { createBodyWithoutOutput, schema } = request;
    const body = request.body && JSON.stringify(request.body);
    const attempt = await this.#sendWithRetries(request, body);
    if (!createBodyWithoutOutput || attempt.status === 200) return parseResponse(attempt, schema);
    const isLarge = (body?.length ?? 0) > LARGE_BODY_LENGTH;
    const isRejected = attempt.status === CONTENT_TOO_LARGE;
    if (!isRejected && !(isLarge && canRetry(attempt, request))) return parseResponse(attempt, schema);
    const reason = isRejected ? "it is too large for the gateway" : "the gateway could not accept it";
    return this.send({
      ...request,
      body: createBodyWithoutOutput(reason),
      createBodyWithoutOutput: undefined,
    });
  }

  async #sendWithRetries(request: Request<unknown>, body: string | undefined): Promise<Attempt> {
    const timeoutFactor = 1 + (body?.length ?? 0) / LENGTH_PER_TIMEOUT;
    const timeoutMs = Math.min(
      Math.floor((request.timeoutMs ?? this.#timeoutMs) * timeoutFactor),
      MAX_TIMEOUT_MS,
    );
    const httpRequest = {
      method: body === undefined ? "GET" : "POST",
      path: this.#basePath + request.path,
      batchPath: request.batchPath && this.#basePath + request.batchPath,
      headers: { authorization: `Bearer ${request.key ?? this.#key}`, "content-type": "application/json" },
      body,
      timeoutMs,
    };
    const overloadDeadline = request.createBodyWithoutOutput
      ? performance.now() + timeoutMs * this.#retries
      : 0;
    for (let attemptCount = 0, failureCount = 0; ; attemptCount++) {
      const attempt = await this.#transport.send(httpRequest);
      if (!canRetry(attempt, request)) return attempt;
      const isOverloaded = attempt.status === TOO_MANY_REQUESTS;
      const isExempt = isOverloaded && performance.now() < overloadDeadline;
      if (!isExempt && failureCount++ >= this.#retries) return attempt;
      const backoffMs = Math.min((isOverloaded ? 1000 : 100) * 3 ** attemptCount, 3000);
      await sleep(backoffMs * (0.5 + Math.random()));
    }
  }

  close(): Promise<void> {
    return this.#transport.close();
  }
}

function canRetry(attempt: Attempt, { body, idempotent = body === undefined }: Request<unknown>): boolean {
  if (attempt.status === undefined) return idempotent || !attempt.sent;
  return attempt.status === TOO_MANY_REQUESTS || (idempotent && attempt.status >= 500);
}

function parseResponse<Body>(attempt: Attempt, schema: z.ZodType<Body>): Body {
  if (attempt.status === undefined) {
    const problem = attempt.sent ? "did not answer" : "cannot be reached";
    throw new UnavailableError(`The gateway ${problem}.`, { cause: attempt.cause });
  }
  const json = tryParseJson(attempt.text);
  if (attempt.status === 200) {
    const parsed = schema.safeParse(json);
    if (parsed.success) return parsed.data;
    throw new UnavailableError("The gateway's answer could not be understood.", { cause: parsed.error });
  }
  const message = errorResponse.safeParse(json).data?.error.message;
  const code = REQUEST_ERRORS.get(attempt.status);
  if (code && message) throw new RequestError(code, message);
  throw new UnavailableError(message ?? `The gateway answered with status ${attempt.status}.`);
}

function tryParseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
