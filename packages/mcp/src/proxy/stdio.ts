import type { Readable, Writable } from "node:stream";
import type { Guard } from "@checkrein/core";
import { createErrorReporter } from "../options.ts";
import {
  createErrorBody,
  createResponse,
  type Id,
  INTERNAL_ERROR,
  type Message,
  PARSE_ERROR,
} from "../protocol/messages.ts";
import { serializeJson, TOO_DEEP } from "./json.ts";
import { findMessageId, readLines } from "./lines.ts";
import { checkProxyOptions, openRelay, type ProxyOptions } from "./relay.ts";

/** How long requests may take to finish once the client has closed its output. */
const DRAIN_TIMEOUT_MS = 10_000;

export interface StdioProxyOptions extends ProxyOptions {
  input?: Readable;
  output?: Writable;
}

export interface StdioProxy {
  /** Resolves when either side has ended and every call is recorded, with the reason if the server failed. */
  ended: Promise<string | undefined>;
  close(): Promise<void>;
}

/** Serves one client over standard input and output, in front of a server. */
export async function proxyStdio(guard: Guard, options: StdioProxyOptions): Promise<StdioProxy> {
  checkProxyOptions(guard, options, ["input", "output"]);
  const { input = process.stdin, output = process.stdout } = options;
  const reportError = createErrorReporter(options);

  function writeMessage(message: { id?: Id | null } & Omit<Message, "id">): void {
    const line = serializeJson(message);
    const { id, method } = message;
    if (line !== undefined) {
      if (!output.write(`${line}\n`)) upstream.setPaused(true);
    } else if (id != null && method === undefined) {
      writeMessage(createResponse(id, createErrorBody(INTERNAL_ERROR, TOO_DEEP)));
    } else reportError(new Error(TOO_DEEP));
  }
  const { router, upstream, ended, close } = await openRelay(guard, options, writeMessage);
  output.on("drain", () => upstream.setPaused(false)).on("error", close);

  readLines(input, {
    onMessage: (value) => void router.receiveFromClient(value).catch(reportError),
    onInvalidLine(problem, head, tail) {
      const id = findMessageId(head, tail) ?? null;
      writeMessage({ jsonrpc: "2.0", id, ...createErrorBody(PARSE_ERROR, `The message ${problem}.`) });
    },
  });
  input.on("error", close).on("end", () => router.drain(DRAIN_TIMEOUT_MS).then(close));
  return { ended: ended.finally(() => input.destroy()), close };
}
