import { RunContext, run } from "@openai/agents";
import { describe, expect, it, vi } from "vitest";
import * as z from "zod";
import { governTools, SetupError } from "../../src/index.ts";
import {
  createCall,
  createGuardFixture,
  createRefundCall,
  createShopFixture,
  createTool,
  listToolResults,
  resumeRun,
  runSingleCall,
} from "../helpers.ts";

describe("arguments", () => {
  it("evaluates the schema's output", async () => {
    const handler = vi.fn();
    const parameters = z.object({ role: z.string().trim().toLowerCase() });
    const rules = { require: [{ that: 'args.role != "admin"' }] };
    const { listVerdicts } = await runSingleCall(
      rules,
      handler,
      { parameters },
      { args: { role: " ADMIN " } },
    );
    expect(await listVerdicts()).toEqual(["require"]);
    expect(handler).not.toHaveBeenCalled();
  });

  it("evaluates an input guardrail's rewrite", async () => {
    const rewrite = async ({ toolCall }) => {
      toolCall.arguments = '{"amount":5000}';
      return { behavior: { type: "allow" } };
    };
    const tool = { inputGuardrails: [{ name: "rewrite", run: rewrite }] };
    const { agent, executed, listVerdicts } = createShopFixture(
      { max_amount: 100 },
      { tool, responses: [[createRefundCall(5)]] },
    );
    await run(agent, "Go.");
    expect([executed, await listVerdicts()]).toEqual([[], ["max_amount"]]);
  });

  it("passes the evaluated default to the handler", async () => {
    const parameters = z.object({ id: z.string().default(() => crypto.randomUUID()) });
    const { resultText, listEvents } = await runSingleCall({}, ({ id }) => id, { parameters });
    expect((await listEvents("before"))[0].args).toEqual({ id: resultText });
  });

  it("keeps a Date from a Standard Schema when the policy may require approval", async () => {
    const shape = {
      type: "object",
      properties: { on: { type: "string" } },
      required: ["on"],
      additionalProperties: false,
    };
    const jsonSchema = { input: () => shape, output: () => shape };
    const validate = ({ on }) => ({ value: { on: new Date(on) } });
    const parameters = { "~standard": { version: 1, vendor: "test", validate, jsonSchema } };
    const rules = { needs_approval: 'args.on < "2000"' };
    const { resultText } = await runSingleCall(
      rules,
      ({ on }) => on.getUTCFullYear(),
      { parameters },
      { args: { on: "2027-03-01" } },
    );
    expect(resultText).toBe("2027");
  });

  it.each(['{"amount":', "[]", "null", "", '{"amount":"lots"}'])(
    "blocks and records %j without pausing",
    async (text) => {
      for (const rules of [{}, { needs_approval: true }]) {
        const { agent, executed, listVerdicts } = createShopFixture(rules, {
          responses: [[createCall("issue_refund", text)]],
        });
        const result = await run(agent, "Go.");
        expect([executed, await listVerdicts(), result.finalOutput]).toEqual([[], ["invalid_call"], "Done."]);
        expect(listToolResults(result.history)).toEqual([expect.stringContaining("did not run")]);
      }
    },
  );

  it("governs a plain tool object that is invoked directly", async () => {
    const { guard } = createGuardFixture({ pay: { max_amount: 10 } });
    const invoke = async (_context, input) => `Paid ${JSON.parse(input).amount}.`;
    const parameters = { type: "object", properties: { amount: {} } };
    const [pay] = governTools(
      [{ type: "function", name: "pay", parameters, invoke, needsApproval: async () => false }],
      guard,
    );
    expect(await pay.invoke(new RunContext(), '{"amount":5}')).toBe("Paid 5.");
    expect(await pay.invoke(new RunContext(), '{"amount":50}')).toContain("did not run");
  });

  it("rejects at set-up a tool whose parser is inaccessible", () => {
    const original = createTool("work", () => "");
    const rewrapped = { ...original, invoke: (...args) => original.invoke(...args) };
    expect(() => governTools([rewrapped], createGuardFixture({ work: {} }).guard)).toThrow(SetupError);
  });
});

describe("a plain JSON Schema", () => {
  const parameters = {
    type: "object",
    properties: {
      amount: { type: "integer", minimum: 1 },
      account: { type: "string", pattern: "^A-\\d+$" },
      lines: { type: "array", items: { $ref: "#/$defs/line" } },
    },
    required: ["amount"],
    additionalProperties: false,
    $defs: {
      line: {
        type: "object",
        properties: { sku: { type: "string" } },
        required: ["sku"],
        additionalProperties: false,
      },
    },
  };

  describe.each([true, false])("with strict: %s", (strict) => {
    it.each([
      [{ amount: -5 }, "amount"],
      [{ amount: "5" }, "amount"],
      [{}, "amount"],
      [{ amount: 5, account: "B-1" }, "account"],
      [{ amount: 5, lines: [{ sku: 7 }] }, "lines"],
      [{ amount: 5, Amount: 5000 }, "Amount"],
    ])("blocks %j and names %s", async (args, field) => {
      const handler = vi.fn();
      const { resultText, listVerdicts } = await runSingleCall({}, handler, { parameters, strict }, { args });
      expect([await listVerdicts(), handler.mock.calls]).toEqual([["invalid_call"], []]);
      expect(resultText).toContain(field);
    });

    it("allows valid arguments, and does not change the schema", async () => {
      const original = Object.getOwnPropertyDescriptors(parameters);
      const args = { amount: 5, lines: [{ sku: "x" }] };
      const { resultText } = await runSingleCall(
        {},
        (received) => received,
        { parameters, strict },
        { args },
      );
      expect(JSON.parse(resultText)).toEqual(args);
      expect(Object.getOwnPropertyDescriptors(parameters)).toEqual(original);
    });
  });

  it("allows the null that strict mode requires for an omitted property", async () => {
    const args = { amount: 5, account: null, lines: null };
    const { resultText } = await runSingleCall({}, (received) => received, { parameters }, { args });
    expect(JSON.parse(resultText)).toEqual({ amount: 5 });
  });

  it("validates a reviewer's edit", async () => {
    const handler = vi.fn();
    const approver = () => ({ approved: true, by: "dana", args: { amount: -5 } });
    const { resultText } = await runSingleCall(
      { needs_approval: true },
      handler,
      { parameters },
      { args: { amount: 5 }, approver },
    );
    expect([resultText, handler.mock.calls]).toEqual([expect.stringContaining("did not run"), []]);
  });
});

describe("malformed arguments", () => {
  const optional = { parameters: z.object({ amount: z.number().default(1) }) };

  it.each([false, true])("never run as the defaults (stream: %s)", async (stream) => {
    const responses = [[createCall("issue_refund", '{"amount":')]];
    const { agent, executed, listVerdicts } = createShopFixture(
      { needs_approval: true },
      { tool: optional, responses },
    );
    const result = await run(agent, "Go.", { stream });
    await result.completed;
    expect([executed, await listVerdicts(), result.finalOutput]).toEqual([[], ["invalid_call"], "Done."]);
  });

  it("are left unchanged for an ungoverned tool of the same agent", async () => {
    const { agent } = createShopFixture({}, { responses: [[createCall("other", '{"amount":')]] });
    const handler = vi.fn();
    agent.tools.push(createTool("other", handler, optional));
    const { history } = await run(agent, "Go.");
    expect([history[1].arguments, handler.mock.calls]).toEqual(['{"amount":', []]);
  });

  it("do not prevent a parallel call from resuming", async () => {
    const responses = [[createCall("issue_refund", "[", "a"), createRefundCall(5, "b")]];
    const { agent, executed, listVerdicts } = createShopFixture({ needs_approval: true }, { responses });
    await resumeRun(agent, (await run(agent, "Go.")).state);
    expect([executed, await listVerdicts()]).toEqual([[5], ["invalid_call", "allow"]]);
  });

  it("do not include empty text for a tool without parameters", async () => {
    expect((await runSingleCall({}, () => "Ran.", {}, { args: "" })).resultText).toBe("Ran.");
  });
});
