export * from "@checkrein/core";
export { governTeam, type TeamOptions } from "./team.ts";
export { type GovernOptions, governTools } from "./tools.ts";
