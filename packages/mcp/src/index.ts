export * from "@checkrein/core";
export { governClient, governServer } from "./govern.ts";
export type { Caller, GovernOptions, TrustTier } from "./options.ts";
