export type * from "@checkrein/core";
export {
  BlockedError,
  CheckreinError,
  currentIdempotencyKey,
  RequestError,
  SetupError,
  UnavailableError,
} from "@checkrein/core";
export { connectAdmin } from "./admin.ts";
export type { ConnectionOptions } from "./connection.ts";
export { type ConnectOptions, connectGuard } from "./guard.ts";
export { connectKeys, type KeyInfo, type KeyRequest, type Keys } from "./keys.ts";
