import { describe, expect, test } from "vitest";
import { createFixture, getVerdict, returns } from "../fixture.ts";

const IMAGE = { type: "image", data: "AAAA", mimeType: "image/png" };
const toBlock = (value) => ({
  type: "text",
  text: typeof value === "string" ? value : JSON.stringify(value),
});
const toMcpResult = (texts, structuredContent?) => ({ content: texts.map(toBlock), structuredContent });

const checkResult = (rule, result) =>
  getVerdict(createFixture({ look: rule }).call("look", {}, returns(result)));

/** The shapes in which a map can arrive without being the result's view. */
const listWrappings = (map) =>
  [
    [map],
    [[map]],
    JSON.stringify([map]),
    JSON.stringify(JSON.stringify(map)),
    `${JSON.stringify(map)}\nDone.`,
    [toBlock(map), toBlock("Done.")],
    toMcpResult([map, "Done."]),
    toMcpResult(["Done.", map]),
    toMcpResult([map], { ok: true }),
    toMcpResult([[map]], { ok: true }),
    toMcpResult([[map]], { result: [map] }),
    toMcpResult([[map]], { result: JSON.stringify([map]) }),
    toMcpResult([`Found: ${JSON.stringify(map)}`], { ok: true }),
    { content: [IMAGE, toBlock([map])] },
    { content: [toBlock(map)], requestId: 7 },
  ].map((result) => [result]);

describe.each([
  'has(result.region) && result.region != "EU"',
  '"region" in result && result.region != "EU"',
  'result.?region.orValue("EU") != "EU"',
])("withhold_if: %s", (source) => {
  test.each([...listWrappings({ region: "US" }), ["Done."], [null]])("withholds %j", async (result) => {
    expect(await checkResult({ withhold_if: source }, result)).toBe("withhold withhold_if");
  });

  test.each([
    [{ region: "EU" }],
    [{ name: "Ana" }],
    [toMcpResult([{ region: "EU" }])],
    [toMcpResult(["The region is set.", { region: "EU" }], { region: "EU" })],
    [toMcpResult([[{ id: 1 }]], { result: [{ id: 1 }] })],
  ])("allows %j", async (result) => expect(await checkResult({ withhold_if: source }, result)).toBe("allow"));
});

test.each([
  ["result.total > 100", toMcpResult([{ total: "500" }], { total: 5 }), "withhold withhold_if"],
  ["result.total > 100", toMcpResult(["Done."], { total: 5 }), "allow"],
  [
    "result.rows.exists(row, row.total > 100)",
    toMcpResult([{ total: 5 }], { rows: [{ total: 5 }] }),
    "allow",
  ],
  ['result.contains("secret")', toMcpResult([{ total: 5 }, "Done."]), "allow"],
  [
    "type(result) == map && has(result.secret)",
    toMcpResult([{ secret: 1 }, "Done."]),
    "withhold withhold_if",
  ],
  [
    "has(result.result) && has(result.result.secret)",
    toMcpResult([{ secret: 1 }], { result: '{"secret":1}' }),
    "withhold withhold_if",
  ],
])("withhold_if: %s on %j returns %s", async (source, result, expected) => {
  expect(await checkResult({ withhold_if: source }, result)).toBe(expected);
});

describe.each(["has(result.error)", '"error" in result', "result.?error.hasValue()"])(
  "failed_if: %s",
  (source) => {
    async function getOutcome(result) {
      const { call, admin } = createFixture({ look: { failed_if: source } });
      await call("look", {}, returns(result));
      const [{ outcome, verdict }] = await admin.events({ type: "after" });
      return `${outcome} ${verdict}`;
    }

    test.each([
      ["Done."],
      ['No "error" occurred.'],
      [undefined],
      [42],
      [[{ id: 1 }]],
      [toMcpResult(["Done.", "Bye."])],
    ])("counts %j as a success", async (result) => expect(await getOutcome(result)).toBe("succeeded allow"));

    test.each([
      [{ error: "No." }],
      ['{"error":"No."}'],
      [toMcpResult([{ error: "No." }], { result: '{"error":"No."}' })],
    ])("counts %j as a failure", async (result) => expect(await getOutcome(result)).toBe("failed allow"));

    test.each(listWrappings({ error: "No." }))("does not count %j as a success", async (result) => {
      expect(await getOutcome(result)).toBe("unknown withhold");
    });
  },
);

test("failed_if accepts a value that is not a map only in the result", async () => {
  const { call } = createFixture({ look: { failed_if: "has(args.options.strict)" } });
  expect(await getVerdict(call("look", { options: "none" }))).toBe("withhold failed_if");
});
