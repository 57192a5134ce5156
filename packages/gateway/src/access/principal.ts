import type { Principal } from "../api/records.ts";

export interface AuthenticatedPrincipal extends Principal {
  /** For a session without a key: the id under which its approvals can be revoked. */
  credential?: string;
}

export function toPublicPrincipal(principal: Principal): Principal {
  const { id, name, subject, kind, agents, roles, tenants, expiresAt } = principal;
  return { id, name, subject, kind, agents, roles, tenants, expiresAt };
}
