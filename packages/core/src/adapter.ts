// What an adapter is built from. docs/extending.md describes each export.
export { deriveKey, NO_SUCH_TOOL, NOT_JSON, parseArguments } from "./adapter/arguments.ts";
export { cancelConversationApprovals, USER_MOVED_ON } from "./adapter/conversation.ts";
export type * from "./adapter/definition.ts";
export { readIdentity, selectUserMessages } from "./adapter/identity.ts";
export { createInterceptor } from "./adapter/interceptor.ts";
export { toJsonSchema } from "./adapter/json-schema.ts";
export {
  addGuidanceToError,
  appendGuidance,
  formatGuidance,
  formatResult,
  isErrorOutcome,
  outcomeText,
} from "./adapter/outcomes.ts";
export { checkPausePayload } from "./adapter/pause-payload.ts";
export { GovernedRegistry, type Registration } from "./adapter/registry.ts";
export { requireAcknowledged, requireCompatible } from "./adapter/set-up.ts";
export type { Authorization, ChunkStream, DetachedCall, Execution, Handler } from "./guard/lifecycle.ts";
export { runPermitted } from "./guard/permits.ts";
export { getCurrentIdentity } from "./guard/scope.ts";
export { UNNAMED_APPROVER } from "./state/approvals/people.ts";
