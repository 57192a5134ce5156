// What a policy's author needs: loading, warnings, the JSON Schema, and a view of what rules read.

export { listSourceViews, toResultView } from "../engine/result-view.ts";
export type { EventBody } from "../model/event.ts";
export { createPolicyJsonSchema } from "../policy/json-schema.ts";
export { createTextDecoder, readTextFile } from "../policy/loading/document.ts";
export { createPolicyFromValue, parsePolicy, parsePolicyWithIncludes } from "../policy/loading/load.ts";
export { formatPath, PolicyError, type Problem } from "../policy/loading/policy-error.ts";
export type { Plan } from "../policy/plan.ts";
export { createEchoTest } from "../policy/provenance/echo.ts";
export { MessageSearch } from "../policy/provenance/message-search.ts";
export { type Scalar, visitSelection } from "../policy/provenance/selection.ts";
export { TextQuery } from "../policy/provenance/tokens.ts";
export { listReads, type Read } from "../policy/reads.ts";
export { guessRisk, splitName } from "../policy/risk.ts";
export { parseScript } from "../policy/shell/script.ts";
export { findPolicyWarnings, type Warning } from "../policy/warnings.ts";
export { REDACTED } from "../redaction/detector.ts";
export { formatSuggestion } from "../util/wording.ts";
