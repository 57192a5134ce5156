import { inspect } from "node:util";
import { describe, expect, test } from "vitest";
import { CARD, createFixture, getVerdict, returns, throws } from "../fixture.ts";

const RAW = "rosebud";
const everything = (value) => inspect(value, { depth: null, showHidden: true, getters: true });

/** Runs one keyed call and its replay, and checks that nothing that the guard returns contains `RAW` or `CARD`. */
async function checked(rules, ending, hooks) {
  const { call, admin } = createFixture({ look: rules }, { hookTimeoutMs: 20, ...hooks });
  const look = () => call("look", {}, { idempotencyKey: "k1", ...ending });
  const outcome = await look();
  expect(everything([outcome, await look(), await admin.events()])).not.toMatch(new RegExp(`${RAW}|${CARD}`));
  return outcome;
}

describe("redact", () => {
  const rules = { redact: ["card_number", { field: "hint" }] };

  test("covers nested values, JSON text and content blocks, and leaves the tool's object alone", async () => {
    const shapes = (hint, card) => [
      { hint, cards: [{ card }] },
      JSON.stringify({ hint, card }),
      [{ type: "text", text: JSON.stringify({ hint, card }) }],
    ];
    const results = shapes(RAW, CARD);
    const outcomes = await Promise.all(results.map((result) => checked(rules, returns(result))));
    expect(outcomes.map(({ result }) => result)).toEqual(shapes("[redacted]", "[redacted]"));
    expect(results).toEqual(shapes(RAW, CARD));
  });

  test.each([
    ["its message", () => new TypeError(`Bad card ${CARD}.`)],
    ["its cause", () => new Error("Declined.", { cause: new Error(CARD) })],
    ["a field", () => Object.assign(new Error("Declined."), { hint: RAW })],
    ["a hidden field", () => Object.defineProperty(new Error("Declined."), "handler", { value: CARD })],
    ["the errors that it gathers", () => new AggregateError([new Error(CARD)], "All failed.")],
    ["its stack", () => Object.assign(new Error(CARD), { message: "Declined." })],
    ["a thrown string", () => CARD],
    ["a thrown object", () => ({ hint: RAW })],
    ["a thrown object with a message", () => ({ message: "Declined.", hint: RAW })],
    [
      "what a thrown object's JSON leaves out",
      () => ({ message: "Declined.", hint: RAW, toJSON: () => ({}) }),
    ],
  ])("covers an error: %s", async (_, make) => {
    expect(await checked(rules, throws(make()))).toMatchObject({
      verdict: "allow",
      failed: true,
      error: expect.any(Error),
    });
  });

  test("passes on an error that contains nothing to redact as it is", async () => {
    const error = new RangeError("Declined.");
    expect((await checked(rules, throws(error))).error).toBe(error);
  });
});

describe("withhold_if and failed_if", () => {
  test.each([
    ["withhold_if", { withhold_if: "result.vip" }, { vip: true, RAW }],
    ["withhold_if", { withhold_if: "result.vip" }, JSON.stringify({ vip: true, RAW })],
    ["withhold_if", { withhold_if: "result.vip" }, { vip: "no", RAW }],
    ["withhold_if", { withhold_if: "int(result.RAW) > 1" }, { RAW }],
    ["withhold_if", { withhold_if: `result.RAW.size() == 7`, redact: [{ field: "RAW" }] }, { RAW }],
    ["withhold_if", { withhold_if: true, failed_if: true }, { RAW }],
    ["failed_if", { failed_if: "int(result.RAW) > 1" }, { RAW }],
    ["remember", { remember: { as: "all", key: "int(result.RAW)" } }, { RAW }],
  ])("%s withholds under %j, and states that the call ran", async (rule, rules, result) => {
    const reason = expect.stringContaining("ran, but its result is withheld");
    expect(await checked(rules, returns(result))).toEqual({ verdict: "withhold", rule, reason });
  });

  test("a rule that passes its work budget withholds, and names the limit", async () => {
    const rules = { withhold_if: "result.exists(x, result.exists(y, x != y))" };
    expect((await checked(rules, returns(Array(5000).fill(1)))).reason).toContain("work budget");
  });

  test("a result that failed_if marks is passed on, as a failure", async () => {
    const outcome = await checked({ failed_if: "has(result.error)" }, returns({ error: "No." }));
    expect(outcome).toEqual({ verdict: "allow", result: { error: "No." }, failed: true });
  });
});

describe("a custom check", () => {
  test.each([
    ["says no", () => false],
    ["gives a reason", () => ({ withhold: "It is private." })],
    ["answers nothing", () => undefined],
    ["answers oddly", () => "true"],
    ["stalls", () => new Promise(() => {})],
    ["throws what it saw", (result) => Promise.reject(new Error(JSON.stringify(result)))],
  ])("that %s withholds a result and an error alike", async (_, check) => {
    for (const ending of [returns({ RAW }), throws(new Error(RAW))]) {
      expect(await getVerdict(checked({}, ending, { resultChecks: [() => true, check] }))).toBe(
        "withhold result_check",
      );
    }
  });

  test("may replace the result, which the policy then checks", async () => {
    const resultChecks = [() => ({ replace: `was ${CARD}` })];
    const outcome = await checked({ redact: ["card_number"] }, returns(RAW), { resultChecks });
    expect(outcome.result).toBe("was [redacted]");
    const failure = await checked({}, throws(new Error(RAW, { cause: RAW })), {
      resultChecks: [() => ({ replace: "No." })],
    });
    expect(failure.error.message).toBe("No.");
  });

  describe.each([{}, { redact: ["email"] }])("that sanitizes the result in place, under %j", (rules) => {
    test.each([(result) => ({ replace: result }), () => true])("takes effect (%#)", async (answer) => {
      const resultChecks = [(result) => delete result.hint && answer(result)];
      const own = { id: 1, hint: RAW };
      expect((await checked(rules, returns(own), { resultChecks })).result).toEqual({ id: 1 });
      expect(own.hint).toBe(RAW);
    });
  });

  test("that passes a result leaves it the tool's own", async () => {
    for (const own of [{ id: 1 }, new URL("https://acme.test")]) {
      expect((await checked({}, returns(own), { resultChecks: [() => true] })).result).toBe(own);
    }
  });
});

describe("rules read a result the same in every framework", () => {
  const text = (part) => ({ type: "text", text: part });
  const image = { type: "image", data: "AAAA" };
  const seen = async (result, expected) => {
    const { call } = createFixture({ look: { withhold_if: "result == args.expected" } });
    return getVerdict(call("look", { expected }, returns(result)));
  };

  test.each([
    [undefined, null],
    [text('{"a":1}'), { a: 1 }],
    [[text("one"), text("two")], "one\ntwo"],
    [{ content: [text('{"a":1}')], isError: false }, { a: 1 }],
    [{ content: [text("Done.")], structuredContent: { a: 1 } }, { a: 1 }],
  ])("%j is read as %j", async (result, expected) => {
    expect(await seen(result, expected)).toBe("withhold withhold_if");
  });

  test.each([
    [[]],
    [[null]],
    [[text("one"), image]],
    [{ ...text("one"), region: "US" }],
    [{ type: "note", text: "one" }],
    [text(1)],
    [{ content: [image] }],
    [{ content: "one" }],
    [{ content: [text("one")], region: "US" }],
  ])("%j is read as it is, so that no field is lost", async (result) => {
    expect(await seen(result, result)).toBe("withhold withhold_if");
  });
});

describe("which rules see each execution status", () => {
  async function ended(look, completion, policy) {
    const { guard } = createFixture({ look }, { policy });
    return guard.postCheck(await guard.preCheck({ tool: "look", args: {} }), completion);
  }

  test.each([
    [{ withhold_if: true }, { result: RAW, failed: true }, "withhold withhold_if"],
    [{ withhold_if: true }, { result: RAW, unknown: true }, "withhold withhold_if"],
    [{ withhold_if: true }, { error: new Error("No.") }, "allow"],
    [{ withhold_if: true }, { paused: true }, "allow"],
    [{ failed_if: "result.missing" }, { result: {}, partial: true }, "allow"],
    [{ failed_if: "result.missing" }, { result: {}, failed: true }, "allow"],
    [{ failed_if: "result.missing", withhold_if: true }, { result: {} }, "withhold failed_if"],
    [{ failed_if: "result.missing", redact: ["email"] }, { result: {}, partial: true }, "allow"],
  ])("%j on %j: %s", async (look, completion, verdict) => {
    expect(await getVerdict(ended(look, completion))).toBe(verdict);
  });

  test("a stream is withheld if any rule needs it, and none does in off mode", async () => {
    const remember = { as: "pages", key: "1" };
    const completion = { result: new Blob([RAW]).stream() };
    for (const rules of [{ failed_if: true }, { remember }]) {
      const look = { withhold_if: "result == 1", ...rules };
      expect(await getVerdict(ended(look, completion))).toBe("withhold invalid_result");
      expect(await getVerdict(ended(look, completion, { mode: "off" }))).toBe("allow");
    }
  });

  test("an artifact is redacted beside a result or an error", async () => {
    for (const completion of [{ result: 1 }, { error: new Error("No.") }]) {
      const { extra } = await ended({ redact: ["card_number"] }, { ...completion, extra: { card: CARD } });
      expect(extra).toEqual({ card: "[redacted]" });
    }
  });

  test("a fact is redacted although a rule has read the raw result", async () => {
    const look = { withhold_if: "result == 1", redact: ["card_number"], remember: { as: "cards", key: "1" } };
    const { call } = createFixture({
      look,
      use: { require: [{ that: 'facts.cards["1"] == "[redacted]"' }] },
    });
    await call("look", {}, returns(CARD));
    expect(await getVerdict(call("use"))).toBe("allow");
  });

  test.each([
    [{}, {}, false],
    [{ withhold_if: true }, {}, true],
    [{ redact: ["email"] }, {}, true],
    [{}, { resultChecks: [() => true] }, true],
    [{ withhold_if: true }, { resultChecks: [() => true], policy: { mode: "off" } }, false],
  ])("a permit states whether its result may change (%#)", async (look, settings, checksResult) => {
    const permit = await createFixture({ look }, settings).guard.preCheck({ tool: "look", args: {} });
    expect(permit).toMatchObject({ checksResult });
  });
});
