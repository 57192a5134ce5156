import type { OidcOptions } from "@checkrein/gateway";
import type { OptionSpecs, OptionValues } from "../runtime/command.ts";
import { UsageError } from "../runtime/exit.ts";

export const oidcOptions = {
  oidcIssuer: {
    value: "URL",
    env: "CHECKREIN_OIDC_ISSUER",
    help: "sign people in with this OpenID Connect provider",
  },
  oidcClientId: { value: "ID", env: "CHECKREIN_OIDC_CLIENT_ID", help: "the gateway's client id there" },
  oidcClientSecret: { value: "SECRET", env: "CHECKREIN_OIDC_CLIENT_SECRET", help: "its client secret" },
  oidcScope: {
    value: "SCOPES",
    env: "CHECKREIN_OIDC_SCOPE",
    help: 'the scopes to request (default: "openid profile email")',
  },
  oidcSubjectClaim: {
    value: "CLAIM",
    env: "CHECKREIN_OIDC_SUBJECT_CLAIM",
    help: "the claim that is approver.id (default: sub)",
  },
  oidcRolesClaim: {
    value: "CLAIM",
    env: "CHECKREIN_OIDC_ROLES_CLAIM",
    help: "the claim that is approver.roles",
  },
  oidcTenantsClaim: {
    value: "CLAIM",
    env: "CHECKREIN_OIDC_TENANTS_CLAIM",
    help: "the claim that lists a person's tenants",
  },
  oidcGroupsClaim: {
    value: "CLAIM",
    env: "CHECKREIN_OIDC_GROUPS_CLAIM",
    help: "the claim that lists a person's groups (default: groups)",
  },
  oidcAdminGroup: {
    value: "GROUP",
    env: "CHECKREIN_OIDC_ADMIN_GROUP",
    multiple: true,
    help: "a group of admins",
  },
  oidcReviewerGroup: {
    value: "GROUP",
    env: "CHECKREIN_OIDC_REVIEWER_GROUP",
    multiple: true,
    help: "a group of reviewers",
  },
  oidcViewerGroup: {
    value: "GROUP",
    env: "CHECKREIN_OIDC_VIEWER_GROUP",
    multiple: true,
    help: "a group of viewers",
  },
  oidcAllTenantsGroup: {
    value: "GROUP",
    env: "CHECKREIN_OIDC_ALL_TENANTS_GROUP",
    multiple: true,
    help: "a group that is not restricted to tenants",
  },
} as const satisfies OptionSpecs;

/** The gateway validates the values. */
export function readOidcOptions(options: OptionValues<typeof oidcOptions>): OidcOptions | undefined {
  const { oidcIssuer: issuer, oidcClientId: clientId } = options;
  const names = Object.keys(oidcOptions) as (keyof typeof oidcOptions)[];
  if (!names.some((name) => options[name]?.length)) return undefined;
  if (!issuer || !clientId)
    throw new UsageError("OpenID Connect requires --oidc-issuer and --oidc-client-id.");
  return {
    issuer,
    clientId,
    clientSecret: options.oidcClientSecret,
    scope: options.oidcScope,
    subjectClaim: options.oidcSubjectClaim,
    rolesClaim: options.oidcRolesClaim,
    tenantsClaim: options.oidcTenantsClaim,
    groupsClaim: options.oidcGroupsClaim,
    adminGroups: options.oidcAdminGroup,
    reviewerGroups: options.oidcReviewerGroup,
    viewerGroups: options.oidcViewerGroup,
    allTenantsGroups: options.oidcAllTenantsGroup,
  };
}
