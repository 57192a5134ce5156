export * from "@checkrein/core";
export { answer, withdraw } from "./approvals.ts";
export { governAgent, governedTool, governTools } from "./govern.ts";
export type { GovernOptions } from "./registry.ts";
