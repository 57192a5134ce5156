// Several checks in one request. Each line is a request of its own, with its own share of the capacity and its own status.
import type { FastifyReply } from "fastify";
import { HTTP_STATUS_BY_CODE } from "../api/records.ts";
import type { Services } from "../handlers/services.ts";
import type { JobRouteName } from "../jobs/jobs.ts";
import type { Body } from "./body.ts";
import { HttpError, reportError } from "./errors.ts";
import type { RequestSlot } from "./limiter.ts";

const MAX_LINE_COUNT = 128;
/** Responses are written together, but none waits longer than this for a slower one. */
const FLUSH_DELAY_MS = 10;
const NEWLINE = 0x0a;

export async function handleBatch(
  name: JobRouteName,
  reply: FastifyReply,
  body: Body,
  services: Services,
): Promise<void> {
  const { principal } = reply.request;
  const slot = reply.request.slot as RequestSlot;
  const lines = splitLines(body.bytes);
  const response = reply.hijack().raw.setHeader("content-type", "application/jsonl; charset=utf-8");
  let output = "";
  let writtenLength = 0;
  let flushTimer: NodeJS.Timeout | undefined;

  function flush(): void {
    response.write(output);
    writtenLength += output.length;
    slot.overdraw(writtenLength);
    output = "";
    flushTimer = undefined;
  }

  async function handleLine(line: Buffer, index: number): Promise<void> {
    try {
      if (index > 0) slot.reserveRequests(1);
      const source = { caller: principal?.id ?? "", bytes: line.length, slot, isCheck: true };
      const json = await services.jobs.run("handleRequest", { name, principal, body: line }, source);
      output += `[${index},200,${typeof json === "string" ? json : new TextDecoder().decode(json)}]\n`;
    } catch (thrown) {
      const error = reportError(thrown, services);
      output += `${JSON.stringify([index, HTTP_STATUS_BY_CODE[error.code], { error }])}\n`;
    }
    flushTimer ??= setTimeout(flush, FLUSH_DELAY_MS);
  }

  await Promise.all(lines.map(handleLine));
  clearTimeout(flushTimer);
  slot.overdraw(writtenLength + output.length);
  response.end(output);
}

function splitLines(bytes: Buffer): Buffer[] {
  const lines: Buffer[] = [];
  for (let start = 0; start < bytes.length; ) {
    const newlineIndex = bytes.indexOf(NEWLINE, start);
    const end = newlineIndex < 0 ? bytes.length : newlineIndex;
    if (lines.push(bytes.subarray(start, end)) > MAX_LINE_COUNT)
      throw new HttpError("too_large", `The body is over the limit of ${MAX_LINE_COUNT} lines.`);
    start = end + 1;
  }
  return lines;
}
