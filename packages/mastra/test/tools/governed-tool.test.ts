import { createStep, createWorkflow } from "@mastra/core/workflows";
import { describe, expect, it } from "vitest";
import * as z from "zod";
import { governTools } from "../../src/index.ts";
import { createCall, createFixture, createScriptedModel, listResultTexts, variants } from "../helpers.ts";

describe.each(variants)("$method with $wrapper", ({ method, createGoverned, start }) => {
  async function runCalls({ guard, refund }, calls, options?) {
    const model = createScriptedModel(...calls.map((call) => [call]));
    const output = await start(createGoverned({ refund }, guard, model), "Refund me.", options);
    return { output, texts: calls.flatMap((call) => listResultTexts(model, call)) };
  }
  const createRefunds = (...amounts) => amounts.map((amount) => createCall("refund", { amount }));

  it("blocks a call when the run has its own hooks and processors", async () => {
    const fixture = createFixture({ refund: { max_amount: 10 } });
    const options = { hooks: { beforeToolCall: () => undefined }, inputProcessors: [] };
    await runCalls(fixture, createRefunds(50, 5), options);
    expect(fixture.executed).toEqual([{ amount: 5 }]);
  });

  it("reports a block as a block when the tool has an outputSchema", async () => {
    const fixture = createFixture(
      { refund: { max_amount: 10 } },
      { outputSchema: z.object({ refunded: z.number() }) },
    );
    const { texts } = await runCalls(fixture, createRefunds(50));
    expect(texts).toEqual([expect.stringMatching(/^The call to refund did not run/)]);
  });

  it("matches rules by the tool's key, also when the model calls it by its id", async () => {
    const fixture = createFixture({ refund: { max_amount: 10 }, "refund-id": {} });
    await runCalls(fixture, [createCall("refund-id", { amount: 50 })]);
    expect(await fixture.admin.events()).toMatchObject([{ tool: "refund", rule: "max_amount" }]);
  });

  it("evaluates and runs arguments that are parsed once", async () => {
    const inputSchema = z.object({ amount: z.coerce.number().transform((dollars) => dollars * 100) });
    const fixture = createFixture({ refund: { max_amount: 500 } }, { inputSchema });
    await runCalls(fixture, createRefunds("6", "5"));
    expect(fixture.executed).toEqual([{ amount: 500 }]);
  });

  it("hides the error of a check that throws from the model", async () => {
    const enrich = { refund: () => Promise.reject(new Error("password=hunter2")) };
    const fixture = createFixture({ refund: {} }, {}, { enrich });
    const { texts } = await runCalls(fixture, createRefunds(5));
    expect(texts).toEqual([expect.stringContaining("did not run")]);
    expect(texts[0]).not.toContain("hunter2");
    expect(fixture.executed).toEqual([]);
  });

  it("counts a result that fails its outputSchema as a failure", async () => {
    const fixture = createFixture({ refund: {} }, { outputSchema: z.object({ receipt: z.string() }) });
    await runCalls(fixture, createRefunds(5));
    expect((await fixture.admin.events()).at(-1)).toMatchObject({ outcome: "failed" });
  });

  it("appends guidance to the tool's own toModelOutput", async () => {
    const toModelOutput = (result) => ({ type: "text", value: Object.keys(result).join() });
    const fixture = createFixture({ refund: { read_only: true } }, { toModelOutput });
    const { texts } = await runCalls(fixture, createRefunds(5, 5));
    expect(texts).toEqual(["refunded", expect.stringMatching(/^refunded\n\n\[Checkrein\]/)]);
  });

  it.each([
    [{ redact: ["email"] }, "Write to [redacted]?"],
    [{ withhold_if: 'result.question.contains("@")' }, "withheld"],
  ])("with rules %j, checks the payload of the tool's own suspend", async (rules, expected) => {
    const execute = (_args, { agent }) => agent.suspend({ question: "Write to ana@example.com?" });
    const suspendSchema = z.object({ question: z.string() });
    const { output } = await runCalls(
      createFixture({ refund: rules }, { execute, suspendSchema }),
      createRefunds(5),
    );
    expect(JSON.stringify(output.suspendPayload)).toContain(expected);
    expect(JSON.stringify([output.suspendPayload, output.chunks])).not.toContain("ana@example.com");
  });

  if (method === "stream") {
    it.each([
      [{}, true],
      [{ redact: ["email"] }, false],
    ])("with rules %j, publishes written chunks: %s", async (rules, isPublished) => {
      async function execute(_args, { writer }) {
        await writer.write({ email: "ana@example.com" });
        await writer.custom({ type: "data-contact", data: "ana@example.com" });
        return "Sent.";
      }
      const { output, texts } = await runCalls(
        createFixture({ refund: rules }, { execute }),
        createRefunds(5),
      );
      expect(JSON.stringify(output.chunks).includes("ana@example.com")).toBe(isPublished);
      expect(texts).toEqual(["Sent."]);
    });
  }
});

it("checks the suspend payload of a tool that is a workflow's step", async () => {
  const execute = (_args, { workflow }) => workflow.suspend({ question: "Write to ana@example.com?" });
  const schemas = { outputSchema: z.unknown(), suspendSchema: z.object({ question: z.string() }) };
  const { guard, refund } = createFixture({ refund: { redact: ["email"] } }, { execute, ...schemas });
  const workflow = createWorkflow({
    id: "refunds",
    inputSchema: refund.inputSchema,
    outputSchema: z.unknown(),
  })
    .then(createStep(governTools({ refund }, guard).refund))
    .commit();
  const result = await (await workflow.createRun()).start({ inputData: { amount: 5 } });
  expect(result.status).toBe("suspended");
  expect(JSON.stringify(result)).toContain("Write to [redacted]?");
  expect(JSON.stringify(result)).not.toContain("ana@example.com");
});
