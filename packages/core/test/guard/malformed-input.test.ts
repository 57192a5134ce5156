import { Readable } from "node:stream";
import { inspect } from "node:util";
import { runInNewContext } from "node:vm";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { CARD, createFixture, getVerdict, returns, START } from "../fixture.ts";

const cycle = (fields) => Object.assign(fields, { self: fields });
const throwing = () => ({
  get value() {
    throw new Error(CARD);
  },
});
/** Its `value` is `first` once, and `later` ever after. */
function createUnstableGetter(first, later) {
  let reads = 0;
  return {
    get value() {
      return reads++ === 0 ? first : later;
    },
  };
}
const STREAMS = {
  "a Node stream": () => Readable.from([CARD]),
  "a web stream": () => new Blob([CARD]).stream(),
  "a response": () => new Response(CARD),
  "a generator": async function* () {
    yield CARD;
  },
  "a hand-made stream": () => ({ [Symbol.asyncIterator]: STREAMS["a generator"] }),
  "a promise inside": () => ({ later: Promise.resolve(CARD) }),
};

describe("as arguments", () => {
  const setUp = () => createFixture({ any: {}, pay: { amount: "args.value", max_amount: 10 } });

  test.each(
    Object.entries({
      "a cycle": () => cycle({}),
      "a getter that throws": throwing,
      toJSON: () => ({ value: 5000, toJSON: () => ({ value: 1 }) }),
      NaN: () => [Number.NaN],
      Infinity: () => Number.NEGATIVE_INFINITY,
      "an invalid date": () => new Date(Number.NaN),
      "a function": () => () => 1,
      "a map": () => new Map([["value", 1]]),
      "a huge sparse list": () => new Array(2 ** 31),
      ...STREAMS,
    }),
  )("%s is blocked, and recorded", async (_, make) => {
    const { call, admin } = setUp();
    const outcome = await call("any", { odd: make() });
    expect(outcome).toMatchObject({ verdict: "block", rule: "invalid_call" });
    expect(outcome.reason).not.toContain(CARD);
    expect(await admin.events()).toMatchObject([{ rule: "invalid_call" }]);
  });

  test.each([
    ["a date", new Date(START), "2027-01-04T09:00:00.000Z"],
    ["a big integer", 10n ** 30n, `1${"0".repeat(30)}`],
    ["binary data", Buffer.from([255, 0]), "/wA="],
    ["a lone surrogate", { "\ud800": "\udc00\0" }, { "\ud800": "\udc00\0" }],
    ["another realm's object", runInNewContext("({ list: [1] })"), { list: [1] }],
  ])("%s reaches the handler as it is, and the log as JSON", async (_, malformed, logged) => {
    const { call, admin, ran } = setUp();
    await call("any", { odd: malformed });
    expect(ran).toEqual([{ odd: malformed }]);
    expect((await admin.events())[0].args).toEqual({ odd: logged });
    expect((await admin.verify()).ok).toBe(true);
  });

  test("a getter is read once, so the handler gets what was evaluated", async () => {
    const { call, ran } = setUp();
    await call("pay", createUnstableGetter(1, 5000));
    expect(ran).toEqual([{ value: 1 }]);
  });

  test("a big integer is compared with the cap", async () => {
    const { call } = setUp();
    const verdicts = await Promise.all(
      [10n, 11n, 10n ** 30n].map((value) => getVerdict(call("pay", { value }))),
    );
    expect(verdicts).toEqual(["allow", "block max_amount", "block max_amount"]);
  });

  test("__proto__ is a key like any other", async () => {
    const { call, ran } = setUp();
    const text = '{"__proto__":{"value":1}}';
    expect(await getVerdict(call("pay", JSON.parse(text)))).toBe("block max_amount");
    await call("any", JSON.parse(text));
    expect([JSON.stringify(ran[0]), ran[0].value, {}.value]).toEqual([text, undefined, undefined]);
  });

  test.each([
    ["\ud800", "\ud801"],
    [JSON.parse('{"__proto__":1}'), JSON.parse('{"__proto__":2}')],
    [new Date(0), new Date(1)],
    [2n ** 64n, 2n ** 64n + 1n],
  ])("a key distinguishes %o from %o", async (first, second) => {
    const { call } = setUp();
    await call("any", { odd: first }, { idempotencyKey: "k1" });
    expect(await getVerdict(call("any", { odd: second }, { idempotencyKey: "k1" }))).toBe(
      "block invalid_call",
    );
  });
});

describe("as a result", () => {
  const TOOLS = {
    plain: {},
    redacted: { redact: ["card_number"] },
    watched: { withhold_if: "has(result.card)" },
  };
  const returnValue = (tool, result) => createFixture(TOOLS).call(tool, {}, returns(result));

  test.each(
    Object.entries({ "a cycle": () => cycle({ CARD }), "a getter that throws": throwing, ...STREAMS }),
  )("%s is withheld where a rule must read it, and passed on where none does", async (_, make) => {
    for (const tool of ["redacted", "watched"]) {
      const outcome = await returnValue(tool, make());
      expect(outcome).toMatchObject({ verdict: "withhold", rule: "invalid_result" });
      expect(outcome.reason).not.toContain(CARD);
    }
    const own = make();
    expect((await returnValue("plain", own)).result).toBe(own);
  });

  class Page {
    next = "cursor";
    card = CARD;
  }

  test.each([
    ["a getter", createUnstableGetter("clean", CARD), { value: "clean" }],
    ["what toJSON hides", { card: CARD, toJSON: () => ({ id: 1 }) }, { id: 1 }],
    ["what toJSON shows", { toJSON: () => CARD }, "[redacted]"],
    ["a hidden property", Object.defineProperty({ id: 1 }, "card", { value: CARD }), { id: 1 }],
    ["an instance", new Page(), { next: "cursor", card: "[redacted]" }],
    ["a map and a set", new Map([["cards", new Set([CARD])]]), { cards: ["[redacted]"] }],
    ["__proto__", JSON.parse(`{"__proto__":"${CARD}"}`), JSON.parse('{"__proto__":"[redacted]"}')],
    ["big integers", [4242424242424242n, 10n ** 30n], ["[redacted]", 10n ** 30n]],
    ["a date", { on: new Date(START), card: CARD }, { on: new Date(START), card: "[redacted]" }],
    ["binary data", [Buffer.from(CARD), Buffer.from([255])], ["[redacted]", Buffer.from([255])]],
    ["binary data that is partly text", Buffer.from(`\xff ${CARD} \xfe`, "latin1"), "\xff [redacted] \xfe"],
    ["a lone surrogate", `\ud800 ${CARD} \udc00`, "\ud800 [redacted] \udc00"],
  ])("redaction sees through %s", async (_, result, seen) => {
    const outcome = await returnValue("redacted", result);
    expect(outcome).toEqual({ verdict: "allow", result: seen });
    expect(inspect(outcome, { depth: null, showHidden: true, getters: true })).not.toContain("4242");
  });
});

test("whatever a call and its result contain, the guard returns a verdict, and the log verifies", async () => {
  const anything = fc.anything({
    stringUnit: "binary",
    withBigInt: true,
    withBoxedValues: true,
    withDate: true,
    withMap: true,
    withSet: true,
    withNullPrototype: true,
    withSparseArray: true,
    withTypedArray: true,
  });
  const fields = ["user", "conversation", "turn", "channel", "input", "context", "risk", "idempotencyKey"];
  const caller = fc.dictionary(fc.constantFrom(...fields), anything, { maxKeys: 2 });
  const property = fc.asyncProperty(
    anything,
    caller,
    anything,
    fc.boolean(),
    async (malformed, who, output, fails) => {
      const { call, admin, ran } = createFixture({ any: { redact: ["email"] } });
      const { rule } = await call(
        "any",
        { odd: malformed },
        { ...who, handler: () => (fails ? Promise.reject(output) : output) },
      );
      expect([undefined, "invalid_call", "invalid_result"]).toContain(rule);
      expect(ran).toHaveLength(rule === "invalid_call" ? 0 : 1);
      expect(await admin.verify()).toMatchObject({ ok: true, events: ran.length + 1 });
    },
  );
  await fc.assert(property, { seed: 8, numRuns: 1000 });
});

describe("as a caller's fields", () => {
  test.each([
    [{ user: "x".repeat(512) }, "allow"],
    [{ user: 7 }, "allow"],
    [{ input: "x".repeat(4 * 2 ** 20 + 1) }, "block invalid_call"],
    [{ user: "x".repeat(513) }, "block invalid_call"],
    [{ user: "\0ana" }, "block invalid_call"],
    [{ conversation: "c\ud800" }, "block invalid_call"],
    [{ input: ["Pay."] }, "block invalid_call"],
    [{ tool: " " }, "block invalid_call"],
    [{ args: new Date(START) }, "block invalid_call"],
    [{ args: new Uint8Array(1) }, "block invalid_call"],
    [{ context: new Date(START) }, "block invalid_call"],
  ])(
    "a malformed one yields a verdict, and an event that a store can index (%#)",
    async (fields, verdict) => {
      const { call, admin } = createFixture({ "*": {} });
      expect(await getVerdict(call("pay", {}, fields))).toBe(verdict);
      expect((await admin.events())[0].user).toMatch(/^[^\0]{1,512}$/);
    },
  );

  test("a block names the invalid argument, briefly", async () => {
    const { call } = createFixture({ pay: {} });
    expect((await call("pay", { items: [{ n: Number.NaN }] })).reason).toContain("`args.items.0.n` is NaN");
    expect((await call("pay", {}, { options: { invalid: "word ".repeat(999) } })).reason).toMatch(
      /^.{900,1100}…/,
    );
  });
});

describe("the size of arguments", () => {
  const MIB = 2 ** 20;
  const nested = (levels, wrap, leaf) => Array.from({ length: levels }).reduce(wrap, leaf);
  const getBlockReason = async (value) => (await createFixture({ pay: {} }).call("pay", { value })).reason;

  test.each([
    ["pieces of text", () => Array(5).fill("x".repeat(MIB))],
    ["characters of several bytes", () => "€".repeat(1.4 * MIB)],
    ["names", () => ({ ["x".repeat(4 * MIB)]: 1 })],
    ["binary data", () => new Uint8Array(4 * MIB)],
    ["the holes of a list", () => new Array(2 ** 30)],
  ])("counts %s", async (_, make) => {
    expect(await getBlockReason(make())).toContain("`args` is over the limit of 4 MiB");
  });

  test.each([(inner) => [inner], (inner) => ({ inner })])(
    "has 64 levels of %s, and a date is none",
    async (wrap) => {
      expect(await getBlockReason(nested(63, wrap, new Date(START)))).toBeUndefined();
      expect(await getBlockReason(nested(64, wrap, 1))).toContain(
        "`args` is nested past the limit of 64 levels",
      );
    },
  );
});

test.each([
  ["`args` holds a cycle", cycle({})],
  ["`args` cannot be read: a getter", throwing()],
  ["`args.value` is a function", () => {}],
  ["`args.value` is an invalid date", new Date(Number.NaN)],
  ["`args.value` is an instance of Map", new Map()],
])("a block names the invalid value: %s", async (why, value) => {
  expect((await createFixture({ pay: {} }).call("pay", { value })).reason).toContain(why);
});

test.each([
  ["UTF-8", Buffer.from("café"), "café"],
  ["an ArrayBuffer", new TextEncoder().encode("café").buffer, "café"],
  ["a boxed string", Object("café"), "café"],
  ["another realm's error", runInNewContext('new Error("No.")'), expect.objectContaining({ message: "No." })],
  ["a DOMException", new DOMException("No."), expect.objectContaining({ message: "No." })],
  ["gaps", { n: Number.NaN, list: [undefined], gone: undefined }, { n: null, list: [null] }],
])("rules and the log can read %s in a result", async (_, result, logged) => {
  const { call, admin } = createFixture({ look: {} });
  await call("look", {}, returns(result));
  expect((await admin.events())[1].result).toEqual(logged);
});

test("a result past a limit is withheld although no rule needs it", async () => {
  const { reason } = await createFixture({ look: {} }).call("look", {}, returns("x".repeat(32 * 2 ** 20)));
  expect(reason).toContain("over the limit of 32 MiB");
});
