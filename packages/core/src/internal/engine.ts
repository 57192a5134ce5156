// What the gateway, its client and the command line are built from.

export { recordAction } from "../audit/events.ts";
export { hasIdDigest } from "../audit/logged-id.ts";
export { createEngine } from "../engine/local.ts";
export type * from "../engine/protocol.ts";
export { readCall } from "../engine/read-call.ts";
export { readCompletion } from "../guard/completion.ts";
export { createGuardForEngine } from "../guard/create-guard.ts";
export { type CheckedCall, getRuleName, RULES, type Violation } from "../model/call.ts";
export { getErrorMessage } from "../model/errors.ts";
export { describeSource, formatValuePath, getValueAt } from "../model/provenance.ts";
export type * from "../model/result.ts";
export { findDenyingRule } from "../policy/denial.ts";
export { NEEDS_APPROVAL, omitApproverCondition } from "../policy/disclosure.ts";
export { parseDuration } from "../policy/duration.ts";
export { readTextFile } from "../policy/loading/document.ts";
export { compilePolicy } from "../policy/policy.ts";
export { findStatefulRule } from "../policy/stateful-rule.ts";
export { summarizeTool } from "../policy/tool-summary.ts";
export { redactForLog } from "../redaction/log-redaction.ts";
export { requireKnownApprovalFields } from "../state/approvals/answer.ts";
export { revokeCredential } from "../state/approvals/people.ts";
export { redactApproval } from "../state/approvals/redaction.ts";
export { truncateApproval } from "../state/approvals/truncate.ts";
export { createId } from "../util/ids.ts";
export { isRecord, sha256, toCanonicalJson } from "../util/json.ts";
export { parseExactJson } from "../util/long-integers.ts";
export { escapeUnprintable } from "../util/printable.ts";
