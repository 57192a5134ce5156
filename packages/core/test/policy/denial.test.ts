import { expect, test } from "vitest";
import { findDenyingRule } from "../../src/policy/denial.ts";
import { createPolicy } from "../fixture.ts";

test.each([
  ["drop_table", {}, undefined],
  ["drop_table", { deny_tools: ["drop_*"] }, "deny_tools"],
  ["drop_table", { deny_tools: ["drop_*"], exempt_tools: ["drop_table"] }, undefined],
  ["drop_table", { max_risk: "low" }, "max_risk"],
  ["drop_table", { grants: [{ allow_tools: ["read_*"] }] }, "grants"],
  ["drop_table", { grants: [{ allow_tools: ["*"] }, { deny_tools: ["drop_*"] }] }, "grants"],
  ["drop_table", { grants: [{ allow_tools: ["*"] }, { user: "ana", deny_tools: ["drop_*"] }] }, undefined],
  ["delete_*", { deny_tools: ["delete_*"] }, "deny_tools"],
  ["delete_*", { deny_tools: ["delete_user"] }, undefined],
])("the declared tool %s under %j is denied by %s", (tool, settings, expected) => {
  const policy = createPolicy({ drop_table: { risk: "high" }, "delete_*": {} }, settings);
  expect(findDenyingRule(policy, "clerk", tool)).toBe(expected);
});
