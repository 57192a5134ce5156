export { createKey, type KeyRequest, listKeys, revokeKey } from "./access/keys.ts";
export type { OidcOptions } from "./access/oidc/options.ts";
export { createSignInLink, revokeSessions, revokeSignInLinks } from "./access/sessions.ts";
export { KEY_KINDS, type KeyInfo, type KeyKind } from "./api/records.ts";
export { type Gateway, type GatewayOptions, startGateway } from "./gateway.ts";
export type { NotifyTarget } from "./notify/channels.ts";
export type { PruneOptions } from "./pruner.ts";
export { recordVerification } from "./verifier.ts";
