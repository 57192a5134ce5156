import type { Attribution, Reviewer } from "@checkrein/core";
import type { AuthenticatedPrincipal } from "../access/principal.ts";
import type { Principal } from "../api/records.ts";

/** The person whose approvals `principal` gives and retracts. */
export function createReviewer(principal: AuthenticatedPrincipal): Reviewer {
  const { id, name, subject, roles, credential = id, expiresAt } = principal;
  // Whoever has a sign-in link can also create a key, so a link must not count as one more person.
  return {
    by: name,
    subject,
    roles,
    credential,
    credentialExpiresAt: expiresAt,
    anonymous: id === "link" || undefined,
  };
}

/** `by` is the principal's name. `reportedBy` is unverified, so it is only added to the note. */
export function createAttribution(
  principal: Principal,
  { note, reportedBy }: { note?: string; reportedBy?: string },
): Attribution {
  if (reportedBy === undefined || reportedBy === principal.name) return { by: principal.name, note };
  return {
    by: principal.name,
    note: `(for ${reportedBy}, unverified) ${note ?? ""}`.trimEnd().slice(0, 4000),
  };
}
