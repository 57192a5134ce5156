import { expect, test } from "vitest";
import { redactForLog } from "../../src/redaction/log-redaction.ts";
import { compileRedaction, REDACTED } from "../../src/redaction/redact.ts";

const redact = compileRedaction(["secret"]);

test.each([
  ["a type", () => ({ description: "The user's {login}", type: "string", minLength: 8 })],
  ["a list of types", () => ({ type: ["string", "null"] })],
  ["a reference", () => ({ $ref: "#/$defs/Password" })],
  ["a default", (value) => ({ type: "string", default: value })],
  ["a subschema", (value) => ({ anyOf: [{ type: "string", const: value }, { type: "null" }] })],
  ["a typed value", (value) => ({ sensitive: true, type: "string", value })],
])("only the instance is redacted in a schema with %s", (_, build) => {
  const [data, expected] = ["swordfish", REDACTED].map((value) => ({
    properties: { password: build(value) },
  }));
  for (const apply of [redact, redactForLog]) {
    expect(apply(data)).toEqual(expected);
    expect(apply(JSON.stringify(data, null, 2))).toBe(JSON.stringify(expected, null, 2));
  }
});

test("a field rule redacts a schema, and a name redacts any other object", () => {
  const schema = { password: { type: "string" } };
  expect(compileRedaction(["secret", { field: "password" }])(schema)).toEqual({ password: REDACTED });
  expect(redact({ password: { type: "plain", name: "swordfish" } })).toEqual({ password: REDACTED });
});
