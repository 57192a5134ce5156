import { describe, expect, test } from "vitest";
import { mayNeedLogRedaction, redactForLog } from "../../src/redaction/log-redaction.ts";
import { compileRedaction, DETECTOR_NAMES, REDACTED } from "../../src/redaction/redact.ts";

const redactAll = compileRedaction(DETECTOR_NAMES);
const CARD = "4242424242424242";
const createTokenBody = (length) => "aB3dE5gH7j".repeat(10).slice(0, length);

/** In each sample, the text in «» must be redacted, and the rest must not change. */
const SAMPLES = {
  card_number: [
    "card «4242 4242 4242 4242» on file",
    "«4242-4242-4242-4242», «4242.4242.4242.4242», «4242\u00a04242\u00a04242\u00a04242».",
    "«378282246310005» «3782 822463 10005» «3056 930902 5904» «4222222222222»",
    "«2223003122003222» «6011111111111117» «3566002020360505» «6200000000000005»",
    "«6205 5000 0000 0000 004» «6205500000000000004»",
    "«4111 1111 1111 1111» 12/29 123",
    "«4111 1111 1111 1111» 123",
    "«4111111111111111» 1229 123",
    "«4111111111111111»exp12/29",
    "«4242 4242 4242 4242» «5555 5555 5555 4444»",
    "«4242424242424242».«5555555555554444»",
    "in 2024 «4111 1111 1111 1111»",
    "card«4242424242424242» pan=«4242424242424242» q=a%20«4242424242424242» a\\n«4242424242424242»",
    "[«4242 4242 4242 4242»]",
    "\x1b[31m«4242 4242 4242 4242»\x1b[0m «4242\x1b[1m424242424242»",
    "4242424242424241 parcel 1234567890123456 order 402-1234567-1234567 barcode 4006381333931",
    "0.4242424242424242 42424242-4242-4242-4242-424242424242 ab4242424242424242cd",
  ],
  iban: [
    "pay «DE89370400440532013000» or «GB82 WEST 1234 5698 7654 32» TODAY",
    "«de89 3704 0044 0532 0130 00» «NO9386011117947» «FR14 2004 1010 0505 0001 3M02 606»",
    "DE89370400440532013001 XX89370400440532013000",
  ],
  us_ssn: [
    "«123-45-6789», «123 45 6789», SSN: «123456789», ssn-«123-45-6789»",
    "123456789 000-12-3456 ORD-123-45-6789 123-45-6789-1 2024-01-15",
    "-rw-r--r-- 1 501 20 4096 Jan 7 notes.txt",
  ],
  email: [
    "Write to <«dana.o'neil+x@mail.example.co.uk»>, '«josé@exämple.de»' or «a%40b.example».",
    "请联系«li@example.cn»谢谢",
    "react@18.2.0 logo@2x.png @handle a@b",
    "git@code.example:team/repo.git ssh://hg@code.example/a widget@1.0.0-beta.rc getty@tty1.service",
    "mailto:«dana@b.example», «li@163.com»: hello",
  ],
  phone: [
    "«+1 415 555 2671», «+14155552671», «+44 (0)20 7946 0958», «+49 30 901820», «+1 (415) 555-2671»",
    "«(415) 555-2671» «415-555-2671» «415.555.2671» «1-800-555-0199» «555-123-4567»",
    "«020 7946 0958», «06 12 34 56 78», «07911 123456», phone: «4155552671»",
    "«+1 415 555 2671» 2024",
    "-rw-r--r-- 1 501 100 4096 Jan 7 notes.txt",
    "+40.712776 -74.005974 and +48.8566140,+2.3522219",
    "2024-01-15 01.02.2024 2024-01-15T10:30:00+01:00 1,234,567.89 +1234567.89 +33.8688197 1700000000",
    "ORD-415-555-2671 order 415-555-2671 402-1234567-1234567 192.168.100.200 $250 000 1000 hotel 12345678",
  ],
  secret: [
    ...["sk-", "sk-proj-", "sk-ant-api03-", "ghp_", "github_pat_", "xoxb-", "sk_live_", "AIza", "ckr_"].map(
      (prefix) => `use «${prefix}${createTokenBody(40)}» here`,
    ),
    `«AKIA${"Q7".repeat(8)}» «eyJ${createTokenBody(20)}.eyJ${createTokenBody(20)}.${createTokenBody(30)}»`,
    `a «-----BEGIN RSA PRIVATE KEY-----\n${createTokenBody(64)}\n-----END RSA PRIVATE KEY-----» b`,
    `cut «-----BEGIN PRIVATE KEY-----\n${createTokenBody(64)}»`,
    `sent Bearer «${createTokenBody(24)}» and Authorization: «Basic dXNlcjpwYXNz»`,
    "postgres://app:«p@ss:w0rd»@db.internal/shop redis://:«hunter2»@cache",
    "password=«hunter2»&user=dana DB_PASS=«x1» {'api_key': '«two words»'} Pwd=«a;b»;",
    'client_secret = "«a\\"b»" and {\\"password\\":\\"«x»\\"}',
    "max_tokens=100 next_page_token=abcdef123456 token: USDC the bearer certificate task-management-system-for-teams",
    "http://localhost:8080/a@b -----BEGIN PUBLIC KEY-----",
    `\x1b[32m«ghp_${createTokenBody(36)}»\x1b[0m \x1b[1mpassword\x1b[0m: \x1b[33m«hunter2»\x1b[0m`,
    "- name: SMTP_PASSWORD\n  value: «swordfish»\n- name: PORT\n  value: 2525",
    "db:\n  password: |\n    «first\n    second»\n  port: 1",
    "<password>«swordfish»</password> <key>Token</key><string>«abc12345»</string>",
    "login,password,role\ndana,«swordfish»,admin",
    "| password | «hunter2» |",
    "run --password «swordfish» --verbose",
    "if (password === again) login({ password: input.password, token });",
    "interface Login {\n  password: string;\n}",
    `if (pem.startsWith("-----BEGIN PRIVATE KEY-----")) parse(pem);`,
    "boarding_pass: BP7X92K1Q\ncookies: 12",
  ],
};

describe.each(Object.entries(SAMPLES))("%s", (name, samples) => {
  const redact = compileRedaction([name]);
  test.each(samples)("%s", (sample) => {
    const text = sample.replace(/[«»]/g, "");
    const expected = sample.replace(/«[^»]*»/g, REDACTED);
    expect(redact(text)).toBe(expected);
    expect(redact(expected)).toBe(expected);
    const encodeTwice = (value) => JSON.stringify({ body: JSON.stringify([value]) });
    expect(redact(encodeTwice(text))).toBe(encodeTwice(expected));
  });
});

describe("data", () => {
  test("keeps every unchanged part, and does not mutate its input", () => {
    const data = { keep: { list: [1, "two"] }, cards: [{ pan: Number(CARD) }, { ok: true }] };
    const before = structuredClone(data);
    const result = redactAll(data);
    expect(result).toEqual({ keep: data.keep, cards: [{ pan: REDACTED }, { ok: true }] });
    expect(result.keep).toBe(data.keep);
    expect(result.cards[1]).toBe(data.cards[1]);
    expect(data).toEqual(before);
  });

  test("redacts keys without losing a member", () => {
    const text = '{"a@b.example":1,"c@d.example":2,"__proto__":{"x":3}}';
    const expected = '{"[redacted]":1,"[redacted] (2)":2,"__proto__":{"x":3}}';
    expect(JSON.stringify(redactAll(JSON.parse(text)))).toBe(expected);
    expect(redactAll(text)).toBe(expected);
    expect(redactAll({ [CARD]: 1, [REDACTED]: 2 })).toEqual({ "[redacted] (2)": 1, [REDACTED]: 2 });
  });

  test.each([
    ["password", "hunter2"],
    ["newPassword", 1234],
    ["X-API-Key", "abc"],
    ["aws_secret_access_key", "abc"],
    ["Authorization", "Basic abc"],
    ["accessToken", "abc"],
    ["token", "abc123"],
    ["credentials", { user: "a", pin: "b" }],
    ["ssn", 123456789],
    ["homePhone", "4155552671"],
  ])("redacts the value of %s", (key, value) => {
    expect(redactAll({ [key]: value })).toEqual({ [key]: REDACTED });
    expect(redactAll(JSON.stringify({ [key]: value }))).toBe(JSON.stringify({ [key]: REDACTED }));
  });

  test("keeps values whose key only resembles a secret name", () => {
    const data = {
      max_tokens: 100,
      next_page_token: createTokenBody(30),
      idempotency_key: createTokenBody(30),
      has_password: true,
      token: "USDC",
      authorization: { amount: 40 },
      ratio: 0.4242424242424242,
    };
    expect(redactAll(data)).toBe(data);
  });

  test("keeps base64 image data, but redacts plain text in the same field", () => {
    const data = `${createTokenBody(80)}/${CARD}+AIza${createTokenBody(35)}`;
    const content = [
      { type: "image", data, mimeType: "image/png" },
      { type: "image_url", image_url: { url: `data:image/png;base64,${data}` } },
    ];
    expect(redactAll(content)).toBe(content);
    expect(redactAll(JSON.stringify(content))).toBe(JSON.stringify(content));
    expect(redactAll({ type: "image", data: CARD })).toEqual({ type: "image", data: REDACTED });
  });
});

describe("JSON text", () => {
  test.each([
    [
      `{ "id": 12345678901234567890123,\n "pan": ${CARD}, "x": 1.0 }`,
      `{ "id": 12345678901234567890123,\n "pan": "[redacted]", "x": 1.0 }`,
    ],
    [
      `{"pan":"\\u0034${CARD.slice(1)}","pa\\u0073sword":"x"}`,
      '{"pan":"[redacted]","pa\\u0073sword":"[redacted]"}',
    ],
    [`402 from "api": {"pan":${CARD}} for ${CARD}`, '402 from "api": {"pan":"[redacted]"} for [redacted]'],
    [
      '{"password":"a","password":"b"}\n{"n":NaN,"secret":[1]}',
      '{"password":"[redacted]","password":"[redacted]"}\n{"n":NaN,"secret":"[redacted]"}',
    ],
    [`{"note":"paid with ${CARD} on`, '{"note":"paid with [redacted] on'],
    [
      ` ${JSON.stringify(`a\n${CARD} password="x"`)}`,
      ` ${JSON.stringify('a\n[redacted] password="[redacted]"')}`,
    ],
  ])("%s", (text, expected) => expect(redactAll(text)).toBe(expected));

  test("that exceeds the encoding depth is redacted entirely", () => {
    let text = JSON.stringify({ pan: CARD });
    for (let level = 0; level < 12; level++) text = JSON.stringify([text]);
    expect(redactAll(text)).not.toContain(CARD);
  });
});

describe("fields", () => {
  const redact = compileRedaction([{ field: "login.hint" }, { field: "people.*.born" }]);
  const login = (hint) => ({ login: { hint, name: "dana" }, hint: "stays" });

  test.each([
    ["the root", login],
    ["arrays", (hint) => [[{ login: [{ hint }] }]]],
    ["any key", (born) => ({ people: { a: { born }, b: { born } } })],
    ["any item", (born) => ({ people: [{ born }] })],
    ["a dotted key", (hint) => ({ "login.hint": hint })],
    ["text halfway", (hint) => ({ login: JSON.stringify({ hint }) })],
    ["an error message", (hint) => `500 [api] ${JSON.stringify(login(hint), null, 2)} (retry)`],
    ["quoted text in a message", (hint) => `got ${JSON.stringify(JSON.stringify(login(hint)))}`],
    [
      "an MCP result",
      (hint) => ({
        content: [{ type: "text", text: JSON.stringify(login(hint)) }],
        structuredContent: login(hint),
      }),
    ],
  ])("apply through %s", (_, build) => {
    for (const value of ["rosebud", 7, { deep: ["x"] }])
      expect(redact(build(value))).toEqual(build(REDACTED));
  });

  test("do not match at a deeper level", () => {
    const data = { other: login("x") };
    expect(redact(data)).toBe(data);
  });

  test("redact a truncated value", () => {
    expect(redact('{"login":{"hint":{"a":"rose", b: "bud"')).toBe('{"login":{"hint":"[redacted]"');
  });
});

test("an ordinary event needs no log redaction", () => {
  const event = {
    id: "3f2b8c1e-9d4a-4e7b-a1c6-5e8f0d2b7a94",
    at: "2027-01-02T19:40:36.123Z",
    ms: 1798918836123,
    idempotencyKey: "call_1",
    args: { order_id: "O-1001", amount: 40.5, max_tokens: 10, passengers: 2, url: "https://shop.test/a" },
  };
  expect(mayNeedLogRedaction(JSON.stringify(event))).toBe(false);
  expect(redactForLog({ ...event, input: `use ${CARD}, a@b.example` }).input).toBe(
    "use [redacted], a@b.example",
  );
});
