import { expect, test } from "vitest";
import { CARD, createFixture, SECRET } from "../../fixture.ts";

const OTHER_CARD = "5555 5555 5555 4444";
const REDACTED = "[redacted]";
const first = { to: "ana", card: CARD };
const second = { to: "ben", card: OTHER_CARD };

/** Returns the value that runs after `edit` changes its displayed form, or else the rule that blocks. */
async function runWithEdit(value, edit) {
  const approver = ({ args }) => ({ approved: true, by: "dana", args: { value: edit(args.value) } });
  const { call, ran } = createFixture({ pay: { needs_approval: true } }, { approver });
  const { rule } = await call("pay", { value });
  return rule ?? ran[0].value;
}

test.each([
  ["reordering", [first, second], ([a, b]) => [b, a], [second, first]],
  ["removing", [first, second], ([, b]) => [b], [second]],
  ["adding", [first], ([a]) => ["new", a], ["new", first]],
  [
    "changing in place",
    [first, second],
    ([a, b]) => [{ ...a, to: "eli" }, b],
    [{ ...first, to: "eli" }, second],
  ],
  [
    "changing beside identical placeholders",
    [CARD, OTHER_CARD, 1],
    ([a, b]) => [a, b, 2],
    [CARD, OTHER_CARD, 2],
  ],
  ["reordering a part", [first, second, 1], ([a, b]) => [b, a, 1], [second, first, 1]],
  ["adding a field", first, (shown) => ({ ...shown, note: "new" }), { ...first, note: "new" }],
  ["making a list", "ana", () => ["ana"], ["ana"]],
  ["making an object", null, () => ({ to: "ana" }), { to: "ana" }],
  ["clearing a list", [first], () => null, null],
  ["clearing an object", first, () => null, null],
])("after %s, each redacted value stays with its item", async (_, value, edit, expected) => {
  expect(await runWithEdit(value, edit)).toEqual(expected);
});

test.each([
  ["one of two identical placeholders is removed", [CARD, OTHER_CARD], () => [REDACTED]],
  ["an item is changed and moved", [first, second], ([a, b]) => [b, { ...a, to: "eli" }]],
  ["an item is changed and another removed", [first, second], ([, b]) => [{ ...b, to: "eli" }]],
  ["a placeholder gets a new name", first, ({ to, card }) => ({ to, backup: card })],
])("the edit is rejected as ambiguous when %s", async (_, value, edit) => {
  expect(await runWithEdit(value, edit)).toBe("needs_approval");
});

test("an edit runs unredacted, and is redacted wherever it is displayed", async () => {
  const { guard, admin } = createFixture({ pay: { needs_approval: true, approvers: { count: 3 } } });
  const call = { tool: "pay", args: { card: "none", amount: 1 }, resumeKey: "r1" };
  const { id } = await guard.preCheck(call);
  await admin.approve(id, { by: "dana", note: `Key ${SECRET}`, args: { card: CARD, amount: 1 } });
  const shown = { card: REDACTED, amount: 2 };
  for (const by of ["eli", "dana", "fay"]) await admin.approve(id, { by, args: shown });
  const approval = await admin.approval(id);
  expect(approval).toMatchObject({ status: "approved", revision: 2, args: shown });
  expect((await guard.preCheck(call)).args).toEqual({ card: CARD, amount: 2 });
  expect((await admin.events({ type: "approval" })).slice(1)).toMatchObject([
    { action: "edited", note: `Key ${REDACTED}`, args: { card: REDACTED, amount: 1 } },
    { action: "edited", args: shown },
    { action: "approved" },
    { action: "approved" },
  ]);
});

test("the model gets a truncated notice of an edit, with any other guidance", async () => {
  const approver = () => ({ approved: true, by: "dana", args: { text: "x".repeat(9000) } });
  const policy = { clerk: { loops: { failures: 1 } } };
  const { call } = createFixture({ pay: { needs_approval: true } }, { approver, policy });
  const { guidance } = await call("pay", {}, { turn: "t1", handler: () => Promise.reject(new Error("No.")) });
  expect(guidance).toMatch(/^A reviewer edited.{1,4100}\npay has failed/);
});
