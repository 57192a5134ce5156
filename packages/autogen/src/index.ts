export * from "@checkrein/core";
export { createRelay, governMessages } from "./govern.ts";
export type { GovernOptions } from "./relay.ts";
