export * from "@checkrein/core";
export type { GovernOptions } from "./guard-chain.ts";
export { governOptions } from "./options.ts";
