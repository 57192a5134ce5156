export * from "@checkrein/core";
export { answerAbandonedCalls } from "./abandoned-calls.ts";
export type { ApprovalDecision, ApprovalRequest } from "./approvals.ts";
export { governToolEdge, type ToolEdge, type ToolEdgeOptions } from "./edge.ts";
export { type GovernMiddleware, governMiddleware, type MiddlewareOptions } from "./middleware.ts";
export { type GovernOptions, governTools } from "./tools/governance.ts";
export { governToolNode } from "./tools/node.ts";
