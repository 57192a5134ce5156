import { expect, it } from "vitest";
import { UNNAMED_APPROVER } from "../../src/adapter.ts";
import { createGuard, definePolicy } from "../../src/index.ts";

it.each([
  ["dana", "allow"],
  ["ana", "block"],
  [UNNAMED_APPROVER, "block"],
])("an answer to ana's call that is relayed for %s returns %s", async (reportedBy, verdict) => {
  const declared_tools = { pay: { needs_approval: true, approvers: { that: "approver.id != user" } } };
  const guard = createGuard({
    policy: definePolicy({ version: 1, agents: { clerk: { declared_tools } } }),
    approver: () => ({ approved: true, by: "chat-app", reportedBy }),
  });
  expect(await guard.run({ tool: "pay", args: {}, user: "ana" }, () => {})).toMatchObject({ verdict });
});
