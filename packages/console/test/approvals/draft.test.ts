import fc from "fast-check";
import { expect, test } from "vitest";
import { createDraft, formatJson, parseDraft } from "../../app/src/approvals/draft.ts";

const readAmount = (text: string) => parseDraft([{ name: "amount", kind: "number", text }]);

test("an unedited draft parses to its original arguments, and has no hidden characters", () => {
  const text = fc.string({ unit: "binary" });
  fc.assert(
    fc.property(fc.dictionary(text, fc.oneof(text, fc.jsonValue({ stringUnit: "binary" }))), (args) => {
      for (const draft of [createDraft(args), formatJson(args)])
        expect(JSON.stringify(parseDraft(draft).args)).toBe(JSON.stringify(args));
      expect(formatJson(args)).not.toMatch(/\p{Default_Ignorable_Code_Point}/u);
    }),
    { seed: 1 },
  );
});

test.each([
  [" 150\n", 150],
  [".5", 0.5],
  ["-12.50", -12.5],
])("%j is read as a number", (text, amount) => {
  expect(readAmount(text).args).toEqual({ amount });
});

test.each(["", "1,500", "$40", "0x10", "1e999", "4 0", "null"])("%j is rejected as a number", (text) => {
  expect(readAmount(text).error?.message).toContain("plain number");
});

test.each(["[]", "null", '{"amount": 1e999}', "{amount: 1}"])("%s is rejected as the arguments", (text) => {
  expect(parseDraft(text)).toEqual({ error: expect.any(Error) });
});
