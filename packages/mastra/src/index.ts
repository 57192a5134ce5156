export * from "@checkrein/core";
export { governAgent } from "./govern-agent.ts";
export type { GovernOptions } from "./options.ts";
export { governTools } from "./tools/govern-tools.ts";
