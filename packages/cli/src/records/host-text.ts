import { extractText } from "./messages.ts";

/** Greedy, because the enclosed text can contain the closing tag. */
const REMINDER = /<system-reminder>(?:.*<\/system-reminder>|.*)/s;
/** Hosts wrap their own text in a tag, such as `<task-notification>`, or start it with a fixed phrase. */
const HOST_TEXT =
  /^(?:<[a-z][\w-]*[\s>]|\[Request interrupted|# AGENTS\.md instructions|This session is being continued|Another language model started|\w+ hook feedback:|Warning: )/i;

/** Returns a message's text without what a coding agent's host added in the user's role. */
export function extractTypedText(content: unknown): string {
  return [content]
    .flat()
    .map((block) => extractText(block).replace(REMINDER, "").trim())
    .filter((text) => text !== "" && !HOST_TEXT.test(text))
    .join("\n");
}

const HOOK_PREFIX =
  /^(?:PreToolUse:\S+ hook error|[\w ]+ blocked by PreToolUse hook|Tool execution blocked): /;

/** Returns the reason that a hook gave for a denial, which may be a guard's notice. */
export function removeHookPrefix(denial: string): string {
  return denial.replace(HOOK_PREFIX, "");
}
