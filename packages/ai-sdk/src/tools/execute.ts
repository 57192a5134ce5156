import { isDeepStrictEqual } from "node:util";
import type { Completion, Outcome } from "@checkrein/core";
import type { Execution } from "@checkrein/core/adapter";
import { unwrapOutcome } from "../output.ts";
import type { ExecutionOptions, GovernedTool } from "./governed-tool.ts";

type Execute = (input: unknown, options: ExecutionOptions) => unknown;

/** The SDK decides synchronously whether a tool streams, so the wrapper is a generator if `execute` is one. */
export function wrapExecute(governed: GovernedTool, execute: Execute): Execute {
  const { name, tool, interceptor } = governed;
  if (Reflect.get(execute, Symbol.toStringTag) === "AsyncGeneratorFunction") {
    return async function* (input, options): AsyncGenerator {
      const unwrap = (outcome: Outcome): unknown => unwrapOutcome(name, input, outcome);
      const [authorization, handlerOptions] = await governed.authorizeCall(input, options);
      if (authorization.status !== "authorized")
        return yield unwrap(interceptor.formatOutcome(authorization, options));
      const { execution } = authorization;
      const startStream = (): AsyncGenerator =>
        execute.call(tool, execution.args, handlerOptions) as AsyncGenerator;
      yield* streamChunks(execution, startStream, unwrap, options.abortSignal);
    };
  }
  return async (input, options) => {
    const [authorization, handlerOptions] = await governed.authorizeCall(input, options);
    const outcome =
      authorization.status === "authorized"
        ? await authorization.execution.runHandler((args) =>
            getFinalResult(execute.call(tool, args, handlerOptions)),
          )
        : interceptor.formatOutcome(authorization, options);
    return unwrapOutcome(name, input, outcome);
  };
}

/** A plain function may also return a stream, whose last chunk is the result. */
async function getFinalResult(returnValue: unknown): Promise<unknown> {
  if (!(Symbol.asyncIterator in Object(returnValue))) return returnValue;
  let lastChunk: unknown;
  for await (lastChunk of returnValue as AsyncIterable<unknown>);
  return lastChunk;
}

/** Yields each chunk that passes its check. The SDK uses the last one as the result. */
async function* streamChunks(
  execution: Execution,
  startStream: () => AsyncGenerator,
  unwrap: (outcome: Outcome) => unknown,
  signal: AbortSignal | undefined,
): AsyncGenerator {
  let chunks: AsyncGenerator | undefined;
  let completion: Completion | undefined;
  const stream = execution.createChunkStream();
  let lastYielded: unknown;
  const readChunk = (): Promise<IteratorResult<unknown>> =>
    execution.runInScope(() => {
      chunks ??= startStream();
      return chunks.next();
    });
  try {
    for (let chunk = await readChunk(); !chunk.done; chunk = await readChunk()) {
      for (lastYielded of await stream.push(chunk.value)) yield lastYielded;
    }
    completion = {};
  } catch (error) {
    completion = { error, unknown: signal?.aborted };
  } finally {
    // There is no completion when the consumer stops reading.
    if (!completion) await execution.completeCall({ error: new Error("It was cut off."), unknown: true });
    await chunks?.return(undefined).catch(() => undefined);
  }
  const buffered = await stream.flush();
  // The call completes first, since the consumer may stop reading at any chunk.
  const outcome = await execution.completeCall(
    "error" in completion ? completion : { result: stream.lastChunk },
  );
  if (outcome.verdict === "allow") for (lastYielded of buffered) yield lastYielded;
  const output = unwrap(outcome);
  if (!isDeepStrictEqual(output, lastYielded)) yield output;
}
