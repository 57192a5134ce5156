// Case files: a policy, and calls with their expected outcomes.
export { type CaseFile, loadCaseFile } from "./cases/case-file.ts";
export { findUnreachedRules } from "./cases/coverage.ts";
export { type CaseFailure, type CaseOptions, type CaseResult, runCaseFile } from "./cases/run.ts";
