// Maps a provider's claims to a principal. A missing claim grants nothing, and a malformed one fails the sign-in.
import { RequestError } from "@checkrein/core";
import { isRecord } from "@checkrein/core/internal/engine";
import * as z from "zod";
import type { Principal } from "../../api/records.ts";
import type { OidcSettings } from "./options.ts";

type Claims = Record<string, unknown>;

const NAME_CLAIMS = ["name", "preferred_username", "email"];
const MAX_ROLE_COUNT = 100;

/** Never trimmed, since that could turn one id into another. */
const idSchema = z.union([
  z
    .string()
    .max(255)
    .regex(/^(?!\s)[^\0\p{Cs}]+(?<!\s)$/u),
  z.int().transform(String),
]);
const listSchema = z.union([idSchema.transform((id) => [id]), z.array(idSchema)]);

const createDenial = (reason: string): RequestError =>
  new RequestError("forbidden", `Your account has no access to this gateway: ${reason}.`);

export function createOidcPrincipal(claims: Claims, settings: OidcSettings): Principal {
  const { groupsClaim, rolesClaim, tenantsClaim } = settings;
  const subject = readSubject(claims, settings.subjectClaim);
  const groups = readList(claims, groupsClaim);
  const isMember = (allowed: string[]): boolean => allowed.some((group) => groups.includes(group));
  const kind = (["admin", "reviewer", "viewer"] as const).find((each) => isMember(settings[`${each}Groups`]));
  if (!kind) throw createDenial(`its "${groupsClaim}" claim has no admin, reviewer or viewer group`);

  const roles = kind === "viewer" ? [] : readList(claims, rolesClaim);
  if (roles.length > MAX_ROLE_COUNT)
    throw createDenial(`its "${rolesClaim}" claim has more than ${MAX_ROLE_COUNT} roles`);
  const tenants = isMember(settings.allTenantsGroups) ? undefined : readList(claims, tenantsClaim);
  if (tenants?.length === 0) throw createDenial("it has no tenant, and is in no all-tenants group");

  const name = NAME_CLAIMS.map((claim) => idSchema.safeParse(claims[claim]).data).find(Boolean) ?? subject;
  return { id: "oidc", name, subject, kind, agents: [], roles, tenants };
}

/** True if `claims` lacks one that `createOidcPrincipal` reads. */
export function hasMissingClaim(claims: Claims, settings: OidcSettings): boolean {
  const { subjectClaim, groupsClaim, rolesClaim, tenantsClaim } = settings;
  return [subjectClaim, groupsClaim, rolesClaim, tenantsClaim].some(
    (name) => name !== undefined && findClaim(claims, name) === undefined,
  );
}

function readSubject(claims: Claims, name: string): string {
  const subject = idSchema.safeParse(findClaim(claims, name)).data;
  if (subject === undefined) throw createDenial(`its "${name}" claim is missing, or is not an id`);
  // Many providers let a user enter any address.
  if (name === "email" && claims.email_verified !== true)
    throw createDenial("its email address is not verified");
  return subject;
}

/** No malformed element is skipped, since a policy may also require that a role is absent. */
function readList(claims: Claims, name: string | undefined): string[] {
  const parsed = listSchema.safeParse((name && findClaim(claims, name)) ?? []);
  if (!parsed.success) throw createDenial(`its "${name}" claim is not a name or an array of names`);
  return [...new Set(parsed.data)];
}

/** `name` is a claim's whole name, such as a URL, or else a path such as `realm_access.roles`. */
function findClaim(claims: Claims, name: string): unknown {
  const path = Object.hasOwn(claims, name) ? [name] : name.split(".");
  return path.reduce<unknown>(
    (value, key) => (isRecord(value) && Object.hasOwn(value, key) ? value[key] : undefined),
    claims,
  );
}
