// Tells the prompts that a user wrote from those that Claude Code submits in the user's role.
import { isRecord } from "@checkrein/core/internal/messages";

/** The tags that wrap a prompt from a background task, another agent or a channel. */
const INJECTED_PROMPT = /<(task-notification|(cross-session|teammate|non-user)-message|channel source)\b/;
/** Claude Code submits this itself when a deferred call resumes without a prompt. */
const CONTINUATION_PROMPT = "Continue from where you left off.";
/** These schedule a model-written prompt, which later arrives like a user's. */
const SCHEDULING_TOOLS = ["CronCreate", "ScheduleWakeup"];

/** Current versions omit `source`, so the prompt's text decides too. */
export function isInjectedPrompt({ source, prompt }: { source?: string; prompt: string }): boolean {
  if (source) return source !== "user" && source !== "sdk";
  return prompt === CONTINUATION_PROMPT || INJECTED_PROMPT.test(prompt);
}

/** Returns the prompt that a call schedules, if it schedules one. */
export function readScheduledPrompt(toolName: string, input: unknown): string | undefined {
  const prompt = SCHEDULING_TOOLS.includes(toolName) && isRecord(input) && input.prompt;
  return (typeof prompt === "string" && prompt.trim()) || undefined;
}

/** Compares whole lines, so that a short scheduled prompt does not match every message. */
export function isScheduledPrompt(prompt: string, scheduledPrompts: Iterable<string>): boolean {
  const lines = `\n${prompt.trim()}\n`;
  return [...scheduledPrompts].some((scheduled) => lines.includes(`\n${scheduled}\n`));
}
