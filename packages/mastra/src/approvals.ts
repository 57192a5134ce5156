import { isRecord } from "@checkrein/core/internal";
import { type Attempt, listToolInvocations, type ToolCall } from "./tools/call.ts";

/**
 * Mastra resolves its own approvals before `execute`, so neither a decline nor an approval would reach the
 * guard. It passes both on to a tool that suspends for a delegated run, which this run id declares.
 */
const APPROVAL_RUN_ID = "checkrein-approval";

export const MODEL_RESUME_DATA = "Only the application can resume a call. Call it again without resumeData.";

export function suspendForApproval(call: ToolCall): Promise<unknown> | undefined {
  return call.suspend?.(undefined, { requireToolApproval: true, runId: APPROVAL_RUN_ID });
}

export function isDecision(resumeData: unknown): resumeData is NonNullable<Attempt["answer"]> {
  return isRecord(resumeData) && typeof resumeData.approved === "boolean";
}

/** The decision on `suspendForApproval`. Other resume data belongs to the tool, or to its sub-agent. */
export function readAnswer(call: ToolCall): Attempt["answer"] {
  const { resumeData, suspendPayload, suspendedToolRunId = APPROVAL_RUN_ID } = call;
  if (!isDecision(resumeData) || suspendPayload !== undefined || suspendedToolRunId !== APPROVAL_RUN_ID)
    return undefined;
  return {
    approved: resumeData.approved,
    reason: typeof resumeData.reason === "string" ? resumeData.reason : undefined,
  };
}

/** Mastra passes on a `resumeData` argument as if the application had resumed the call. */
export function isResumedByModel({ resumeData, toolCallId, getMessages }: ToolCall): boolean {
  if (resumeData == null || !toolCallId) return false;
  if (modelResumeData.has(resumeData)) return true;
  const invocations = listToolInvocations(getMessages?.()).filter((each) => each.toolCallId === toolCallId);
  return invocations.length === 0 || invocations.some(({ args }) => Object(args).resumeData != null);
}

/** The history keeps one call for each id, so it misses the arguments of a call that repeats an id. */
const modelResumeData = new WeakSet<object>();

export function recordModelInput(input: unknown): void {
  modelResumeData.add(Object(Object(input).resumeData));
}
