import { expect, test } from "vitest";
import { CARD, createFixture, getVerdict, returns, SECRET } from "../fixture.ts";

const OTHER_CARD = "4111 1111 1111 1111";
const ACCOUNT = { card: CARD, cards: [OTHER_CARD, CARD], limits: { [CARD]: 5 }, token: SECRET, total: 40 };

test.each([
  ["args.card == facts.accounts[args.card].card", "allow"],
  ["args.other == facts.accounts[args.card].card", "block require"],
  ["facts.accounts[args.card].card != args.other", "allow"],
  ["facts.accounts[args.card].card != '[redacted]'", "allow"],
  ["args.card in facts.accounts[args.card].cards", "allow"],
  ["facts.accounts[args.card].cards == [args.other, args.card]", "allow"],
  ["facts.accounts[args.card].limits[args.card] == 5", "allow"],
  ["args.other in facts.accounts[args.card].limits", "block require"],
  ["facts.accounts.all(key, facts.accounts[key].card == key && facts.accounts[key].total == 40)", "allow"],
  ["has(facts.accounts[args.card].token)", "allow"],
  ["!facts.accounts[args.card].token.startsWith('ghp_')", "block require"],
  ["type(facts.accounts[args.card].token) != string", "block require"],
  ["size(facts.accounts[args.card].token) < 20", "block require"],
])("with its sensitive values hashed, `%s` has the verdict %s", async (that, expected) => {
  const { call } = createFixture({
    read: { remember: { as: "accounts", key: "args.card" } },
    pay: { require: [{ that, else: "No." }] },
  });
  await call("read", { card: CARD }, returns(ACCOUNT));
  expect(await getVerdict(call("pay", { card: CARD, other: OTHER_CARD }))).toBe(expected);
});
