// Helpers that this repository's adapters share. They are not a public interface.
export { detectNestedCall, toArguments } from "../adapter/arguments.ts";
export { recordFailedGrade } from "../adapter/conversation.ts";
export { inheritIdentity, pickIdentity, toIdString } from "../adapter/identity.ts";
export { requireNoNewOptions } from "../adapter/registry.ts";
export { requireGuard, requireToolList } from "../adapter/set-up.ts";
export { emitWarning } from "../audit/warnings.ts";
export { gradeProposal } from "../guard/graders/grade.ts";
export { describeIssues, getSchemaIssues } from "../guard/schema.ts";
export { runInTurn } from "../guard/scope.ts";
export { StreamRedactor } from "../guard/streams/stream-redactor.ts";
export { IDENTITY_FIELDS } from "../model/call.ts";
export { getErrorMessage } from "../model/errors.ts";
export { requireKnownOptions } from "../model/known-keys.ts";
export { redactForLog } from "../redaction/log-redaction.ts";
export { cacheByItems } from "../util/cache.ts";
export { createId } from "../util/ids.ts";
export { isRecord } from "../util/json.ts";
export { parseExactJson } from "../util/long-integers.ts";
