// The hook after a tool.
import { isDeepStrictEqual } from "node:util";
import type { Completion, Outcome } from "@checkrein/core";
import { formatGuidance, outcomeText } from "@checkrein/core/adapter";
import { getErrorMessage } from "@checkrein/core/internal/messages";
import { cancelApproval, createPromptAnswer, removeApprovalId } from "./approvals.ts";
import { UNCHECKED_RESULT } from "./failure.ts";
import { type HookResponse, type HostCall, hasBatchEvent, type ResultEvent } from "./hosts/host.ts";
import { HOSTS } from "./hosts/index.ts";
import { trackFiles } from "./reminders.ts";
import { digestCall, getCallKey, type HookSession, hasResultRules, type Interceptor } from "./session.ts";
import type { CallRecord } from "./session-state.ts";
import { stopSession } from "./stops.ts";

export async function handleResult(session: HookSession, event: ResultEvent): Promise<HookResponse> {
  const { state, options } = session;
  const interceptor = await session.createInterceptor(event.call);
  const key = getCallKey(event.call);
  // If this process fails from here on, the batch's hook finds out whether the result was replaced.
  const hasBatchHook = hasBatchEvent(HOSTS[options.host]);
  const record = await state.popCall(key, hasBatchHook ? expectNotice(UNCHECKED_RESULT) : undefined);
  if (hasBatchHook && !event.isFinal && interceptor.describeTool().redact)
    await trackFiles(session, event.call);
  const response = await checkResult(session, interceptor, record, event);
  if (hasBatchHook)
    await state.popCall(key, response.action === "withhold" ? expectNotice(response.reason) : undefined);
  return response;
}

function expectNotice(reason: string): CallRecord {
  return { status: "withheld", notice: getNoticeStart(reason) };
}

/** A host may escape or shorten the rest. */
export function getNoticeStart(reason: string): string {
  return reason.split(/["\n\\]/, 1)[0]?.slice(0, 60) ?? "";
}

async function checkResult(
  session: HookSession,
  interceptor: Interceptor,
  record: CallRecord | undefined,
  event: ResultEvent,
): Promise<HookResponse> {
  const isChecked = hasResultRules(interceptor);
  const truncation = isChecked ? event.truncation : undefined;
  await truncation?.eraseSavedOutput();
  const completion = truncation ? { result: truncation.result } : event.completion;
  const outcome = await completeCall(session, interceptor, record, event.call, completion);
  const original = readOutput(completion);
  const isUnchanged = outcome.verdict === "allow" && isDeepStrictEqual(readOutput(outcome), original);
  const notes = [truncation?.notice, outcome.guidance].filter(Boolean).join("\n");
  const guidance = notes ? formatGuidance(notes) : undefined;
  if (isUnchanged && !truncation) return { action: "continue", guidance };
  if (event.isFinal) {
    // Without a rule on results, the output is not the reason that it was withheld.
    const isSafe = !isChecked && record !== undefined;
    return isSafe ? { action: "continue" } : stopSession(session, event.call);
  }
  if (outcome.verdict !== "allow") return { action: "withhold", reason: outcomeText(outcome) };
  if (truncation && outcome.result === "") return { action: "withhold", reason: truncation.notice };
  return { action: "replace", result: readOutput(outcome), guidance };
}

function readOutput(source: { result?: unknown; error?: unknown }): unknown {
  return source.error === undefined ? source.result : getErrorMessage(source.error);
}

/** A call that ran without a permit for these arguments is evaluated now, and recorded as observed. */
export async function completeCall(
  session: HookSession,
  interceptor: Interceptor,
  record: CallRecord | undefined,
  call: HostCall,
  completion: Completion,
): Promise<Outcome> {
  const ranAsEvaluated = record && "digest" in record && record.digest === digestCall(call);
  if (record?.status === "authorized" && ranAsEvaluated)
    return interceptor.completeDetachedCall(call.args, {}, record.detached, completion);
  if (record?.status === "asked") {
    const { approvalId } = record;
    await removeApprovalId(session, approvalId);
    const outcome = ranAsEvaluated
      ? await completeApprovedCall(session, interceptor, approvalId, call, completion)
      : await cancelApproval(session, approvalId);
    if (outcome) return outcome;
  }
  return interceptor.observeCall(call.args, {}, completion);
}

/** The host ran the call, so it was approved at the prompt. Returns nothing if that approval no longer counts. */
async function completeApprovedCall(
  session: HookSession,
  interceptor: Interceptor,
  approvalId: string,
  { args }: HostCall,
  completion: Completion,
): Promise<Outcome | undefined> {
  const answers = [createPromptAnswer(session, true)];
  const authorization = await interceptor.authorizeCall(args, { approvalId, answers });
  if (authorization.status === "pending") await cancelApproval(session, approvalId);
  if (authorization.status !== "authorized") return undefined;
  const { execution } = authorization;
  if (isDeepStrictEqual(execution.args, args)) return execution.completeCall(completion);
  await execution.completeCall({ error: new Error("It ran without the reviewer's edit."), notStarted: true });
  return undefined;
}
