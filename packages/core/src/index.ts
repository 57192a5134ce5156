export type * from "./admin/admin.ts";
export { type AdminOptions, createAdmin } from "./admin/create-admin.ts";
export type { ApprovedCallResult, RunApprovedCallsOptions } from "./guard/approved-calls.ts";
export type { Completion } from "./guard/completion.ts";
export { createGuard } from "./guard/create-guard.ts";
export { type ModelJudgeOptions, modelJudge } from "./guard/graders/model-judge.ts";
export {
  type CheckResult,
  type QualityCheck,
  type WeightedGraderOptions,
  weightedGrader,
} from "./guard/graders/weighted.ts";
export type * from "./guard/guard.ts";
export type * from "./guard/harness-types.ts";
export type { Args, CheckOptions } from "./guard/lifecycle.ts";
export type * from "./guard/outcome.ts";
export type {
  PendingApproval,
  Permit,
  PreCheckOptions,
  PreCheckResult,
  ReplayedCall,
} from "./guard/permits.ts";
export type { Schema } from "./guard/schema.ts";
export { currentIdempotencyKey } from "./guard/scope.ts";
export { type TerminalApproverOptions, terminalApprover } from "./guard/terminal-approver.ts";
export type * from "./model/approval.ts";
export type {
  Call,
  DecisionValues,
  Identity,
  QualityReport,
  Risk,
  Rule,
  RuleLocation,
  RuleWarning,
} from "./model/call.ts";
export { BlockedError, CheckreinError, RequestError, SetupError, UnavailableError } from "./model/errors.ts";
export type {
  AuditEvent,
  ChainLink,
  EventFilter,
  EventType,
  ExecutionStatus,
  Verdict,
} from "./model/event.ts";
export type { Source, ValueSource } from "./model/provenance.ts";
export type * from "./model/state.ts";
export { type EvaluatedCall, type Evaluation, evaluate } from "./policy/evaluate.ts";
export { definePolicy, loadPolicy, parsePolicy } from "./policy/loading/load.ts";
export { PolicyError } from "./policy/loading/policy-error.ts";
export type { Policy, PolicyFile } from "./policy/policy.ts";
export type { PolicyDefinition } from "./policy/schema.ts";
export type { ToolRegistration, ToolSummary } from "./policy/tool-summary.ts";
export { type MemoryStoreOptions, memoryStore } from "./store/memory.ts";
export type { Store } from "./store/store.ts";
export type { Json, JsonObject } from "./util/json.ts";
