import { createCallRedactor } from "../../audit/call-redactor.ts";
import type { Approval, Attribution } from "../../model/approval.ts";
import { redactForLog } from "../../redaction/log-redaction.ts";
import type { RedactRule } from "../../redaction/redact.ts";
import type { JsonObject } from "../../util/json.ts";
import type { ApprovalRecord } from "./record.ts";

/** Applies a tool's `redact` rules, which do not apply to what a reviewer is shown of an open approval. */
export function redactApproval<Value extends Approval>(
  approval: Value,
  rules: RedactRule[] | undefined,
  privateData?: { context?: JsonObject; supersededValues?: string[] },
): Value {
  const { args, originalArgs, input, answers, history, voided } = approval;
  const redactor = createCallRedactor(rules, { args, ...privateData });
  if (!redactor) return approval;
  const redactText = (text: string | undefined): string | undefined => text && redactor.redactText(text);
  const redactNote = <Entry extends Attribution>(entry: Entry): Entry => ({
    ...entry,
    note: redactText(entry.note),
  });
  return {
    ...approval,
    args: redactor.redactData(args),
    originalArgs: originalArgs && redactor.redactData(originalArgs),
    input: redactText(input),
    answers: answers.map(redactNote),
    history: history?.map(redactNote),
    voided: redactText(voided),
  };
}

/** Reduces an approval that can no longer start its call to what the log shows. */
export function toLoggedRecord(record: ApprovalRecord): ApprovalRecord {
  const { args, edit, eligibility, redact, supersededValues } = record;
  const redactData = createCallRedactor(redact, { args })?.redactData;
  const isEditSensitive = edit && (redactForLog(edit) !== edit || (redactData?.(edit) ?? edit) !== edit);
  if (!redactData && !isEditSensitive) return record;
  return {
    ...redactApproval(record, redact, { context: eligibility.context, supersededValues }),
    supersededValues: undefined,
    edit: isEditSensitive ? undefined : edit,
    eligibility: { ...eligibility, context: undefined },
  };
}
