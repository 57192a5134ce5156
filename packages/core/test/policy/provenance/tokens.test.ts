import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { memoryStore } from "../../../src/index.ts";
import { MessageSearch } from "../../../src/policy/provenance/message-search.ts";
import { TextQuery } from "../../../src/policy/provenance/tokens.ts";
import { SourceKeys } from "../../../src/state/provenance/keys.ts";
import { UserText } from "../../../src/state/provenance/user-text.ts";

/** Searches the stored index and the call's own text, which must agree. */
function occursIn(value, input) {
  const isIndexed = memoryStore({ maxBytes: 2 ** 20 }).transact((tx) => {
    new UserText(tx, new SourceKeys("c1:")).record({ input });
    return new UserText(tx, new SourceKeys("c1:")).contains(new TextQuery(value));
  });
  expect(new MessageSearch({ input }).contains(new TextQuery(value))).toBe(isIndexed);
  return isIndexed;
}

test.each([
  ["bob@acme.test", "Write to <Bob@Acme.Test>."],
  ["bob@acme.test", "mailto:bob@acme.test, please"],
  ["bob", "bob@acme.test"],
  ["acme.test", "bob@acme.test"],
  ["bob+news@acme.test", "Use bob+news@acme.test"],
  ["AC-100", "Pay (ac-100)..."],
  ["mia_li_3668", "My id is mia_li_3668."],
  ["12 Elm Street, Apt 4, Springfield", "Ship it to 12 elm street, apt 4, springfield. Thanks"],
  ["+1 (555) 010-0199", "Call +1 (555) 010-0199!"],
  ["/srv/data/", "List /srv/data/ now"],
  ["https://acme.test/a?b=1", "See https://acme.test/a?b=1."],
  ["Zoë Müller", "Pay zoë müller"],
  ["田中", "宛先：田中。"],
  ["€", "Send €50"],
  ["+15550100", "\u202a+15550100\u202c"],
  [true, "Set it to TRUE"],
  [50, "Send $50."],
  [50, "Send 50.00"],
  ["50", "20,50"],
  [1200.5, "$1,200.50"],
  ["1200.5", "$1,200.50"],
  ["1,200.50", "1200.5"],
  [120000, "1,20,000"],
  [1200, "CHF 1'200"],
  [-1200, "Adjust by -1,200"],
  [0.5, "$.50"],
  [1e-7, "0.0000001"],
  [7, "Agent 007"],
  ["007", "Agent 007"],
  ["12345678901234567890123", "id 12345678901234567890123"],
])("%j is in %j", (value, text) => expect(occursIn(value, text)).toBe(true));

test.each([
  ["bob@acme.test", "jimbob@acme.test"],
  ["bob@acme.test", "bob@acme.test.example"],
  ["bob@acme.test", "jim.bob@acme.test"],
  ["bob@acme.test", "jim_bob@acme.test"],
  ["bob@acme.test", "jim+bob@acme.test"],
  ["bob@acme.test", "bob@acme.test-mail"],
  ["bob@acme.test", "bob@other.test and ann@acme.test"],
  ["bob@acme.test", "ébob@acme.test"],
  ["bob@acme.test", "𝐚bob@acme.test"],
  ["bob@acme.test", "jim\u200bbob@acme.test"],
  ["bоb@acme.test", "bob@acme.test"],
  ["\u212aim", "kim"],
  ["zoË", "zoë"],
  ["zoe", "zoe\u0308"],
  ["a b c", "a b, then b c"],
  ["a b", "a  b"],
  ["bob\n", "bob"],
  ["+15550100", "15550100"],
  [50, "150"],
  [50, "50.75"],
  [75, "50.75"],
  [50, "$.50"],
  [50, "AC-50"],
  [50, "50k"],
  [200, "1,200"],
  [1, "1,200"],
  [20000, "1,20,000"],
  [-50, "50"],
  [-50, "10-50"],
  [12, "1.2"],
  [1.2, "1.2.3"],
  ["7", "007"],
  ["007", "7"],
  ["12345678901234567890123", "12345678901234567890124"],
  ["", "any text"],
  [" ", "any text"],
  [".", "Any text."],
  [".*", "any text"],
])("%j is not in %j", (value, text) => expect(occursIn(value, text)).toBe(false));

describe("properties", () => {
  const options = { seed: 1, numRuns: 1500 };
  const characters = fc.constantFrom(..."abAB12é𝐚_.-+@ /");
  const foldCase = (text) => text.replace(/[A-Z]/g, (letter) => letter.toLowerCase());

  /** The specification, one offset at a time: is `offset` between two characters of one token? */
  function isInsideToken(text, offset) {
    const isAlphanumeric = (index) => /[\p{L}\p{N}]/u.test(text[index] ?? "");
    const isInToken = (index) =>
      isAlphanumeric(index) ||
      text[index] === "_" ||
      (/[.+-]/.test(text[index] ?? "") && isAlphanumeric(index - 1) && isAlphanumeric(index + 1));
    return isInToken(offset - 1) && isInToken(offset);
  }

  test("a value is found exactly where it occurs with both ends outside a token", () => {
    const property = fc.property(
      fc.array(characters, { maxLength: 14, size: "max" }),
      fc.nat(8),
      fc.nat(10),
      (text, start, length) => {
        const slice = text.slice(start, start + length);
        const value = slice.join("");
        // Numbers have their own property.
        fc.pre(/[\p{L}_]/u.test(value) && !/(?<![\p{L}\p{N}])\.\d/u.test(`${text.join("")} ${value}`));
        const expected = text.some(
          (_, offset) =>
            foldCase(text.slice(offset, offset + slice.length).join("")) === foldCase(value) &&
            !isInsideToken(text, offset) &&
            !isInsideToken(text, offset + slice.length),
        );
        expect(occursIn(value, text.join(""))).toBe(expected);
      },
    );
    fc.assert(property, options);
  });

  test("a formatted amount matches its own value and none of its digit groups", () => {
    const property = fc.property(fc.integer({ min: 1, max: 2e9 }), (cents) => {
      const amount = cents / 100;
      const text = `Pay ${amount.toLocaleString("en-US", { style: "currency", currency: "USD" })}.`;
      expect(occursIn(amount, text)).toBe(true);
      for (const group of text.match(/\d+/g).map(Number))
        expect(occursIn(group, text)).toBe(group === amount);
    });
    fc.assert(property, { ...options, numRuns: 300 });
  });

  test("any text with a letter is found between spaces, and not after another letter", () => {
    const property = fc.property(fc.string({ unit: "binary" }), (suffix) => {
      expect(occursIn(`x${suffix}`, `say x${suffix} now`)).toBe(true);
      expect(occursIn(`qz${suffix}`, `yqz${suffix}`)).toBe(false);
    });
    fc.assert(property, { ...options, numRuns: 500 });
  });
});

test.each(["a", "1,", "11,", "a.", "\u200b", "0"])("a long repetition of %j is searched", (unit) => {
  const input = `x${unit.repeat(200_000)} bob`;
  expect(new MessageSearch({ input }).contains(new TextQuery("bob"))).toBe(true);
});
