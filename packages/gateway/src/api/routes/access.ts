// The routes of keys and sessions.
import * as z from "zod";
import * as records from "../records.ts";
import { attributionBody, emptyResponse, optionalName } from "./fields.ts";
import { ADMINS, defineDelete, defineGet, definePost, type Route } from "./route.ts";

const label = z.string().trim().min(1).max(200);
const subject = z.string().trim().min(1).max(255);
/** The largest time that a `Date` can represent. */
const MAX_TIME = 8.64e15;

export const keyRequest = z.strictObject({
  kind: z.enum(records.KEY_KINDS),
  name: label.optional().describe("For an agent key, defaults to the names of its agents."),
  subject: subject
    .optional()
    .describe("The person's stable id. Keys with the same subject are one person. Default: `name`."),
  expiresAt: z
    .union(
      [z.int().max(MAX_TIME), z.iso.datetime({ offset: true })],
      "expected ISO 8601 with a time zone, or milliseconds since 1970",
    )
    .optional(),
  agents: z.array(label).max(1000).optional(),
  roles: z.array(label).max(100).optional(),
  tenants: z
    .array(z.string().max(512).regex(/\S/, "expected a tenant that is not blank"))
    .min(1)
    .max(100)
    .optional()
    .describe("Restricts the key to these tenants."),
});

export const accessRoutes = {
  keys: defineGet("/v1/keys", "List keys, including revoked ones", {
    access: ADMINS,
    tenantScope: "handler",
    response: z.object({ keys: z.array(records.keyInfo) }),
  }),
  createKey: definePost("/v1/keys", "Create a key; only this response contains it", {
    access: ADMINS,
    tenantScope: "handler",
    body: keyRequest,
    response: z.object({ key: z.string(), info: records.keyInfo }),
  }),
  revokeKey: definePost("/v1/keys/:id/revoke", "Revoke a key, and end its sessions", {
    access: ADMINS,
    tenantScope: "handler",
    body: attributionBody,
    response: records.keyInfo,
  }),
  revokeSignInLinks: definePost(
    "/v1/sign-in-links/revoke",
    "Revoke every sign-in link, and end their sessions",
    {
      access: ADMINS,
      body: attributionBody,
      response: z.object({ links: z.int(), sessions: z.int() }),
    },
  ),
  revokeSessions: definePost("/v1/sessions/revoke", "End a person's OpenID Connect sessions", {
    access: ADMINS,
    body: attributionBody.extend({ subject }),
    response: emptyResponse,
  }),

  session: defineGet("/v1/session", "Get the session's principal, if it has one", {
    access: "public",
    response: z.object({
      who: records.principalInfo.optional(),
      oidc: z.literal(true).optional().describe("People can sign in with OpenID Connect."),
    }),
  }),
  signIn: definePost("/v1/session", "Exchange a key, or a sign-in link's token, for a session cookie", {
    access: "public",
    body: z.strictObject({ key: optionalName, token: optionalName }),
    response: records.principalInfo,
  }),
  startOidcSignIn: definePost(
    "/v1/oidc/start",
    "Get the identity provider's sign-in URL, and a cookie for this attempt",
    {
      access: "public",
      body: z.strictObject({}),
      response: z.object({ url: z.string() }),
    },
  ),
  finishOidcSignIn: definePost(
    "/v1/oidc/finish",
    "Exchange the identity provider's response for a session cookie",
    {
      access: "public",
      body: z.strictObject({ query: z.string().max(16_384).describe("The query string of its redirect.") }),
      response: records.principalInfo,
    },
  ),
  signOut: defineDelete("/v1/session", "End the cookie's session", {
    access: "public",
    response: emptyResponse,
  }),
  me: defineGet("/v1/me", "Get the principal of the key or the session", {
    access: records.KEY_KINDS,
    tenantScope: "handler",
    response: records.principalInfo,
  }),
} satisfies Record<string, Route>;
