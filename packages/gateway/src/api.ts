// The HTTP API's route table and types, for clients.
export type { ErrorCode, KeyInfo, KeyKind, PolicyInfo, Principal } from "./api/records.ts";
export {
  type AnswerOf,
  type BodyOf,
  type QueryOf,
  type Route,
  type RouteName,
  routes,
} from "./api/routes.ts";
