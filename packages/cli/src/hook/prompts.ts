// The hook before a prompt, which a user, a model or a background task may have written.
import { isScheduledPrompt } from "@checkrein/claude/internal";
import { createId, redactForLog } from "@checkrein/core/internal/engine";
import { cancelApproval } from "./approvals.ts";
import type { HookResponse, PromptEvent } from "./hosts/host.ts";
import { checkOpenCalls } from "./open-calls.ts";
import { checkChangedFiles } from "./reminders.ts";
import type { HookSession } from "./session.ts";
import { appendPrompt } from "./session-state.ts";
import { checkStop } from "./stops.ts";

export async function handlePrompt(session: HookSession, event: PromptEvent): Promise<HookResponse> {
  for (const tool of event.outputOf ?? []) {
    if (await session.passesResultRules(tool, event.text)) continue;
    const problem = `it has output of ${tool} that must not reach the model.`;
    return {
      action: "stop",
      reason: `Checkrein dropped a notification: ${problem} To continue, send a prompt.`,
    };
  }
  if (session.isSubAgent) return { action: "continue" };
  await startTurn(session, event);
  await checkOpenCalls(session);
  return (await checkStop(session)) ?? (await checkChangedFiles(session)) ?? { action: "continue" };
}

async function startTurn(session: HookSession, { text, isFromUser }: PromptEvent): Promise<void> {
  const turn = createId();
  const prompt = redactForLog(text) as string;
  const { approvalIds } = await session.state.updateSession(({ prompts, scheduledPrompts }) => ({
    turn,
    approvalIds: [],
    prompts:
      isFromUser && !isScheduledPrompt(prompt, scheduledPrompts) ? appendPrompt(prompts, prompt) : prompts,
  }));
  // A user who dismisses a permission prompt ends the turn, and no hook reports it.
  for (const id of approvalIds) await cancelApproval(session, id);
}
