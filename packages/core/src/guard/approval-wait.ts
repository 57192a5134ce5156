import { setTimeout as sleep } from "node:timers/promises";
import { emitWarning } from "../audit/warnings.ts";
import { NOBODY_ANSWERED } from "../engine/approval-request.ts";
import type { AskResponse, Engine } from "../engine/protocol.ts";
import type { Approval, ApprovalAnswer } from "../model/approval.ts";
import { getErrorMessage, RequestError } from "../model/errors.ts";
import { omitApproverCondition } from "../policy/disclosure.ts";
import { MAX_TIMER_DELAY_MS } from "../util/awaitable.ts";
import type { Approver } from "./guard.ts";

export const CANCELLED = "The run was cancelled.";

/** Returns the approval after the answers, and the error of the last one that did not count. */
export async function submitAnswers(
  engine: Engine,
  pending: Approval,
  input: ApprovalAnswer | ApprovalAnswer[],
): Promise<{ approval: Approval; error?: RequestError }> {
  let approval = pending;
  let error: RequestError | undefined;
  const answers = [input].flat();
  // Beside a rejection, even a malformed one, an approval must not release the call.
  const rejections = answers.filter((answer) => answer?.approved !== true);
  for (const answer of rejections.length > 0 ? rejections : answers) {
    try {
      approval = await engine.answerApproval(pending.id, { revision: approval.revision, ...answer });
    } catch (thrown) {
      if (!(thrown instanceof RequestError)) throw thrown;
      error = thrown;
    }
  }
  return { approval, error };
}

/**
 * Waits until the approval is decided or edited, by `approver` or from any other process. If the wait
 * ends in another way, it returns the reason to cancel the call with.
 */
export async function waitForDecision(
  engine: Engine,
  { approval, timeLeftMs }: AskResponse,
  approver: Approver | "queue",
  signals: (AbortSignal | undefined)[],
): Promise<string | undefined> {
  const controller = new AbortController();
  const { signal } = controller;
  const cancellation = new Promise<string>((resolve) => {
    for (const each of signals) {
      if (each?.aborted) resolve(CANCELLED);
      each?.addEventListener("abort", () => resolve(CANCELLED), { signal });
    }
  });
  // The timeout is separate from the wait for a change, which a stalled store could delay.
  const delay = Math.min(timeLeftMs + 5, MAX_TIMER_DELAY_MS);
  const timeout = sleep(delay, NOBODY_ANSWERED, { signal }).catch(() => undefined);
  const change = engine.waitForApprovalChange(approval, signal).then(() => undefined);
  const waits = [cancellation, timeout, change];
  if (approver !== "queue") waits.push(callApprover(engine, approval, approver, signal));
  try {
    return await Promise.race(waits);
  } finally {
    controller.abort();
  }
}

function isUnchanged(current: Approval | undefined, initial: Approval): boolean {
  return current?.status === "pending" && current.revision === initial.revision;
}

async function callApprover(
  engine: Engine,
  initial: Approval,
  approver: Approver,
  signal: AbortSignal,
): Promise<string | undefined> {
  let current = initial;
  try {
    while (isUnchanged(current, initial)) {
      const answers = await approver({ ...structuredClone(current), signal });
      if (signal.aborted) return undefined;
      const { approval, error } = await submitAnswers(engine, current, answers);
      if (approval === current) {
        // Another reviewer may have answered first.
        const latest = await engine.getApproval(initial.id);
        if (!latest || isUnchanged(latest, initial)) {
          return `It needs approval, and the answer that was given does not count. ${omitApproverCondition(error?.message ?? "")}`.trim();
        }
        current = latest;
      } else current = approval;
    }
    return undefined;
  } catch (error) {
    emitWarning("The approver failed", getErrorMessage(error));
    return "It needs approval, and the approver failed.";
  }
}
