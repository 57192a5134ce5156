// The hook before each request to the model. It is the only report of a call that the host or its user denied.
import { cancelApproval, createPromptAnswer, removeApprovalId } from "./approvals.ts";
import { UNCHECKED_RESULT } from "./failure.ts";
import type { BatchEvent, HookResponse } from "./hosts/host.ts";
import { checkChangedFiles } from "./reminders.ts";
import { completeCall, getNoticeStart } from "./results.ts";
import { digestCall, getCallKey, type HookSession } from "./session.ts";
import type { CallRecord } from "./session-state.ts";
import { checkStop, stopSession } from "./stops.ts";

type BatchEntry = BatchEvent["calls"][number];

/** Stops the run if the model is about to read what it must not. */
export async function handleBatch(session: HookSession, { calls }: BatchEvent): Promise<HookResponse> {
  for (const entry of calls) {
    const key = getCallKey(entry.call);
    const record = await session.state.readCall(key);
    if (record && !(await isSafeToSend(session, record, entry))) await stopSession(session, entry.call);
    // Last, so that the call stays open if this process fails.
    await session.state.popCall(key);
  }
  return (await checkStop(session)) ?? (await checkChangedFiles(session)) ?? { action: "continue" };
}

async function isSafeToSend(session: HookSession, record: CallRecord, entry: BatchEntry): Promise<boolean> {
  if (record.status === "withheld") return entry.text.includes(record.notice);
  const wasWithheld = entry.text.includes(getNoticeStart(UNCHECKED_RESULT));
  const hasNoOutput = wasWithheld || entry.denial !== undefined;
  // If the policy or the gateway has failed, the call stays unsettled and keeps its charges.
  const isUnchanged = await endCall(session, record, entry, wasWithheld).catch(() => false);
  return hasNoOutput || isUnchanged;
}

/** Ends a call that the hook after the tool did not. Returns whether the result checks would pass its text. */
async function endCall(
  session: HookSession,
  record: CallRecord,
  { call, text, denial }: BatchEntry,
  hasRun: boolean,
): Promise<boolean> {
  if (record.status === "asked") await removeApprovalId(session, record.approvalId);
  const interceptor = await session.createInterceptor(call);
  const isSameCall = "digest" in record && record.digest === digestCall(call);
  if (record.status === "asked" && !hasRun) {
    const { approvalId } = record;
    const answers = [createPromptAnswer(session, false)];
    if (denial === "user" && isSameCall) await interceptor.authorizeCall(call.args, { approvalId, answers });
    else await cancelApproval(session, approvalId);
  } else if (isSameCall) {
    // Without a denial, the tool may have run.
    const completion = { error: new Error(text), ...(denial ? { notStarted: true } : { unknown: true }) };
    const outcome = await completeCall(session, interceptor, record, call, completion);
    if (outcome.verdict !== "allow" && outcome.rule === "withhold_if") return false;
  }
  return (interceptor.describeTool().redact?.(text) ?? text) === text;
}
