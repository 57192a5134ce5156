import { expect, test } from "vitest";
import { toResultView } from "../../src/engine/result-view.ts";
import { parseExactJson } from "../../src/util/long-integers.ts";

const LONG = "12345678901234567891";

test.each([
  [`[${LONG}, -${LONG}]`, [`#${LONG}`, `#-${LONG}`]],
  [String.raw`["a\\", ${LONG}, "\" ${LONG}"]`, ["a\\", `#${LONG}`, `" ${LONG}`]],
  ["[9007199254740991, 9007199254740992, 1.5]", [9007199254740991, "#9007199254740992", 1.5]],
  ["9".repeat(400), `#${"9".repeat(400)}`],
])("converts each unsafe integer in %s", (json, expected) => {
  expect(parseExactJson(json, (digits) => `#${digits}`)).toEqual(expected);
});

test.each(["9007199254740991", `0.${LONG}`, `${LONG}.5`, `${LONG}e2`, `1e-${LONG}`, `"text ${LONG}"`])(
  "parses %s as JSON.parse does",
  (json) => expect(parseExactJson(json)).toBe(JSON.parse(json)),
);

test("handles duplicate keys and __proto__ as JSON.parse does", () => {
  const json = (id) => `{"id":${id},"amount":999,"amount":null,"__proto__":{"admin":true}}`;
  expect(JSON.stringify(parseExactJson(json(LONG)))).toBe(JSON.stringify(JSON.parse(json(`"${LONG}"`))));
});

test("throws a SyntaxError for invalid JSON", () => {
  expect(() => parseExactJson(`"unterminated ${LONG}`)).toThrow(SyntaxError);
});

test("rules see the exact digits of an integer in a JSON text result", () => {
  expect(toResultView(`{"id":${LONG}}`)).toEqual({ id: LONG });
});
