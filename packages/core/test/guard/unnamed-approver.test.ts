import { expect, it } from "vitest";
import { UNNAMED_APPROVER } from "../../src/adapter.ts";
import { createGuard, definePolicy } from "../../src/index.ts";

it.each([
  [undefined, "allow"],
  [{ that: "approver.id != user" }, "block"],
  [{ count: 2 }, "block"],
])("an approval that names nobody, under approvers %j, returns %s", async (approvers, verdict) => {
  const declared_tools = { pay: { needs_approval: true, approvers } };
  const guard = createGuard({ policy: definePolicy({ version: 1, agents: { clerk: { declared_tools } } }) });
  const call = { tool: "pay", args: {}, user: "ana", resumeKey: "one" };
  await guard.hold(call);
  const names = approvers?.count ? [UNNAMED_APPROVER, "dana"] : [UNNAMED_APPROVER];
  const answer = names.map((by) => ({ approved: true, by }));
  expect(await guard.preCheck(call, { answer, cannotPause: true })).toMatchObject({ verdict });
});
