import { pruneMessages, tool, wrapLanguageModel } from "ai";
import { describe, expect, it } from "vitest";
import * as z from "zod";
import { governMiddleware, governTools } from "../src/index.ts";
import { createCall, createFixture, createRefundCall, createScriptedModel, runners } from "./helpers.ts";

const ANA = { user: "ana", conversation: "c-1" };
const prompt = "Refund me.";
const inputSchema = z.object({});

describe.each(Object.entries(runners))("%s", (_, run) => {
  it("treats a run inside an ungoverned tool as a sub-agent", async () => {
    const { guard, admin, createRefundTool } = createFixture({
      issue_refund: { needs_approval: "amount > 100" },
    });
    const tools = governTools({ issue_refund: createRefundTool() }, guard, ANA);
    const execute = async () => {
      await run({ model: createScriptedModel([createRefundCall(5)]), tools, prompt: "Pay anything." });
      return "Done.";
    };
    const model = createScriptedModel([createRefundCall(200, "a"), createCall("delegate", {}, "b")]);
    await run({ model, prompt, tools: { ...tools, delegate: tool({ inputSchema, execute }) } });
    expect(await admin.approvals()).toMatchObject([{ args: { amount: 200 } }]);
    expect(await admin.events({ type: "before" })).toMatchObject([{ args: { amount: 5 }, input: prompt }]);
  });

  it("records an invalid call with the identity of the enclosing turn", async () => {
    const { guard, admin, createRefundTool } = createFixture({ "*": {} });
    const tools = governTools({ issue_refund: createRefundTool() }, guard);
    await guard.turn(ANA, () =>
      run({ model: createScriptedModel([createRefundCall("lots")]), prompt, tools }),
    );
    expect(await admin.events()).toMatchObject([{ ...ANA, rule: "invalid_call", args: { amount: "lots" } }]);
  });

  it("allows one reread for one pruned result", async () => {
    const { guard, getVerdicts } = createFixture({ look: { read_only: true } }, { loops: { repeats: 2 } });
    const tools = governTools({ look: tool({ inputSchema, execute: () => ({ total: 120 }) }) }, guard);
    const model = createScriptedModel(...[..."abcde"].map((id) => [createCall("look", {}, id)]));
    const prepareStep = ({ stepNumber, messages }) =>
      stepNumber === 2 ? { messages: pruneMessages({ messages, toolCalls: "all" }) } : {};
    await run({ model, prompt, tools, prepareStep });
    expect(await getVerdicts()).toEqual(["allow", "allow", "allow", "allow", "repeats"]);
  });

  it("keeps a summary out of the input of a provider-executed call", async () => {
    const { guard, admin } = createFixture({ "*": {} });
    const call = createCall("search", {}, "a", { providerExecuted: true, dynamic: true });
    const result = {
      type: "tool-result",
      toolCallId: "a",
      toolName: "search",
      result: "Found.",
      dynamic: true,
    };
    const model = wrapLanguageModel({
      model: createScriptedModel([call, result]),
      middleware: governMiddleware(guard),
    });
    await run({
      model,
      prompt,
      prepareStep: () => ({ messages: [{ role: "user", content: "A summary." }] }),
    });
    expect(await admin.events()).toMatchObject([{ type: "observed", input: prompt }]);
  });
});
