import { emitWarning } from "../audit/warnings.ts";
import type { CancelApprovalsRequest, Engine } from "../engine/protocol.ts";
import { getErrorMessage } from "../model/errors.ts";
import { extendEngine } from "./extend-engine.ts";

const RETRY_INTERVAL_MS = 1000;

/**
 * A user may move on while the store is down. Their message must not fail, and their approvals must not
 * survive, so a failed cancellation is retried: on a timer, at close, and before that user's next call.
 */
export function addCancellationRetry(engine: Engine): Engine {
  const failedRequests = new Map<string, CancelApprovalsRequest>();
  let timer: NodeJS.Timeout | undefined;

  async function retry(isSelected: (request: CancelApprovalsRequest) => boolean): Promise<void> {
    for (const [key, request] of failedRequests) {
      if (!isSelected(request)) continue;
      await engine.cancelApprovals(request);
      if (failedRequests.get(key) === request) failedRequests.delete(key);
    }
  }

  function scheduleRetry(): void {
    timer ??= setTimeout(() => {
      timer = undefined;
      retry(() => true).catch(scheduleRetry);
    }, RETRY_INTERVAL_MS);
    timer.unref?.();
  }

  return extendEngine(engine, {
    authorize: (request) =>
      failedRequests.size === 0
        ? engine.authorize(request)
        : retry(({ tenant, user }) => tenant === request.call.tenant && user === request.call.user).then(() =>
            engine.authorize(request),
          ),
    complete: (request) => engine.complete(request),
    observe: (request) => engine.observe(request),
    async cancelApprovals(request) {
      try {
        return await engine.cancelApprovals(request);
      } catch (error) {
        emitWarning("A conversation's approvals could not be voided yet", getErrorMessage(error));
        failedRequests.set(JSON.stringify([request.tenant, request.user, request.conversation]), request);
        scheduleRetry();
        return [];
      }
    },
    async close() {
      await retry(() => true).catch(() => failedRequests.clear());
      clearTimeout(timer);
      await engine.close();
    },
  });
}
