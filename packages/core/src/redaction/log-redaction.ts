import { compileRedaction, compileRules, type Redactor, type RedactRule } from "./redact.ts";

const LOG_RULES: RedactRule[] = ["card_number", "secret"];

/** Removes card numbers and secrets from events, and from whatever a reviewer is shown. */
export const redactForLog: Redactor = compileRedaction(LOG_RULES, { showsCommands: true });

/** Returns whether `list` includes every rule that `redactForLog` applies. */
export function coversLogRedaction(list: readonly RedactRule[]): boolean {
  return LOG_RULES.every((rule) => list.includes(rule));
}

const rules = compileRules(LOG_RULES);

/** `text` is a string, or another value as JSON. False means that `redactForLog` would change nothing. */
export function mayNeedLogRedaction(text: string): boolean {
  return rules.mayMatch(text);
}
