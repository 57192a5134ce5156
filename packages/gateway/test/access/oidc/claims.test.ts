import { expect, test } from "vitest";
import { createOidcPrincipal } from "../../../src/access/oidc/claims.ts";
import { parseOidcOptions } from "../../../src/access/oidc/options.ts";

const OPTIONS = {
  issuer: "https://id.test",
  clientId: "checkrein",
  adminGroups: ["operators"],
  reviewerGroups: ["leads"],
  viewerGroups: ["auditors"],
  allTenantsGroups: ["staff"],
  rolesClaim: "access.roles",
  tenantsClaim: "https://shop.test/tenants",
};
const TENANTS = OPTIONS.tenantsClaim;

function mapClaims(claims, options = {}) {
  const defaults = { sub: "u-1", groups: ["leads"], [TENANTS]: ["acme"] };
  return createOidcPrincipal({ ...defaults, ...claims }, parseOidcOptions({ ...OPTIONS, ...options }));
}

test.each([
  [{}, { subject: "u-1", name: "u-1", kind: "reviewer", roles: [], tenants: ["acme"] }],
  [
    { name: "Dana", access: { roles: ["finance"] } },
    { subject: "u-1", name: "Dana", roles: ["finance"] },
  ],
  [{ name: { given: "Dana" }, email: "dana@shop.test" }, { name: "dana@shop.test" }],
  [{ groups: ["auditors", "operators"] }, { kind: "admin", tenants: ["acme"] }],
  [
    { groups: "auditors", access: { roles: "finance" } },
    { kind: "viewer", roles: [] },
  ],
  [{ groups: ["leads", "staff"] }, { tenants: undefined }],
  [{ [TENANTS]: 42 }, { tenants: ["42"] }],
  [{ [TENANTS]: "*" }, { tenants: ["*"] }],
  [{ [TENANTS]: "acme,globex" }, { tenants: ["acme,globex"] }],
])("%j maps to %j", (claims, expected) => {
  expect(mapClaims(claims)).toMatchObject(expected);
});

test.each([
  ...[undefined, null, [], ["staff"], "Leads", "leads operators", true, { leads: true }, [["leads"]]].map(
    (groups) => ({ groups }),
  ),
  ...[undefined, null, [], "", " acme", true, {}, ["acme", null], 1.5, 2 ** 60].map((value) => ({
    [TENANTS]: value,
  })),
  ...[true, ["finance", {}], Array.from({ length: 101 }, (_, i) => `role-${i}`)].map((roles) => ({
    access: { roles },
  })),
  ...[undefined, "", "u-1\n", ["u-1"]].map((sub) => ({ sub })),
])("%j grants nothing", (claims) => {
  expect(() => mapClaims(claims)).toThrow("has no access");
});

test("an email address is a subject only if it is verified", () => {
  const mapEmail = (email_verified) =>
    mapClaims({ email: "dana@shop.test", email_verified }, { subjectClaim: "email" });
  expect(mapEmail(true).subject).toBe("dana@shop.test");
  for (const value of [undefined, false, "false"]) expect(() => mapEmail(value)).toThrow("not verified");
});

test.each([
  [{ issuer: "http://id.test" }, "unless the host is loopback"],
  [{ issuer: "id.test" }, "`issuer`"],
  [{ scope: "profile" }, '"openid"'],
  [{ adminGroups: [], reviewerGroups: [], viewerGroups: [] }, "admin, reviewer or viewer group"],
  [{ tenantsClaim: undefined, allTenantsGroups: [] }, "tenants claim"],
  [{ tenantClaim: "tenant" }, "tenantClaim"],
])("the options %j are rejected", (options, message) => {
  expect(() => parseOidcOptions({ ...OPTIONS, ...options })).toThrow(message);
});
