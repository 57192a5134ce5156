export * from "@checkrein/core";
export { recordRejections } from "./approvals/responses.ts";
export { governApproval } from "./approvals/rules.ts";
export { governMiddleware } from "./middleware.ts";
export { turnUsedUp } from "./output.ts";
export { governTools } from "./tools/govern-tools.ts";
export type { GovernOptions } from "./tools/governed-tool.ts";
