// What a decision records of the rules in `warn` mode that would have blocked its call.
import { MAX_FIELD_BYTES } from "../audit/events.ts";
import type { RuleWarning, Violation } from "../model/call.ts";
import type { Bindings } from "../policy/bindings.ts";
import { rewordViolation } from "../policy/violations.ts";
import type { CallContext } from "./call-context.ts";

/** Leaves capacity for redaction, which can lengthen a string, and for the names of the remaining warnings. */
const MAX_DETAILED_BYTES = MAX_FIELD_BYTES / 2;

/** Lists the collected violations, with `unenforced` if the engine found it after the rules were evaluated. */
export function listWarnings(
  { call, redactor }: CallContext,
  { warnings }: Bindings,
  unenforced?: Violation,
): RuleWarning[] | undefined {
  if (!warnings && !unenforced) return undefined;
  const violations = new Set<Violation>(warnings?.violations);
  if (unenforced) violations.add(unenforced);
  if (violations.size === 0) return undefined;

  const redactText = (text: string): string => redactor?.redactText(text) ?? text;
  // An event's field that exceeds its limit is truncated to a string, in which no rule could be counted.
  let byteCount = 0;
  return Array.from(violations, (violation) => {
    const { reason, detail, ...fields } = rewordViolation(violation, call.tool, "warned");
    const warning = { ...fields, reason: redactText(reason), detail: detail && redactText(detail) };
    byteCount += Buffer.byteLength(JSON.stringify(warning));
    return byteCount <= MAX_DETAILED_BYTES ? warning : { rule: warning.rule, ruleName: warning.ruleName };
  });
}

/** The warning that an allowed call's event and outcome show: what `block` mode would enforce, or the first. */
export function selectMainWarning(
  { warnings, call }: Bindings,
  unenforced?: Violation,
): Violation | undefined {
  const violation = unenforced ?? warnings?.violations[0];
  return violation && rewordViolation(violation, call.tool, "warned");
}
