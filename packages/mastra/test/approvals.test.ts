import { InMemoryStore } from "@mastra/core/storage";
import { describe, expect, it } from "vitest";
import * as z from "zod";
import { createCall, createFixture, createScriptedModel, listResultTexts, variants } from "./helpers.ts";

const APPROVAL_RULES = { refund: { needs_approval: true, max_amount: 1000 } };
const inCents = z.object({ amount: z.number().transform((dollars) => dollars * 100) });

describe.each(variants)("$method with $wrapper", ({ method, createGoverned, start, approve, decline }) => {
  /** Each `restart` creates a new agent on the same storage. */
  async function startRun({ guard, refund }, calls, options?) {
    const storage = new InMemoryStore();
    const model = createScriptedModel(calls);
    const restart = () => createGoverned({ refund }, guard, model, storage);
    const output = await start(restart(), "Refund me.", options);
    return { ...output, model, restart };
  }

  it("pauses as a tool approval, and runs the approved call with arguments that are parsed once", async () => {
    const fixture = createFixture(APPROVAL_RULES, { inputSchema: inCents });
    const call = createCall("refund", { amount: 4 });
    const { runId, chunks, restart } = await startRun(fixture, [call]);
    const { toolCallId } = call;
    if (method === "stream")
      expect(chunks.filter(({ type }) => type === "tool-call-approval")).toMatchObject([
        { payload: { toolCallId } },
      ]);
    expect((await restart().listSuspendedRuns()).runs).toMatchObject([
      { runId, toolCalls: [{ toolCallId, requiresApproval: true }] },
    ]);
    expect((await approve(restart(), { runId })).text).toBe("Done.");
    expect(fixture.executed).toEqual([{ amount: 400 }]);
  });

  it("records a decline with its reason, and tells the model", async () => {
    const fixture = createFixture(APPROVAL_RULES);
    const call = createCall("refund", { amount: 4 });
    const { runId, restart, model } = await startRun(fixture, [call]);
    const [{ id }] = await fixture.admin.approvals();
    await decline(restart(), { runId, reason: "Already refunded." });
    expect(await fixture.admin.approval(id)).toMatchObject({ status: "rejected" });
    expect(JSON.stringify(await fixture.admin.events())).toContain("Already refunded.");
    expect(listResultTexts(model, call)).toEqual([expect.stringContaining("rejected")]);
  });

  it.each([1, 10])(
    "applies a decision to its own call only, at concurrency %i",
    async (toolCallConcurrency) => {
      const fixture = createFixture(APPROVAL_RULES);
      const [first, second] = [1, 2].map((amount) => createCall("refund", { amount }));
      const { runId, restart } = await startRun(fixture, [first, second], { toolCallConcurrency });
      await approve(restart(), { runId, toolCallId: first.toolCallId, toolCallConcurrency });
      expect(fixture.executed).toEqual([{ amount: 1 }]);
      expect(await fixture.admin.approvals()).toMatchObject([{ args: { amount: 2 } }]);
      await approve(restart(), { runId, toolCallId: second.toolCallId, toolCallConcurrency });
      expect(fixture.executed).toEqual([{ amount: 1 }, { amount: 2 }]);
    },
  );

  it.each([{ approved: true }, "yes", false])(
    "blocks a call whose model wrote resumeData %j",
    async (resumeData) => {
      const fixture = createFixture({ refund: {} });
      const call = createCall("refund", { amount: 4, resumeData });
      const { model } = await startRun(fixture, [call]);
      expect(fixture.executed).toEqual([]);
      expect(listResultTexts(model, call)).toEqual([expect.stringContaining("without resumeData")]);
    },
  );

  it("ignores an approval that the model writes into a repeat of a pending call", async () => {
    const fixture = createFixture(APPROVAL_RULES);
    const call = createCall("refund", { amount: 4 });
    await startRun(fixture, [
      call,
      createCall("refund", { amount: 4, resumeData: { approved: true } }, call.toolCallId),
    ]);
    expect(fixture.executed).toEqual([]);
    expect(await fixture.admin.approvals({ status: "approved" })).toEqual([]);
  });

  it("does not request the tool's own approval for a call that the policy blocks", async () => {
    const fixture = createFixture({ refund: { max_amount: 10 } }, { requireApproval: true });
    const { text } = await startRun(fixture, [createCall("refund", { amount: 50 })]);
    expect(text).toBe("Done.");
    expect(await fixture.admin.events()).toMatchObject([{ rule: "max_amount" }]);
  });

  it.each(["block", "warn", "off"])("keeps the tool's own requireApproval in %s mode", async (mode) => {
    const fixture = createFixture(
      { refund: {} },
      { requireApproval: ({ amount }) => amount === 50 },
      { mode },
    );
    await startRun(fixture, [createCall("refund", { amount: 5 })]);
    const declined = await startRun(fixture, [createCall("refund", { amount: "50" })]);
    await decline(declined.restart(), { runId: declined.runId });
    const approved = await startRun(fixture, [createCall("refund", { amount: "50" })]);
    expect(fixture.executed).toEqual([{ amount: 5 }]);
    await approve(approved.restart(), { runId: approved.runId });
    expect(fixture.executed).toEqual([{ amount: 5 }, { amount: 50 }]);
  });

  it("keeps a run's requireToolApproval", async () => {
    const fixture = createFixture({ refund: {} });
    const { runId, restart } = await startRun(fixture, [createCall("refund", { amount: 5 })], {
      requireToolApproval: true,
    });
    expect(fixture.executed).toEqual([]);
    await approve(restart(), { runId });
    expect(fixture.executed).toEqual([{ amount: 5 }]);
  });

  it("evaluates an approved call again when it resumes", async () => {
    const fixture = createFixture(APPROVAL_RULES);
    const { runId, restart } = await startRun(fixture, [createCall("refund", { amount: 4 })]);
    await fixture.admin.kill({ tool: "refund", by: "ops" });
    await approve(restart(), { runId });
    expect(fixture.executed).toEqual([]);
    expect((await fixture.admin.events()).at(-1)).toMatchObject({ verdict: "block" });
  });

  it("resumes a handler's own suspension after an approval, and charges the call once", async () => {
    const fixture = createFixture(
      { refund: { needs_approval: true, limits: [{ name: "refunds", max: 1 }] } },
      {
        resumeSchema: z.object({ account: z.string() }),
        async execute({ amount }, { agent }) {
          if (agent.resumeData) return `Paid ${amount} to ${agent.resumeData.account}.`;
          await agent.suspend();
          return "Waiting.";
        },
      },
    );
    const call = createCall("refund", { amount: "4" });
    const { runId, restart, model } = await startRun(fixture, [call]);
    expect((await approve(restart(), { runId })).finishReason).toBe("suspended");
    await restart().resumeGenerate({ account: "A-1" }, { runId });
    expect(listResultTexts(model, call)).toEqual(["Paid 4 to A-1."]);
  });
});
