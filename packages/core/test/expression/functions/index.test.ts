import { afterEach, describe, expect, test, vi } from "vitest";
import { compileExpression } from "../../../src/expression/expression.ts";

const evaluateSource = (source, x?, y?) =>
  compileExpression(source).evaluate({
    x,
    y,
    resolvePath: (path) => path,
    now: new Date("2024-05-15T15:00:00Z"),
  });

describe("domains", () => {
  test.each([
    ["Bo <bo@ACME.test>", ["acme.test"]],
    ["a@out.test, b@acme.test,", ["out.test", "acme.test"]],
    ["a@acme.test; b@out.test", ["acme.test", "out.test"]],
    [
      ["a@acme.test", "b+tag@out.test, c@acme.test"],
      ["acme.test", "out.test", "acme.test"],
    ],
    ['"Lee, Bo" <bo@acme.test>, Zoë Ñ (Sales) <zoë@bücher.test>', ["acme.test", "bücher.test"]],
    ["Bo J. Lee <bo@acme.test>", ["acme.test"]],
    ['"bo@acme.test" <bo@acme.test>', ["acme.test"]],
  ])("%j", (to, expected) => expect(evaluateSource("domains(x)", to)).toEqual(expected));

  test.each([
    [""],
    [" , "],
    [[]],
    [null],
    [["a@acme.test", 5]],
    [["a@acme.test", ""]],
    ["bo"],
    ['"bo@acme.test" <x@out.test>'],
    ['"x@out.test" <bo@acme.test>'],
    ['"bo@acme.test.out.test" <bo@acme.test>'],
    ["x@out.test <bo@acme.test>"],
    ["bo@acme.test (x@out.test)"],
    ["Team: a@acme.test, x@out.test;"],
    ["Team:;"],
    ['"x@out.test"@acme.test'],
    ["x%out.test@acme.test"],
    ["x@out.test@acme.test"],
    ["<@out.test:bo@acme.test>"],
    ["a@acme.test\nBcc: x@out.test"],
    ["a@acme.test x@out.test"],
    ["<a@acme.test> and more"],
    ["a@acme.test>"],
    ['"Bo <a@acme.test>'],
    ["a@[127.0.0.1]"],
    [`${"(".repeat(400)}a@acme.test`],
  ])("%j is an error", (to) => expect(() => evaluateSource("domains(x)", to)).toThrow(/recipient|domains/));
});

describe("host", () => {
  test.each([
    ["https://Docs.ACME.test./a?b#c", "docs.acme.test"],
    ["https://docs.acme.test@out.test/", "out.test"],
    ["https://u:p@docs.acme.test:8443/@out.test", "docs.acme.test"],
    ["https://out.test#@docs.acme.test", "out.test"],
    ["postgres://DB.acme.test/x", "db.acme.test"],
  ])("%s", (url, name) => expect(evaluateSource("host(x)", url)).toBe(name));

  test.each([
    "https://docs.acme.test\\@out.test/",
    "https://a@out.test@docs.acme.test/",
    "https:docs.acme.test",
    "https:///docs.acme.test",
    "https://docs.acme\n.test",
    "docs.acme.test/a",
    "file:///srv/docs",
    "mailto:a@acme.test",
    "",
  ])("%j is an error", (url) => expect(() => evaluateSource("host(x)", url)).toThrow(/URL/));
});

describe("within", () => {
  test.each([
    ["/srv/docs/a/../b.md", "/srv/docs", true],
    ["/srv/docs", "/srv/docs/", true],
    ["//srv/./docs//..a", "/srv/docs", true],
    ["/srv/a", "/", true],
    ["/srv/docs-evil/a", "/srv/docs", false],
    ["/srv/docs/../keys.txt", "/srv/docs", false],
    ["/srv/docs/..", "/srv/docs", false],
    ["c:\\docs\\a.md", "C:/docs", true],
    ["C:\\docs\\..\\keys.txt", "C:\\docs", false],
    ["C:/data/private/x", "C:/Data/Private", true],
    ["C:/données/x", "c:/DONNÉES", true],
    ["C:/straße/x", "C:/STRASSE", false],
    ["/srv/DOCS/a", "/srv/docs", false],
  ])("%s in %s", (path, directory, inside) =>
    expect(evaluateSource("within(x, y)", path, directory)).toBe(inside),
  );

  test.each([
    ["docs/a", "/srv/docs"],
    ["/srv/docs/a", "srv"],
    ["/srv/docs/a", ""],
    ["C:/Data/Private./x", "C:/Data/Private"],
    ["C:/Data/Private /x", "C:/Data/Private"],
    ["C:/Data/Private::$INDEX_ALLOCATION/x", "C:/Data/Private"],
    ["C:/docs/.. /keys.txt", "C:/docs"],
    ["\\\\?\\C:\\Data\\Private\\x", "C:/Data/Private"],
    ["/srv/docs/a\0", "/srv/docs"],
    ["/srv/docs/..\\keys.txt", "/srv/docs"],
  ])("%j in %j is an error", (path, directory) =>
    expect(() => evaluateSource("within(x, y)", path, directory)).toThrow(/absolute/),
  );
});

describe("strings", () => {
  test.each([
    "'O-1001'.matches('^O-[0-9]+$') && matches('xaby', '(?i)AB') && !'a\\nb'.matches('^b$')",
    "size('né😀') == 3 && size(bytes('né')) == 3",
    "' A,b '.trim().lowerAscii().split(',').join('+') == 'a+b'",
    "'gift_card_1'.startsWith('gift') && 'abc'.indexOf('c') == 2",
    "type('a') == string && type(1.5) != string && type(now) == google.protobuf.Timestamp",
    "'ban\\u212A.test'.lowerAscii() != 'bank.test' && 'ſ'.upperAscii() != 'S'",
    "'😀a😀b'.indexOf('b') == 3 && '😀a😀b'.lastIndexOf('😀') == 2 && '😀a😀b'.indexOf('😀', 1) == 2",
    "'😀a😀b'.substring(1, 3) == 'a😀' && '😀a'.charAt(1) == 'a' && '😀a'.reverse() == 'a😀'",
    "'😀a'.split('') == ['😀', 'a'] && '😀a'.replace('', '-') == '-😀-a-' && 'a'.replace('a', '$&') == '$&'",
    "'\\uFF5E' < '😀' && b'é' == bytes('é')",
    "int('12') + double('0.5') == 12.5",
  ])("%s", (source) => expect(evaluateSource(source)).toBe(true));

  test("a literal pattern is checked at load, and a computed one at evaluation", () => {
    expect(() => compileExpression("x.matches('(')")).toThrow(/missing closing/);
    expect(() => evaluateSource("x.matches(y)", "a", "(")).toThrow(/pattern/);
  });
});

describe.each(["UTC", "America/New_York", "Asia/Kolkata"])("time on a machine in %s", (zone) => {
  afterEach(() => vi.unstubAllEnvs());

  test.each([
    "now - timestamp('2024-05-14T15:00:00' + 'Z') == duration('24h')",
    "now - duration('1h30m') < timestamp('2024-05-15T15:31:00+02:00')",
    "string(now + duration('-0.5h')) == '2024-05-15T14:30:00Z'",
    "now.getHours() == 15 && now.getHours('Europe/Paris') == 17 && now.getMinutes('-03:30') == 30",
    "now.getDayOfYear() == 135 && now.getDayOfWeek('Pacific/Auckland') == 4",
    "timestamp('2024-03-10T02:30:00Z').getHours('UTC') == 2",
    "timestamp(int(now)) == now && duration('90m').getHours() == 1",
  ])("%s", (source) => {
    vi.stubEnv("TZ", zone);
    expect(evaluateSource(source)).toBe(true);
  });
});

test.each([
  "2024-05-15T15:00:00.000",
  "2024-02-30T00:00:00Z",
  "2024-05-15T25:00:00Z",
  "May 15, 2024 15:00:00",
])("%s is not a timestamp", (text) =>
  expect(() => evaluateSource("timestamp(x)", text)).toThrow(/timestamp/),
);

describe("scheme", () => {
  test.each([
    ["HTTPS://acme.test/a", "https"],
    ["file:///etc/hosts", "file"],
    ["javascript:void(0)", "javascript"],
    ["git+ssh://acme.test/a", "git+ssh"],
  ])("%j", (url, expected) => expect(evaluateSource("scheme(x)", url)).toBe(expected));

  test.each(["", "acme.test/a", "//acme.test", " https://acme.test", "java\nscript:a", "https://", 7])(
    "%j is an error",
    (url) => expect(() => evaluateSource("scheme(x)", url)).toThrow(),
  );
});
