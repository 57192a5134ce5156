import { type Dispatcher, Pool } from "undici";
import { addBatching } from "./batching.ts";
import { ResponseReader } from "./response-reader.ts";
import {
  type Attempt,
  createTimeoutError,
  type HttpRequest,
  type LineListener,
  MAX_RESPONSE_BYTES,
  type Transport,
} from "./transport.ts";

/** A pool of keep-alive connections. Idle ones do not keep the process running. */
export function createTransport(origin: string): Transport {
  const pool = new Pool(origin, { connections: 128, headersTimeout: 0, maxResponseSize: MAX_RESPONSE_BYTES });
  return addBatching({
    send: (request, onLine) => dispatchRequest(pool, request, onLine),
    close: () => pool.destroy(),
  });
}

function dispatchRequest(
  pool: Pool,
  { method, path, headers, body, timeoutMs }: HttpRequest,
  onLine?: LineListener,
): Promise<Attempt> {
  return new Promise((resolve) => {
    let reader: ResponseReader;
    let activeController: Dispatcher.DispatchController | undefined;
    let timeoutError: Error | undefined;
    const timer = setTimeout(() => {
      timeoutError = createTimeoutError(timeoutMs);
      endAttempt({ sent: activeController !== undefined, cause: timeoutError });
      activeController?.abort(timeoutError);
    }, timeoutMs);
    const endAttempt = (attempt: Attempt): void => {
      clearTimeout(timer);
      resolve(attempt);
    };
    pool.dispatch(
      { method, path, headers, body, idempotent: false },
      {
        onRequestStart(controller) {
          activeController = controller;
          if (timeoutError) controller.abort(timeoutError);
        },
        onResponseStart(_, status) {
          reader = new ResponseReader(status, onLine);
        },
        onResponseData: (_, chunk) => reader.addChunk(chunk),
        onResponseEnd: () => endAttempt(reader.finish()),
        onResponseError: (_, cause) => endAttempt({ sent: activeController !== undefined, cause }),
      },
    );
  });
}
