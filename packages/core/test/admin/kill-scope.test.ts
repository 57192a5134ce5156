import { expect, test } from "vitest";
import { createAdmin, memoryStore } from "../../src/index.ts";
import { createFixture, createPolicy, getVerdict } from "../fixture.ts";

const by = "dana";

test.each([
  [{ tool: "Issue_refund" }, 'Did you mean "issue_refund"?'],
  [{ tool: "issue_refund " }, 'Did you mean "issue_refund"?'],
  [{ tool: "issue_*" }, "no wildcard"],
  [{ agent: "Clerk" }, 'Did you mean "clerk"?'],
  [{ agent: "*" }, "no wildcard"],
  [{ user: "customer-*" }, "no wildcard"],
  [{ tenant: "*" }, "no wildcard"],
])("a switch for %j, which would stop nothing, is rejected", async (scope, message) => {
  const { admin } = createFixture({ issue_refund: {}, "issue_*": {} });
  await expect(admin.kill({ ...scope, by })).rejects.toThrow(message);
  expect([await admin.killSwitches(), await admin.events()]).toEqual([[], []]);
});

test("a wildcard is rejected without a policy too", async () => {
  const { store } = createFixture({});
  await expect(createAdmin({ store }).kill({ tool: "issue_*", by })).rejects.toThrow("no wildcard");
});

test("a switch for an unknown name is set, and has a warning until a call uses that name", async () => {
  const { admin, call } = createFixture({ issue_refund: {}, "*": {} });
  await admin.kill({ tool: "issue_refunds", by });
  expect((await admin.killSwitches())[0].warning).toContain('Did you mean "issue_refund"?');
  expect(await getVerdict(call("issue_refunds"))).toBe("block killed");
  expect((await admin.killSwitches())[0]).not.toHaveProperty("warning");
});

test.each(["Issue_refund", "issue_*"])("a tool that was really called %s can be stopped", async (tool) => {
  const { admin, call } = createFixture({ issue_refund: {}, "*": {} });
  await call(tool);
  await admin.kill({ tool, by });
  expect(await getVerdict(call(tool))).toBe("block killed");
});

test("an admin with tenants gets no name from the policy in a warning", async () => {
  const policy = createPolicy({ export_for_globex: {} });
  const admin = createAdmin({ store: memoryStore(), policy, tenants: ["acme"] });
  await admin.kill({ tenant: "acme", tool: "export_for_glob", by });
  expect((await admin.killSwitches())[0].warning).toMatch(/ Check the spelling\.$/);
});
