import { expect, test } from "vitest";
import { compileRedaction, DETECTOR_NAMES, REDACTED } from "../../src/redaction/redact.ts";

const redact = compileRedaction(DETECTOR_NAMES);

test.each([
  ["a record", (value) => ({ name: "SMTP_PASSWORD", value })],
  ["a record whose name is last", (Value) => [{ Value, Type: "SecureString", Name: "/prod/db/password" }]],
  ["a record with prefixed keys", (ParameterValue) => ({ ParameterKey: "DbPassword", ParameterValue })],
  [
    "a tuple",
    (value) => [
      ["X-Api-Key", value],
      ["Accept", "text/x1"],
    ],
  ],
  ["a flat header list", (value) => ["Host", "a.example", "Authorization", value]],
  ["argv", (value) => ["psql", "--password", value]],
  [
    "a table with a header row",
    (value) => [
      ["id", "login", "password"],
      [1, "dana", value],
    ],
  ],
  [
    "columns and rows",
    (value) => ({ rows: [["dana", value]], columns: [{ name: "login" }, { name: "password" }] }),
  ],
])("redacts the value in %s, as data and as JSON text", (_, build) => {
  expect(redact(build("hunter2"))).toEqual(build(REDACTED));
  const embed = (value) => `response: ${JSON.stringify(build(value), null, 2)} (200)`;
  expect(redact(embed("hunter2"))).toBe(embed(REDACTED));
});

test.each([
  [{ name: "LOG_LEVEL", value: "debug" }],
  [{ required: ["password", "email"], scopes: ["user", "token", "oauth2"] }],
  [{ type: "token", content: "Hello there" }],
  [{ boarding_pass: "BP7X92K1Q", cookies: 12, dependencies: { cookie: "^0.7.1", "auth-token": "^5.0.0" } }],
])("does not change %j", (data) => {
  expect(redact(data)).toBe(data);
});
