// Requests an approval from the client's user, as an elicitation form.

import type { Approval, ApprovalAnswer } from "@checkrein/core";
import { UNNAMED_APPROVER } from "@checkrein/core/adapter";
import { isRecord } from "@checkrein/core/internal";
import { escapeUnprintable, formatValues } from "@checkrein/core/internal/messages";
import type { Fields, ResponseBody } from "./protocol/messages.ts";
import { createInputRequired, type Round } from "./protocol/rounds.ts";
import type { CallContext } from "./tools/adapter.ts";

const ELICITATION_METHOD = "elicitation/create";
/** The key of the form in `inputRequests` and `inputResponses`. */
const INPUT_KEY = "checkrein_approval";
const MAX_TIMER_MS = 2 ** 31 - 1;
const TIMED_OUT = "It needs approval, and nobody answered in time.";
const NOT_SHOWN = "It needs approval, and the client could not ask for it.";
const INSUFFICIENT = "It needs approval, and the answer from this client is not enough.";

/** An empty capability means forms. A client that can only open URLs cannot show one. */
export function canElicit(capabilities: unknown): boolean {
  const elicitation = isRecord(capabilities) ? capabilities.elicitation : undefined;
  return isRecord(elicitation) && (elicitation.form !== undefined || elicitation.url === undefined);
}

/** A client has one anonymous user, who is asked once. */
export async function requestApproval(approval: Approval, context: CallContext): Promise<ApprovalAnswer[]> {
  const { round, exchange } = context;
  if (context.unapprovedReason !== undefined) return [];
  if (!round) return elicitAnswer(approval, context);
  // An answer counts only for the approval that the previous round requested.
  if (round.approval !== approval.id) return [];
  context.unapprovedReason = INSUFFICIENT;
  const { inputResponses } = exchange.params;
  return [readAnswer(isRecord(inputResponses) && inputResponses[INPUT_KEY])];
}

/** Ends a round of revision 2026-07-28 with the form. */
export function createApprovalRound(round: Round, approval: Approval): ResponseBody {
  const request = { method: ELICITATION_METHOD, params: createForm(approval) };
  return createInputRequired({ ...round, approval: approval.id }, { [INPUT_KEY]: request });
}

/** Sends the form to a client of a 2025 revision while its call waits. */
async function elicitAnswer(approval: Approval, context: CallContext): Promise<ApprovalAnswer[]> {
  const { client, exchange } = context;
  if (exchange.signal.aborted) return [];
  const related = { relatedRequestId: exchange.id };
  const { id, reply } = client.sendRequest(ELICITATION_METHOD, createForm(approval), related);
  const cancelForm = (): void => client.cancelRequest(id, TIMED_OUT, related);
  const timer = setTimeout(cancelForm, Math.min(approval.expiresAt - approval.createdAt, MAX_TIMER_MS));
  exchange.signal.addEventListener("abort", cancelForm);
  const { result, failure } = await reply;
  clearTimeout(timer);
  context.unapprovedReason = result ? INSUFFICIENT : failure ? TIMED_OUT : NOT_SHOWN;
  return result && !exchange.signal.aborted ? [readAnswer(result)] : [];
}

/** The form has a field, because some clients accept an empty form without showing it. */
function createForm({ agent, tool, tenant, user, reason, values, args }: Approval): Fields {
  const lines = [
    `${agent} wants to call ${tool}${user ? ` for ${user}` : ""}${tenant ? ` in tenant ${tenant}` : ""}.`,
    reason,
    ...(values ? [`Values: ${formatValues(values)}`] : []),
    ...JSON.stringify(args, null, 2).split("\n"),
  ];
  const approve = { type: "boolean", title: "Approve this call" };
  return {
    message: lines.map(escapeUnprintable).join("\n"),
    requestedSchema: { type: "object", properties: { approve }, required: ["approve"] },
  };
}

/** Anything other than an explicit approval is a rejection. The protocol does not identify the reviewer. */
function readAnswer(result: unknown): ApprovalAnswer {
  const { action, content } = isRecord(result) ? result : ({} as Fields);
  return {
    approved: action === "accept" && isRecord(content) && content.approve === true,
    by: UNNAMED_APPROVER,
  };
}
