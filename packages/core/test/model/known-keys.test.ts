import { expect, test } from "vitest";
import { createAdmin, createGuard, memoryStore } from "../../src/index.ts";
import { createFixture, createPolicy, getVerdict, START } from "../fixture.ts";

const policy = createPolicy({ pay: {} });
const pass = () => true;

test("a misspelt option of harness, an admin or the memory store is an error", () => {
  expect(() => createGuard({ policy }).harness("pay", pass, { needApproval: true })).toThrow(
    /"needsApproval"/,
  );
  expect(() => createAdmin({ store: memoryStore(), polcy: policy })).toThrow(/"policy"/);
  expect(() => memoryStore({ max_bytes: 1 })).toThrow(/"maxBytes"/);
});

test.each([
  ["events", { agnet: "clerk" }, /Did you mean "agent"/],
  ["events", { verdict: "blocked" }, /allow, block, withhold or ask/],
  ["events", { rule: "limit" }, /`rule` must be/],
  ["events", { type: "pre" }, /`type` must be/],
  ["stats", { tool: "pay" }, /Use agent, since or until/],
  ["approvals", { status: "waiting" }, /`status` must be/],
  ["approvals", { user: "ana" }, /"user"/],
  ["budgets", { user: "ana" }, /"user"/],
  ["prune", { before: START + 1, by: "ops", agent: "other" }, /"agent"/],
])("admin.%s rejects %j, and changes nothing", async (method, request, advice) => {
  const { admin, call, clock } = createFixture({ pay: {} });
  await call("pay");
  clock.now += 10;
  await expect(admin[method](request)).rejects.toMatchObject({
    code: "invalid",
    message: expect.stringMatching(advice),
  });
  expect(await admin.events()).toHaveLength(2);
});

test.each([true, false])("a `reason` is recorded as the note, when approved is %s", async (approved) => {
  const approver = () => ({ approved, by: "dana", reason: "I rang the customer." });
  const { call, ran, admin } = createFixture({ pay: { needs_approval: true } }, { approver });
  await call("pay", { amount: 900 });
  expect(ran).toHaveLength(approved ? 1 : 0);
  const [{ answers }] = await admin.approvals({ status: "all" });
  expect(answers).toMatchObject([{ approved, note: "I rang the customer." }]);
});

test("an approval whose edit is misspelt does not release the call as it was", async () => {
  const approver = () => ({ approved: true, by: "dana", arguments: { amount: 10 } });
  const { call, ran } = createFixture({ pay: { needs_approval: true } }, { approver });
  const outcome = await call("pay", { amount: 900 });
  expect(await getVerdict(outcome)).toBe("block needs_approval");
  expect(outcome.reason).toContain('no field "arguments"');
  expect(ran).toEqual([]);
});
