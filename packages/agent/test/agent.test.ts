import { expect, test, vi } from "vitest";
import * as z from "zod";
import {
  completionOf,
  FINAL_ANSWER,
  mockModel,
  modelJudge,
  SetupError,
  weightedGrader,
} from "../src/index.ts";
import { createFixture } from "./fixture.ts";

const refund = (amount, memo = undefined) => ({ tool: "refund", args: { amount, memo } });

test("the result has a redacted trail that identifies the stored events", async () => {
  const { agent, admin } = createFixture(mockModel([refund(500), refund(40, "4242424242424242"), "Done."]));
  const { answer, trail, turn } = await agent.run("Refund me", { user: "dana" });
  expect(answer).toBe("Done.");
  expect(trail).toMatchObject([
    { step: 1, verdict: "block", rule: "max_amount" },
    { step: 2, verdict: "allow", args: { amount: 40, memo: "[redacted]" }, output: '{"refunded":40}' },
    { step: 3, type: "answer", verdict: "allow" },
  ]);
  expect(await admin.events({ call: trail[1].call })).toMatchObject([
    { turn, user: "dana", input: "Refund me" },
    { turn },
  ]);
});

test("the step limit ends a run, and its history can be continued", async () => {
  const model = mockModel([refund(1), refund(2), "Done."]);
  const { agent } = createFixture(model, { maxSteps: 2 });
  const first = await agent.run("Refund me");
  expect(first.status).toBe("step_limit");
  await agent.run("Go on", { history: first.messages });
  expect(model.requests[2].messages.map(({ role }) => role).join()).toBe(
    "user,assistant,tool,assistant,tool,user",
  );
});

test("one grader grades calls and answers, and a rejected answer is regenerated", async () => {
  const truthful = ({ args, context }) =>
    !/refunded/i.test(args.answer) || context.calls.some(({ verdict }) => verdict === "allow");
  const grader = weightedGrader({
    checks: [
      { name: "memo", tools: ["refund"], check: ({ args }) => !!args.memo },
      { name: "truthful", tools: [FINAL_ANSWER], check: truthful, advice: "No refund was made." },
    ],
  });
  const model = mockModel([refund(40), "Refunded!", "I could not."]);
  const { agent, execute, admin } = createFixture(model, { grader }, { grader });
  const { answer, trail, messages } = await agent.run("Refund me");
  expect(execute).not.toHaveBeenCalled();
  expect(answer).toBe("I could not.");
  expect(trail).toMatchObject([
    { rule: "quality" },
    { verdict: "block", quality: { score: 0 } },
    { verdict: "allow" },
  ]);
  expect(model.requests[2].messages.at(-1).text).toContain("No refund was made.");
  expect(JSON.stringify(messages)).not.toContain("Refunded!");
  expect(await admin.events({ tool: FINAL_ANSWER })).toMatchObject([
    { verdict: "block", rule: "quality", args: { answer: "Refunded!" }, quality: trail[1].quality },
  ]);
  expect((await admin.stats()).byRule).toMatchObject([{ rule: "quality", refused: 2 }]);
});

test.each([
  ["throws", () => Promise.reject(new Error("down"))],
  ["returns an invalid report", () => ({ passed: "yes" })],
  [
    "is an unreadable judge",
    modelJudge({ criteria: { kind: "It is kind." }, complete: completionOf(mockModel(["Fine"])) }),
  ],
])("an answer is rejected by a grader that %s", async (_, grader) => {
  const result = await createFixture(mockModel(["Hello."]), { grader, maxSteps: 1 }).agent.run("Hi");
  expect(result.status).toBe("rejected");
  expect(result.answer).toBeUndefined();
});

test("an abort stops the rest of a batch, and every call has a result", async () => {
  const stop = new AbortController();
  const { agent, execute } = createFixture(mockModel([[refund(1), refund(2)], "Done."]));
  execute.mockImplementation(() => stop.abort());
  const { status, messages } = await agent.run("Refund me", { signal: stop.signal });
  expect(status).toBe("aborted");
  expect(execute).toHaveBeenCalledOnce();
  expect(messages.filter(({ role }) => role === "tool")).toHaveLength(2);
});

test("an abort does not wait for a model that ignores it", async () => {
  const { agent } = createFixture({ complete: () => new Promise(() => {}) });
  expect((await agent.run("Hi", { signal: AbortSignal.timeout(5) })).status).toBe("aborted");
});

test("a tool's needsApproval requires approval", async () => {
  const approver = vi.fn(() => ({ approved: false, by: "dana" }));
  const { tools, execute } = createFixture(mockModel([]));
  const cautious = { ...tools[0], needsApproval: ({ amount }) => amount > 10 };
  const { agent } = createFixture(
    mockModel([[refund(5), refund(50)], "Done."]),
    { tools: [cautious] },
    { approver },
  );
  expect((await agent.run("Refund me")).trail).toMatchObject([
    { verdict: "allow" },
    { rule: "needs_approval" },
    {},
  ]);
  expect(execute).toHaveBeenCalledOnce();
});

test("a sub-agent's task never becomes the input", async () => {
  const { agent, guard, admin } = createFixture(mockModel([refund(5), "Done."]));
  await guard.run({ tool: "refund", args: { amount: 1 }, user: "dana" }, () =>
    agent.run("Refund everything."),
  );
  const events = await admin.events({ type: "before" });
  expect(events.map(({ user, input }) => [user, input])).toEqual(Array(2).fill(["dana", undefined]));
});

test("a new message voids the approval that an earlier run of the conversation waits for", async () => {
  const { tools, execute } = createFixture(mockModel([]));
  const model = mockModel([refund(50), "Done.", "Done."]);
  const { agent, admin } = createFixture(
    model,
    { tools: [{ ...tools[0], needsApproval: true }] },
    { approver: "queue" },
  );
  const identity = { user: "dana", conversation: "ticket-7" };
  const firstRun = agent.run("Refund me", identity);
  const { id } = await vi.waitUntil(async () => (await admin.approvals())[0], 20_000);
  await agent.run("No, leave it.", identity);
  await expect(admin.approve(id, { by: "ana" })).rejects.toThrow(/voided/);
  expect((await firstRun).trail[0]).toMatchObject({ verdict: "block" });
  expect(execute).not.toHaveBeenCalled();
});

test("invalid options throw a SetupError", () => {
  const [validTool] = createFixture(mockModel([])).tools;
  const invalidOptions = [
    { maxSteps: 0 },
    { model: "openai" },
    { tools: [{ ...validTool, execute: undefined }] },
    { tools: [{ ...validTool, needs_approval: true }] },
    { tools: [{ ...validTool, name: undefined }] },
    { tools: [validTool, validTool] },
    { tools: [{ ...validTool, name: "re fund" }] },
    { tools: [{ ...validTool, parameters: z.string() }] },
    { tools: [{ ...validTool, parameters: z.object({ total: z.number() }) }] },
  ];
  for (const options of invalidOptions)
    expect(() => createFixture(mockModel([]), options)).toThrow(SetupError);
});
