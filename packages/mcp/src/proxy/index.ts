export type { ToolDefinition } from "../tools/lock.ts";
export type { ServerAddress } from "./connect.ts";
export { fetchDefinitions, type ServerDefinitions } from "./definitions.ts";
export { assignPrefixes, type GroupServer } from "./group/names.ts";
export type { HttpProxy, HttpProxyOptions } from "./http.ts";
export { SINGLE_SERVER_NAME } from "./instructions-lock.ts";
export { isLock, type Lock, type ProxyOptions } from "./relay.ts";
export { proxyStdio, type StdioProxy, type StdioProxyOptions } from "./stdio.ts";

/** Serves streamable HTTP at `/mcp`, in front of a server. It is imported lazily, so that a stdio proxy starts without the SDK. */
export const proxyHttp: typeof import("./http.ts").proxyHttp = async (...args) =>
  (await import("./http.ts")).proxyHttp(...args);
