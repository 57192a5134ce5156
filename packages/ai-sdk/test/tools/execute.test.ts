import { tool } from "ai";
import { expect, it } from "vitest";
import * as z from "zod";
import { currentIdempotencyKey, governTools } from "../../src/index.ts";
import {
  CARD_NUMBER,
  createCall,
  createFixture,
  createScriptedModel,
  getLastResultTexts,
  runners,
} from "../helpers.ts";

const governReportTool = (execute, guard) =>
  governTools({ report: tool({ inputSchema: z.object({}), execute }) }, guard);

async function runScenario(rule, execute, hooks?) {
  const { guard, admin } = createFixture(rule ? { report: rule } : { other: {} }, hooks);
  const model = createScriptedModel([createCall("report", {})]);
  const { parts } = await runners.streamText({
    model,
    tools: governReportTool(execute, guard),
    prompt: "Report.",
  });
  const events = await admin.events();
  return {
    chunks: parts.filter(({ preliminary }) => preliminary).map(({ output }) => output),
    resultText: getLastResultTexts(model)[0],
    outcomes: events.flatMap(({ outcome }) => outcome ?? []),
    serializedOutput: JSON.stringify([parts, model.prompts, events]),
  };
}

const createGenerator = (...chunks) =>
  async function* () {
    yield* chunks;
  };

it("streams as an ungoverned tool does, and records one outcome", async () => {
  const { chunks, resultText, outcomes } = await runScenario({}, createGenerator("a", "ab", "abc"));
  expect([chunks, resultText, outcomes]).toEqual([["a", "ab", "abc"], "abc", ["succeeded"]]);
});

it("yields each checked chunk before the handler produces the next", async () => {
  let yieldCount = 0;
  const { report } = governReportTool(
    async function* () {
      while (yieldCount < 3) yield ++yieldCount;
    },
    createFixture({ report: { redact: ["email"] } }).guard,
  );
  const seen = [];
  for await (const chunk of report.execute({}, { toolCallId: "1", messages: [] }))
    seen.push([chunk, yieldCount]);
  expect(seen).toEqual([1, 2, 3].map((count) => [count, count]));
});

it("does not start the handler of a blocked call", async () => {
  let started = false;
  const { chunks, resultText } = await runScenario(undefined, async function* () {
    started = true;
    yield "a";
  });
  expect([started, chunks]).toEqual([false, []]);
  expect(resultText).toContain("did not run");
});

it("redacts each chunk", async () => {
  const { chunks, resultText, serializedOutput } = await runScenario(
    { redact: ["card_number"] },
    createGenerator(
      { createSearchResult: CARD_NUMBER },
      { createSearchResult: "nothing else" },
      `Paid with ${CARD_NUMBER}`,
    ),
  );
  expect(chunks).toEqual([
    { createSearchResult: "[redacted]" },
    { createSearchResult: "nothing else" },
    "Paid with [redacted]",
  ]);
  expect(resultText).toBe("Paid with [redacted]");
  expect(serializedOutput).not.toContain("4111 ");
});

it("buffers growing text, which would reveal most of a card number", async () => {
  const { chunks, serializedOutput } = await runScenario({ redact: ["card_number"] }, async function* () {
    const message = { text: "Card" };
    for (const letter of ` ${CARD_NUMBER}`) {
      yield message;
      message.text += letter;
    }
    yield message;
  });
  expect([...new Set(chunks.map(({ text }) => text))]).toEqual(["Card", "Card ", "Card [redacted]"]);
  expect(serializedOutput).not.toContain("4111 ");
});

it("redacts a value that spans chunks, in the result too", async () => {
  const generator = createGenerator("Paid with 4111 1111", " 1111 1111 today");
  const { chunks, resultText, serializedOutput } = await runScenario({ redact: ["card_number"] }, generator);
  expect([chunks, resultText]).toEqual([["Paid with [redacted]", " today"], " today"]);
  expect(serializedOutput).not.toContain("1111 1111");
});

it("drops a chunk that is withheld or cannot be evaluated, and withholds the result", async () => {
  const { chunks, resultText, serializedOutput } = await runScenario(
    { withhold_if: "result.sealed" },
    createGenerator({ sealed: false }, { note: "fraud" }, { sealed: true, case: "fraud" }),
  );
  expect(chunks).toEqual([{ sealed: false }]);
  expect(resultText).toContain("withheld");
  expect(serializedOutput).not.toContain("fraud");
});

it("yields no chunk when a result check throws", async () => {
  const resultChecks = [() => Promise.reject(new Error("down"))];
  expect(
    (await runScenario({}, createGenerator("raw", "more"), { resultChecks })).serializedOutput,
  ).not.toMatch(/"raw"|"more"/);
});

it("checks an error thrown mid-stream", async () => {
  const { resultText, outcomes } = await runScenario({ redact: ["card_number"] }, async function* () {
    yield "working";
    throw new Error(`${CARD_NUMBER} was declined`);
  });
  expect([resultText, outcomes]).toEqual(["Error: [redacted] was declined", ["failed"]]);
});

it("runs the whole handler in its call's scope", async () => {
  const { chunks } = await runScenario({}, async function* () {
    yield currentIdempotencyKey();
    yield currentIdempotencyKey();
  });
  expect(chunks).toEqual([expect.any(String), chunks[0]]);
});

it("closes the generator and completes the call when the consumer stops reading", async () => {
  const { guard, admin } = createFixture({ report: {} });
  let closed = false;
  const { report } = governReportTool(async function* () {
    try {
      yield* [1, 2];
    } finally {
      closed = true;
    }
  }, guard);
  for await (const _ of report.execute({}, { toolCallId: "1", messages: [] })) break;
  expect(closed).toBe(true);
  expect((await admin.events()).at(-1)).toMatchObject({ outcome: "unknown" });
});

it("returns only the checked last chunk of a plain function that returns a stream", async () => {
  const { chunks, resultText } = await runScenario({ redact: ["card_number"] }, () =>
    createGenerator("first", CARD_NUMBER)(),
  );
  expect([chunks, resultText]).toEqual([[], "[redacted]"]);
});
