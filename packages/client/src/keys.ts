import type { Attribution } from "@checkrein/core";
import * as z from "zod";
import { toAttributedBody } from "./admin.ts";
import { Connection, type ConnectionOptions } from "./connection.ts";
import { createPartialSchema } from "./responses.ts";

export interface KeyRequest {
  kind: "agent" | "viewer" | "reviewer" | "admin";
  /** An agent key is named after its agents if this is absent. */
  name?: string;
  agents?: string[];
  roles?: string[];
  /** Restricts the key to these tenants. */
  tenants?: string[];
  /** The person's stable id. `name` if absent. */
  subject?: string;
  /** Milliseconds since 1970. */
  expiresAt?: number;
}

export interface KeyInfo extends KeyRequest {
  name: string;
  agents: string[];
  roles: string[];
  id: string;
  /** The key's last four characters. */
  hint: string;
  createdAt: number;
  createdBy: string;
  revokedAt?: number;
}

export interface Keys {
  /** The response has the only copy of the key. */
  create(request: KeyRequest): Promise<{ key: string; info: KeyInfo }>;
  /** Oldest first, revoked ones included. */
  list(): Promise<KeyInfo[]>;
  revoke(id: string, attribution: Attribution): Promise<KeyInfo>;
  /** Revokes every unused sign-in link, and ends every session that came from one. Returns both counts. */
  revokeSignInLinks(attribution: Attribution): Promise<{ links: number; sessions: number }>;
  /** Ends the OpenID Connect sessions of the person with this subject. */
  revokeSessions(subject: string, attribution: Attribution): Promise<void>;
}

const info = createPartialSchema<KeyInfo>({ id: z.string() });

/** Manages a gateway's keys. It needs an admin's key. */
export function connectKeys(options: ConnectionOptions): Keys {
  const connection = new Connection(options);
  return {
    create: (body) =>
      connection.send({ path: "/v1/keys", body, schema: z.object({ key: z.string(), info }) }),
    list: async () =>
      (await connection.send({ path: "/v1/keys", schema: z.object({ keys: z.array(info) }) })).keys,
    revoke: (id, attribution) =>
      connection.send({
        path: `/v1/keys/${encodeURIComponent(id)}/revoke`,
        body: toAttributedBody(attribution),
        schema: info,
        idempotent: true,
      }),
    revokeSignInLinks: (attribution) =>
      connection.send({
        path: "/v1/sign-in-links/revoke",
        body: toAttributedBody(attribution),
        schema: z.object({ links: z.int(), sessions: z.int() }),
      }),
    async revokeSessions(subject, attribution) {
      const body = { ...toAttributedBody(attribution), subject };
      await connection.send({ path: "/v1/sessions/revoke", body, schema: z.object({}), idempotent: true });
    },
  };
}
