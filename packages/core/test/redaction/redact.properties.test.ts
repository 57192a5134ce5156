import fc from "fast-check";
import { composeIBAN, isValidIBAN } from "ibantools";
import { expect, test } from "vitest";
import { mayNeedLogRedaction, redactForLog } from "../../src/redaction/log-redaction.ts";
import { compileRedaction, DETECTOR_NAMES, REDACTED } from "../../src/redaction/redact.ts";

const redactAll = compileRedaction([...DETECTOR_NAMES, { field: "a.b" }]);
const assertProperty = (property, numRuns = 2000) => fc.assert(property, { seed: 20270102, numRuns });

const digits = (length) =>
  fc.string({ unit: fc.constantFrom(..."0123456789"), minLength: length, maxLength: length });
const appendCheckDigit = (body) => {
  const sum = [...body]
    .reverse()
    .reduce((total, digit, index) => total + (index % 2 ? +digit : [0, 2, 4, 6, 8, 1, 3, 5, 7, 9][digit]), 0);
  return body + ((10 - (sum % 10)) % 10);
};
const card = fc
  .tuple(
    fc.constantFrom("41", "49", "51", "55", "65"),
    digits(13),
    fc.constantFrom("", " ", "-", ".", "\u00a0"),
  )
  .map(([prefix, rest, separator]) =>
    appendCheckDigit(prefix + rest)
      .match(/.{4}/g)
      .join(separator),
  );

const fragment = fc.constantFrom(
  ...[
    '"',
    "'",
    "\\",
    "\n",
    "\t",
    "\b",
    "\u0001",
    "\ud800",
    " ",
    ":",
    "=",
    ",",
    ".",
    "{",
    "}",
    "[",
    "]",
    "/",
    "@",
    "n",
    "x1",
  ],
  ...[
    "password",
    "token",
    "api_key",
    "Cookie",
    "Bearer ",
    "s://u:p",
    "@h",
    "sk-",
    "aB3dE5gH7jaB3dE5gH7jaB3dE5",
    "4242",
    "\\u0034",
  ],
  ...["-----BEGIN PRIVATE KEY-----", "a", "b", "__proto__", "+14155552671", "123-45-6789", "a@b.example"],
);
const text = fc
  .array(fc.oneof({ weight: 12, arbitrary: fragment }, card), { maxLength: 7 })
  .map((parts) => parts.join(""));
const { data } = fc.letrec((tie) => ({
  data: fc.oneof(
    { maxDepth: 4 },
    text,
    fc.constantFrom(null, true, 7, 0.5, 4242424242424242, -4242424242424242),
    fc.array(tie("data"), { maxLength: 2 }),
    fc.dictionary(text, tie("data"), { maxKeys: 2, noNullPrototype: true }),
    tie("data").map((value) => JSON.stringify(value, null, 1)),
    tie("data").map((value) => JSON.stringify(value).replaceAll("/", "\\/")),
  ),
}));

test("mayNeedLogRedaction is true for every value that redactForLog changes", () => {
  assertProperty(
    fc.property(
      data,
      (value) =>
        mayNeedLogRedaction(JSON.stringify([value, "x".repeat(64)])) || redactForLog(value) === value,
    ),
    20_000,
  );
});

test("JSON text is redacted as its parsed value is, and stays JSON", () => {
  assertProperty(
    fc.property(data, fc.constantFrom(0, 2), (value, indent) => {
      const before = JSON.stringify({ value }, null, indent);
      expect(JSON.parse(redactAll(before))).toEqual(redactAll({ value }));
      expect(JSON.stringify({ value }, null, indent)).toBe(before);
    }),
  );
});

test("a card is found among other numbers", () => {
  const numbers = fc.array(fc.oneof(digits(2), digits(3), digits(4), card), { maxLength: 3 });
  assertProperty(
    fc.property(numbers, card, numbers, (before, number, after) => {
      const result = redactForLog([...before, number, ...after].join(" "));
      expect(result).toContain(REDACTED);
      expect(result).not.toContain(number.slice(0, -4));
    }),
  );
});

test("timestamps, ids, digests and amounts are unchanged", () => {
  const date = fc.date({ min: new Date("2002-01-01"), max: new Date("2033-01-01"), noInvalidDate: true });
  const ordinary = fc.oneof(
    fc.tuple(date, fc.oneof(digits(0), digits(3), digits(6))).map(([at, finer]) => `${at.getTime()}${finer}`),
    date.map((at) => at.toISOString()),
    date.map((at) => at.toISOString().replace(/\D/g, "").slice(0, 14)),
    fc.uuid(),
    fc.uint8Array({ minLength: 32, maxLength: 32 }).map((bytes) => Buffer.from(bytes).toString("hex")),
    fc.double({ min: -1e9, max: 1e9, noNaN: true }).map(String),
    fc.tuple(digits(3), digits(7), digits(7)).map((groups) => groups.join("-")),
  );
  assertProperty(
    fc.property(ordinary, (value) => redactAll(`at ${value}, ok`) === `at ${value}, ok`),
    10_000,
  );
});

test("IBAN validation agrees with ibantools", () => {
  assertProperty(
    fc.property(digits(18), digits(2), (bban, checkDigits) => {
      const valid = composeIBAN({ countryCode: "DE", bban });
      expect(redactAll(valid)).toBe(REDACTED);
      const other = `DE${checkDigits}${bban}`;
      expect(redactAll(other) === REDACTED).toBe(isValidIBAN(other));
    }),
    500,
  );
});

// At this size anything quadratic would take hours, and a pattern that keeps a stack would throw.
test.each([
  ...[
    "4",
    "4241 ",
    "a@",
    "a.",
    "eyJ",
    "-eyJ",
    "-----BEGIN",
    "-----BEGIN PRIVATE KEY-----",
    "sk-",
    "://a:",
    "+1 ",
  ],
  ...["[", '{"a":', '"[', '\\"[', "\\", " ", "password", "token='", "token=", "bearer ", "DE89", "tel "],
  ...[
    "password: |\n",
    "a,password\n",
    "<password>",
    "name: token\n",
    "--password ",
    "\x1b[0m",
    "cookie: a=",
    "hf_",
    " -p",
  ],
])("a long run of %j is scanned in linear time", (unit) => {
  expect(redactAll(`{"a@ ${unit.repeat(2 ** 19 / unit.length)}`)).toBeTypeOf("string");
  expect(redactAll(unit.repeat(2 ** 19 / unit.length))).toBeTypeOf("string");
});

test.each(["sk-A", "eyJaaaaaaaa.aa.", "Bearer 1", "password=", '{"password":"'])(
  "32 MiB after %j",
  (prefix) => {
    expect(redactForLog(prefix + "a".repeat(2 ** 25)).length).toBeLessThan(40);
  },
);
