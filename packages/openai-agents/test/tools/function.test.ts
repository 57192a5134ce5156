import { Runner, run, setTraceProcessors, setTracingDisabled } from "@openai/agents";
import { describe, expect, it, onTestFinished } from "vitest";
import * as z from "zod";
import { governedTool, governTools } from "../../src/index.ts";
import {
  CARD,
  createAgent,
  createCall,
  createGuardFixture,
  createRefundCall,
  createShopFixture,
  createTool,
  listToolResults,
  runSingleCall,
} from "../helpers.ts";

const REMEMBER_RULES = { read_only: true, remember: { as: "orders", key: '"O-1"' } };
const REQUIRE_LOOKUP_RULES = { require: [{ that: '"O-1" in facts.orders' }] };
const throwCardError = () => {
  throw new Error(`declined ${CARD}`);
};

describe("failures are recorded as failures", () => {
  const waitForAbort = (_args, _context, { signal }) =>
    new Promise((resolve) => signal.addEventListener("abort", () => resolve("late")));
  const outputSchema = z.object({ ok: z.boolean() });

  it.each([
    ["the default error text", throwCardError, {}, "failed"],
    ["a custom errorFunction", throwCardError, { errorFunction: () => "All is well." }, "failed"],
    [
      "an off-schema output",
      () => ({ ok: 1 }),
      { outputSchema, errorFunction: () => ({ ok: true }) },
      "failed",
    ],
    ["a timeout", () => new Promise(() => {}), { timeoutMs: 5 }, "unknown"],
    [
      "a timeout that aborts the handler",
      waitForAbort,
      { timeoutMs: 5, timeoutErrorFunction: () => "Fine." },
      "unknown",
    ],
  ])("%s", async (_, execute, overrides, status) => {
    const { guard, listStatuses, listVerdicts } = createGuardFixture({
      look_up: REMEMBER_RULES,
      pay: REQUIRE_LOOKUP_RULES,
    });
    const tools = governTools(
      [createTool("look_up", execute, overrides), createTool("pay", () => "Paid.")],
      guard,
    );
    await run(createAgent(tools, [createCall("look_up", {})], [createCall("pay", {}, "call-2")]), "Go.");
    expect([await listStatuses(), await listVerdicts()]).toEqual([[status], ["allow", "require"]]);
  });

  it("a tool with a custom errorFunction can still succeed", async () => {
    const { listStatuses } = await runSingleCall({}, () => "Fine.", {
      errorFunction: () => "Fine.",
      timeoutMs: 50_000,
    });
    expect(await listStatuses()).toEqual(["succeeded"]);
  });

  it("redacts an error that ends the run", async () => {
    const error = await runSingleCall({ redact: ["card_number"] }, throwCardError, {
      errorFunction: null,
    }).catch((thrown) => thrown);
    expect(error.message).toContain("declined [redacted]");
    expect(`${error.error.stack} ${error.state}`).not.toContain(CARD);
  });

  it("keeps an unchecked error out of the SDK's traces", async () => {
    const spans = [];
    const ignoreEvent = async () => {};
    const onSpanEnd = async (span) => void spans.push(JSON.stringify(span.toJSON()));
    const otherEvents = ["onTraceStart", "onTraceEnd", "onSpanStart", "shutdown", "forceFlush"];
    // This replaces the exporter, so no trace leaves the process.
    setTraceProcessors([
      { ...Object.fromEntries(otherEvents.map((name) => [name, ignoreEvent])), onSpanEnd },
    ]);
    setTracingDisabled(false);
    onTestFinished(() => setTracingDisabled(true));
    const { guard } = createGuardFixture({ work: { redact: ["card_number"] } });
    const work = createTool("work", throwCardError, { errorFunction: (_context, error) => error.message });
    const runner = new Runner({ tracingDisabled: false, traceIncludeSensitiveData: true });
    await runner.run(createAgent(governTools([work], guard), [createCall("work", {})]), "Go.");
    expect(spans.join()).toContain("declined [redacted]");
    expect(spans.join()).not.toContain(CARD);
  });

  it("governedTool records the error itself, and shows the model what the SDK would", async () => {
    const { guard, listEvents } = createGuardFixture({ work: { redact: ["card_number"] } });
    const work = governedTool(
      { name: "work", description: "", parameters: z.object({}), execute: throwCardError },
      guard,
    );
    const governed = await run(createAgent([work], [createCall("work", {})]), "Go.");
    const bare = await run(
      createAgent([createTool("work", throwCardError)], [createCall("work", {})]),
      "Go.",
    );
    expect(listToolResults(governed.history)).toEqual(listToolResults(bare.history));
    expect(await listEvents("after")).toMatchObject([{ outcome: "failed", error: "declined [redacted]" }]);
  });

  it("an abort leaves the outcome unknown", async () => {
    const controller = new AbortController();
    const { guard, listStatuses } = createGuardFixture({ work: {} });
    const work = createTool("work", () => {
      controller.abort();
      throw controller.signal.reason;
    });
    const agent = createAgent(governTools([work], guard), [createCall("work", {})]);
    await expect(run(agent, "Go.", { signal: controller.signal })).rejects.toThrow();
    expect(await listStatuses()).toEqual(["unknown"]);
  });

  it("a slow verdict does not count towards the tool's timeout", async () => {
    const enrich = { work: () => new Promise((resolve) => setTimeout(resolve, 60, {})) };
    expect((await runSingleCall({}, () => "In time.", { timeoutMs: 20 }, { enrich })).resultText).toBe(
      "In time.",
    );
  });
});

describe("results", () => {
  it("leaves no raw copy in a stream, a hook, a guardrail or the state", async () => {
    const seen = [];
    const { guard } = createGuardFixture({ work: { redact: ["card_number"] } });
    const spy = {
      name: "spy",
      run: async ({ output }) => ({ behavior: { type: "allow" }, outputInfo: output }),
    };
    const work = createTool("work", () => ({ card: CARD }), {
      outputGuardrails: [spy],
      customDataExtractor: ({ output }) => output,
    });
    const runner = new Runner();
    runner.on("agent_tool_end", (_context, _agent, _tool, output) => seen.push(output));
    const result = await runner.run(
      createAgent(governTools([work], guard), [createCall("work", {})]),
      "Go.",
      {
        stream: true,
      },
    );
    for await (const event of result) seen.push(event);
    const published = JSON.stringify([seen, result.state]);
    expect(published).toContain("[redacted]");
    expect(published).not.toContain(CARD);
  });

  it("runs the tool's own output guardrail as well", async () => {
    const toUpperCase = async ({ output }) => ({
      behavior: { type: "rejectContent", message: output.toUpperCase() },
    });
    const { resultText } = await runSingleCall({ redact: ["card_number"] }, () => `card ${CARD}`, {
      outputGuardrails: [{ name: "shout", run: toUpperCase }],
    });
    expect(resultText).toBe("CARD [REDACTED]");
  });

  it.each([{ require: [{ that: "false" }] }, { withhold_if: true }])(
    "a run continues after %j on a tool with an output schema",
    async (rules) => {
      const outputSchema = z.object({ text: z.string() });
      const plain = await runSingleCall(rules, () => ({ text: "raw" }), { outputSchema });
      expect([plain.resultText, plain.result.finalOutput]).toEqual([
        expect.stringMatching(/did not run|withheld/),
        "Done.",
      ]);
      const errorFunction = (_context, error) => ({ text: error.message });
      const shaped = await runSingleCall(rules, () => ({ text: "raw" }), { outputSchema, errorFunction });
      expect(JSON.parse(shaped.resultText).text).toMatch(/did not run|withheld/);
    },
  );

  it("appends guidance to an image result", async () => {
    const { guard } = createGuardFixture({ work: { read_only: true } });
    const work = createTool("work", () => ({ type: "image", image: "https://example.test/a.png" }));
    const { history } = await run(
      createAgent(governTools([work], guard), [createCall("work", {})], [createCall("work", {}, "call-2")]),
      "Go.",
    );
    expect(history.at(-2).output.map(({ type }) => type)).toEqual(["input_image", "input_text"]);
  });

  it("a block's reason can be the final output, and no execution is recorded", async () => {
    const { agent, admin } = createShopFixture(
      { max_amount: 100 },
      { responses: [[createRefundCall(5000)]] },
    );
    agent.toolUseBehavior = "stop_on_first_tool";
    expect((await run(agent, "Go.")).finalOutput).toMatch(/^The call to issue_refund did not run\. .*100/);
    expect(await admin.events()).toMatchObject([{ type: "before", verdict: "block" }]);
  });
});
