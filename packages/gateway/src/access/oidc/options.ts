import { SetupError } from "@checkrein/core";
import * as z from "zod";
import { isConfidential } from "../../http/confidential-url.ts";

const name = z.string().trim().min(1);
const groups = z.array(name).default([]);

const optionsSchema = z
  .strictObject({
    issuer: z
      .url({ protocol: /^https?$/, error: "expected an https:// URL" })
      .refine(isConfidential, "expected https://, unless the host is loopback"),
    clientId: name,
    /** Omit it for a public client. */
    clientSecret: name.optional(),
    scope: name
      .default("openid profile email")
      .refine(
        (scope) => scope.split(" ").includes("openid"),
        'expected space-separated scopes, with "openid"',
      ),
    /** The person's stable id, which is `approver.id` in a policy. */
    subjectClaim: name.default("sub"),
    /** The claim in which the four lists of groups are looked up. */
    groupsClaim: name.default("groups"),
    adminGroups: groups,
    reviewerGroups: groups,
    viewerGroups: groups,
    /** Their members are not restricted to tenants. */
    allTenantsGroups: groups,
    rolesClaim: name.optional(),
    tenantsClaim: name.optional(),
  })
  .refine(
    ({ adminGroups, reviewerGroups, viewerGroups }) =>
      [adminGroups, reviewerGroups, viewerGroups].flat().length > 0,
    "expected an admin, reviewer or viewer group, since nobody could sign in without one",
  )
  .refine(
    ({ tenantsClaim, allTenantsGroups }) => tenantsClaim !== undefined || allTenantsGroups.length > 0,
    "expected a tenants claim or an all-tenants group, since nobody has access to all tenants by default",
  );

export type OidcOptions = z.input<typeof optionsSchema>;
export type OidcSettings = z.output<typeof optionsSchema>;

export function parseOidcOptions(options: OidcOptions): OidcSettings {
  const parsed = optionsSchema.safeParse(options);
  if (parsed.success) return parsed.data;
  const { path, message } = parsed.error.issues[0] as z.core.$ZodIssue;
  throw new SetupError(
    `Invalid OpenID Connect ${path.length > 0 ? `option \`${path.join(".")}\`` : "options"}: ${message}.`,
  );
}
