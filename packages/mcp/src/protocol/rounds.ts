import { createId, isRecord } from "@checkrein/core/internal";
import { type Fields, pickFields, type ResponseBody } from "./messages.ts";

const PREFIX = "checkrein:";

/**
 * From revision 2026-07-28, a call that needs input returns this as `requestState`, and the client repeats the
 * call with it. It needs no signature: it only names records in the store, which are bound to the caller, the
 * tool and the arguments, and which release a call once. Clients persist it, so its fields are a stored format.
 */
export interface Round {
  /** The call's idempotency key, which makes all its rounds one call. */
  key: string;
  /** The id of the approval that the previous round requested. */
  approval?: string;
  /** The server's own `requestState`. */
  state?: unknown;
}

/** Any other `requestState` belongs to the server, and starts a new call. */
export function readRound({ requestState }: Fields): Round {
  if (typeof requestState === "string" && requestState.startsWith(PREFIX)) {
    try {
      const round: unknown = JSON.parse(requestState.slice(PREFIX.length));
      if (isRecord(round) && typeof round.key === "string" && round.key.startsWith(PREFIX)) {
        const approval = typeof round.approval === "string" ? round.approval : undefined;
        return { key: round.key, approval, state: round.state };
      }
    } catch {
      // The server validates it.
    }
  }
  return { key: PREFIX + createId(), state: requestState };
}

export function createInputRequired(round: Round, inputRequests: unknown, meta?: Fields): ResponseBody {
  const requestState = PREFIX + JSON.stringify(round);
  return { result: pickFields({ ...meta, resultType: "input_required", requestState, inputRequests }) };
}
