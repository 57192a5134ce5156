import type { Identity } from "@checkrein/core";
import type { AdapterDefinition } from "@checkrein/core/adapter";
import { canElicit, requestApproval } from "../approvals.ts";
import { formatOutcome } from "../output.ts";
import type { Exchange } from "../protocol/exchange.ts";
import { createErrorBody, INVALID_REQUEST, type ResponseBody } from "../protocol/messages.ts";
import type { Peer } from "../protocol/peer.ts";
import type { Round } from "../protocol/rounds.ts";

/** One `tools/call` request. */
export interface CallContext {
  exchange: Exchange;
  client: Peer;
  clientCapabilities: unknown;
  identity: Identity;
  /** Present from revision 2026-07-28. */
  round: Round | undefined;
  /** Why the call is invalid, if it is. */
  invalid: string | undefined;
  approvalId?: string;
  /** Set once the client has been asked for approval: the reason to give if the call remains pending. */
  unapprovedReason?: string;
}

export const adapter: AdapterDefinition<CallContext, ResponseBody> = {
  getIdentity: ({ identity }) => identity,
  getResumeKey: () => undefined,
  getCallOptions: ({ exchange, clientCapabilities, round, invalid, approvalId }) => ({
    idempotencyKey: round?.key,
    signal: exchange.signal,
    // Clients time out sooner than reviewers answer, and then retry.
    outlivesRequest: true,
    canPause: canElicit(clientCapabilities),
    invalid,
    approvalId,
  }),
  requestApproval,
  formatOutcome(outcome, { exchange, round }) {
    // A 2025 client that requested a task accepts only a task or an error.
    const needsError = outcome.verdict === "block" && exchange.params.task && !round;
    return needsError ? createErrorBody(INVALID_REQUEST, outcome.reason) : formatOutcome(outcome, !!round);
  },
};
