import { AIMessage, HumanMessage } from "@langchain/core/messages";
import { tool } from "@langchain/core/tools";
import {
  Command,
  entrypoint,
  interrupt,
  MemorySaver,
  MessagesAnnotation,
  START,
  StateGraph,
  task,
} from "@langchain/langgraph";
import { describe, expect, it } from "vitest";
import * as z from "zod";
import { governTools } from "../src/index.ts";
import {
  AGENTS,
  APPROVAL_ABOVE_100,
  APPROVE,
  createCall,
  createConversation,
  createShop,
  createTestGuard,
  getInterrupts,
  getResultTexts,
  getToolMessages,
  issueRefund,
  REJECT,
  ScriptedModel,
  sendEmail,
  THREAD,
} from "./helpers.ts";

describe.each(Object.entries(AGENTS))("approvals through %s", (_, build) => {
  function createFixture(steps, { rules = APPROVAL_ABOVE_100, more = [], ...parts } = {}) {
    const { executed, tools } = createShop();
    const governed = createTestGuard(rules);
    return {
      executed,
      ...governed,
      ...createConversation(build, steps, { tools: [...tools, ...more], guard: governed.guard, ...parts }),
    };
  }

  it("pauses with the stored approval, and runs the call once it is approved", async () => {
    const { sendMessage, resume, executed, admin } = createFixture([[issueRefund(300, "r")]]);
    const [pause] = getInterrupts(await sendMessage());
    const [approval] = await admin.approvals();
    expect(pause.value).toMatchObject({
      type: "tool_approval",
      tool_call_id: "r",
      name: "issue_refund",
      args: { amount: 300 },
      approval,
    });
    expect(executed).toEqual([]);

    expect(getResultTexts(await resume({ [pause.id]: APPROVE }))).toEqual(["refund 300 done"]);
    expect(await admin.approval(approval.id)).toMatchObject({ status: "used", answers: [{ by: "dana" }] });
  });

  it.each([
    [0, 1],
    [1, 0],
  ])("runs and charges each sibling once, resumed in the order %i, %i", async (...order) => {
    const limits = [{ name: "calls", max: 3 }];
    const rules = { send_email: { limits }, issue_refund: { needs_approval: true, limits } };
    const { sendMessage, resume, executed, admin } = createFixture(
      [[issueRefund(200), sendEmail(), issueRefund(300)]],
      { rules },
    );
    const pauses = getInterrupts(await sendMessage());
    expect(pauses).toHaveLength(2);
    expect(getInterrupts(await resume({ [pauses[order[0]].id]: APPROVE })).map(({ id }) => id)).toEqual([
      pauses[order[1]].id,
    ]);
    const state = await resume({ [pauses[order[1]].id]: APPROVE });
    expect(getResultTexts(state)).toEqual(["refund 200 done", "email done", "refund 300 done"]);
    expect(executed.sort()).toEqual(["email", "refund 200", "refund 300"]);
    expect(await admin.budgets()).toMatchObject([{ used: "3" }]);
  });

  it("waits for a slow sibling before it pauses", async () => {
    const slow = tool(() => new Promise((done) => setTimeout(done, 50, "slow done")), {
      name: "slow",
      schema: z.object({}),
    });
    const rules = { ...APPROVAL_ABOVE_100, slow: {} };
    const { sendMessage, resume } = createFixture([[issueRefund(300), createCall("slow")]], {
      rules,
      more: [slow],
    });
    const [pause] = getInterrupts(await sendMessage());
    expect(getResultTexts(await resume({ [pause.id]: APPROVE }))).toEqual(["refund 300 done", "slow done"]);
  });

  it("continues on a resume without a value after approval in the queue", async () => {
    const { sendMessage, resume, executed, admin } = createFixture([[issueRefund(300)]]);
    const [pause] = getInterrupts(await sendMessage());
    expect(getInterrupts(await resume()).map(({ id }) => id)).toEqual([pause.id]);
    await admin.approve(pause.value.approval.id, { by: "dana" });
    await resume();
    expect(executed).toEqual(["refund 300"]);
  });

  it("applies a rejection even if the policy now allows the call", async () => {
    const checkpointer = new MemorySaver();
    const { sendMessage, executed, store } = createFixture([[issueRefund(300)]], { checkpointer });
    const [pause] = getInterrupts(await sendMessage());
    const { guard } = createTestGuard({ issue_refund: {}, send_email: {} }, { store });
    const later = createConversation(build, [], { ...createShop(executed), guard, checkpointer });
    const state = await later.resume({ [pause.id]: { ...REJECT, message: "Too much." } });
    expect(getResultTexts(state)).toEqual([expect.stringMatching(/did not run.*rejected/)]);
    expect(executed).toEqual([]);
  });

  it("voids an approval whose arguments parse differently on resume", async () => {
    const executed = [];
    let next = 0;
    const pay = tool(({ to }) => executed.push(to), {
      name: "pay",
      schema: z.object({ to: z.number().default(() => ++next) }),
    });
    const { sendMessage, resume, admin } = createFixture([[createCall("pay")]], {
      rules: { pay: { needs_approval: true } },
      more: [pay],
    });
    const [pause] = getInterrupts(await sendMessage());
    expect(getResultTexts(await resume({ [pause.id]: APPROVE }))).toEqual([
      expect.stringContaining("other arguments"),
    ]);
    expect(executed).toEqual([]);
    expect(await admin.approvals({ status: "all" })).toMatchObject([{ status: "voided" }]);
  });

  it("applies an unkeyed resume value to the only pending call, and not to the next", async () => {
    const { sendMessage, resume, executed } = createFixture([[issueRefund(200)], [issueRefund(300)]]);
    await sendMessage();
    expect(getInterrupts(await resume({ type: "approve" }))).toMatchObject([
      { value: { args: { amount: 300 } } },
    ]);
    await resume();
    expect(executed).toEqual(["refund 200"]);
  });

  it("never applies an unkeyed resume value that arrives while two calls are pending", async () => {
    const { sendMessage, resume, executed } = createFixture([[issueRefund(200), issueRefund(300)]]);
    await sendMessage();
    const pauses = getInterrupts(await resume(APPROVE));
    expect(pauses).toHaveLength(2);
    await resume({ [pauses[0].id]: REJECT });
    expect(getInterrupts(await resume())).toHaveLength(1);
    expect(executed).toEqual([]);
  });

  it("accepts only a keyed resume value for an interrupt with needs_id", async () => {
    const { sendMessage, resume, executed } = createFixture([[issueRefund(300)]]);
    expect(getInterrupts(await sendMessage())[0].value).not.toHaveProperty("needs_id");
    const [pause] = getInterrupts(await resume({ type: "perhaps" }));
    expect(pause.value.needs_id).toBe(true);
    expect([getInterrupts(await resume(APPROVE)).length, executed]).toEqual([1, []]);
    expect(getResultTexts(await resume({ [pause.id]: APPROVE }))).toEqual(["refund 300 done"]);
  });

  it("blocks the call on a respond decision, and passes its message to the model", async () => {
    const { sendMessage, resume, executed } = createFixture([[issueRefund(300)]]);
    const [pause] = getInterrupts(await sendMessage());
    const state = await resume({ [pause.id]: { type: "respond", message: "Offer a voucher." } });
    expect([getResultTexts(state), executed]).toEqual([
      [expect.stringMatching(/did not run.*Offer a voucher/)],
      [],
    ]);
  });

  it("ignores a stale interrupt id", async () => {
    const { sendMessage, resume, executed } = createFixture([[issueRefund(200), issueRefund(300)]]);
    const [first] = getInterrupts(await sendMessage());
    await resume({ [first.id]: APPROVE });
    expect(getInterrupts(await resume({ [first.id]: APPROVE }))).toHaveLength(1);
    expect(executed).toEqual(["refund 200"]);
  });

  it.each([
    true,
    "yes",
    { type: "aprove" },
    { approved: "true" },
    { type: "approve", args: { amount: 1 } },
    [],
  ])("pauses again after the resume value %j", async (resumeValue) => {
    const { sendMessage, resume, executed } = createFixture([[issueRefund(300)]]);
    const [pause] = getInterrupts(await sendMessage());
    expect(getInterrupts(await resume({ [pause.id]: resumeValue }))[0].value.description).toContain(
      "not understood",
    );
    expect(executed).toEqual([]);
    await resume({ [pause.id]: { approved: true, by: "dana" } });
    expect(executed).toEqual(["refund 300"]);
  });

  it("pauses until enough distinct reviewers have approved", async () => {
    const rules = { issue_refund: { needs_approval: true, approvers: { count: 2 } } };
    const { sendMessage, resume, executed } = createFixture([[issueRefund(300)]], { rules });
    const [first] = getInterrupts(await sendMessage());
    const [second] = getInterrupts(await resume({ [first.id]: APPROVE }));
    expect(getInterrupts(await resume({ [second.id]: APPROVE }))).toHaveLength(1);
    expect(executed).toEqual([]);
    await resume({ [second.id]: { ...APPROVE, by: "eli" } });
    expect(executed).toEqual(["refund 300"]);
  });

  it("keeps the call pending after an approval without `by` when the policy has approvers", async () => {
    const rules = { issue_refund: { needs_approval: true, approvers: { that: "approver.id != user" } } };
    const { sendMessage, resume, executed } = createFixture([[issueRefund(300)]], { rules });
    const [pause] = getInterrupts(await sendMessage());
    const [repeated] = getInterrupts(await resume({ [pause.id]: { type: "approve" } }));
    expect(repeated.value).toMatchObject({ approval: { status: "pending", answers: [] } });
    expect(repeated.value.description).not.toBe(pause.value.description);
    expect(executed).toEqual([]);
    await resume({ [repeated.id]: APPROVE });
    expect(executed).toEqual(["refund 300"]);
  });

  it.each([
    [150, ["refund 150"], /refund 150 done.*edited/s],
    [9000, [], /did not run.*cap/],
  ])("evaluates an edit to %i", async (amount, runs, expectedText) => {
    const { sendMessage, resume, executed } = createFixture([[issueRefund(300)]]);
    const [pause] = getInterrupts(await sendMessage());
    const edit = { type: "edit", by: "dana", edited_action: { name: "issue_refund", args: { amount } } };
    expect(getResultTexts(await resume({ [pause.id]: edit }))[0]).toMatch(expectedText);
    expect(executed).toEqual(runs);
  });

  it.each([
    ["the same", "x"],
    ["no", null],
  ])("requests separate approvals for two calls with %s id", async (_, id) => {
    const duplicates = [issueRefund(300), issueRefund(300)].map((made) => ({ ...made, id: id ?? undefined }));
    const { sendMessage, resume, executed } = createFixture([duplicates]);
    const pauses = getInterrupts(await sendMessage());
    expect(getInterrupts(await resume({ [pauses[1].id]: APPROVE })).map(({ id }) => id)).toEqual([
      pauses[0].id,
    ]);
    await resume({ [pauses[0].id]: REJECT });
    expect(executed).toEqual(["refund 300"]);
  });

  it("blocks a call that requires approval when there is no checkpointer", async () => {
    const { sendMessage, executed } = createFixture([[issueRefund(300)]], { checkpointer: undefined });
    expect(getResultTexts(await sendMessage())).toEqual([expect.stringContaining("no way to ask")]);
    expect(executed).toEqual([]);
  });

  it("runs and repeats nothing on a resume without the user", async () => {
    const { sendMessage, resume, executed } = createFixture([[sendEmail(), issueRefund(300)]]);
    const [pause] = getInterrupts(await sendMessage());
    const state = await resume({ [pause.id]: APPROVE }, { configurable: THREAD.configurable });
    expect(getResultTexts(state)[1]).toContain("did not run");
    expect(executed).toEqual(["email"]);
  });

  it("pauses a call that needsApproval selects", async () => {
    const options = { needsApproval: { issue_refund: ({ amount }) => amount > 10 } };
    const { sendMessage, executed } = createFixture([[issueRefund(5), issueRefund(50)]], { options });
    expect(getInterrupts(await sendMessage())).toMatchObject([{ value: { args: { amount: 50 } } }]);
    expect(executed).toEqual(["refund 5"]);
  });

  it("passes tools' own interrupts through, each with its own resume value and one charge", async () => {
    const confirm = tool(({ what }) => `${what}: ${interrupt(what)}`, {
      name: "confirm",
      schema: z.object({ what: z.string() }),
    });
    const rules = { ...APPROVAL_ABOVE_100, confirm: { limits: [{ name: "confirms", max: 2 }] } };
    const steps = [
      [createCall("confirm", { what: "a" }), createCall("confirm", { what: "b" }), issueRefund(300)],
    ];
    const { sendMessage, resume } = createFixture(steps, { rules, more: [confirm] });
    const pauses = getInterrupts(await sendMessage());
    const findIdByValue = (value) =>
      pauses.find((pause) => pause.value === value || pause.value.type === value).id;
    await resume({ [findIdByValue("a")]: "yes" });
    await resume({ [findIdByValue("tool_approval")]: APPROVE });
    expect(getResultTexts(await resume({ [findIdByValue("b")]: "no" }))).toEqual([
      "a: yes",
      "b: no",
      "refund 300 done",
    ]);
  });

  it("passes an unkeyed resume value to a tool's own interrupt", async () => {
    const confirm = tool(() => `${interrupt("first")} ${interrupt("second")}`, {
      name: "confirm",
      schema: z.object({}),
    });
    const rules = { ...APPROVAL_ABOVE_100, confirm: {} };
    const { sendMessage, resume, executed } = createFixture([[sendEmail(), createCall("confirm")]], {
      rules,
      more: [confirm],
    });
    await sendMessage();
    await resume("one");
    expect(getResultTexts(await resume("two"))).toEqual(["email done", "one two"]);
    expect(executed).toEqual(["email"]);
  });

  it("pauses and resumes inside a subgraph", async () => {
    const { agent, executed } = createFixture([[sendEmail(), issueRefund(300)]], { checkpointer: undefined });
    const parent = new StateGraph(MessagesAnnotation).addNode("inner", agent).addEdge(START, "inner");
    const { sendMessage, resume } = createConversation(
      ({ checkpointer }) => parent.compile({ checkpointer }),
      [],
      {},
    );
    const [pause] = getInterrupts(await sendMessage());
    expect(getResultTexts(await resume({ [pause.id]: APPROVE }))).toEqual(["email done", "refund 300 done"]);
    expect(executed).toEqual(["email", "refund 300"]);
  });

  it("resumes the correct one of two sub-agents, in their parent's turn", async () => {
    const { guard, admin } = createTestGuard({ ...APPROVAL_ABOVE_100, delegate: {} });
    const { executed, tools } = createShop();
    const subagents = [40, 300].map((amount) =>
      build({ model: new ScriptedModel([[issueRefund(amount)]]), tools, guard }),
    );
    const delegate = tool(
      async ({ to }) =>
        getResultTexts(
          await subagents[to].invoke({ messages: [new HumanMessage("Written by a model.")] }),
        ).join(),
      { name: "delegate", schema: z.object({ to: z.number() }) },
    );
    const steps = [[createCall("delegate", { to: 0 }), createCall("delegate", { to: 1 })]];
    const { sendMessage, resume } = createConversation(build, steps, { tools: [delegate], guard });
    const [pause] = getInterrupts(await sendMessage("Refund both."));
    expect(getResultTexts(await resume({ [pause.id]: APPROVE }))).toEqual([
      "refund 40 done",
      "refund 300 done",
    ]);
    expect(executed).toEqual(["refund 40", "refund 300"]);
    const callers = (await admin.events({ type: "before" })).map(({ user, input, turn }) =>
      [user, input, turn].join(),
    );
    expect([...new Set(callers)]).toEqual([expect.stringContaining("ana,Refund both.,")]);
  });

  it("does not repeat a call when its checkpoint is replayed", async () => {
    const { agent, sendMessage, executed } = createFixture([[issueRefund(40)]]);
    await sendMessage();
    let before = {};
    for await (const snapshot of agent.getStateHistory(THREAD))
      if (snapshot.next.includes("tools")) before = snapshot;
    expect(getResultTexts(await agent.invoke(null, { ...THREAD, ...before.config }))).toEqual([
      "refund 40 done",
    ]);
    expect(executed).toEqual(["refund 40"]);
  });
});

it.each(["governToolNode", "governToolNode with Send", "governMiddleware"])(
  "%s requests approval again for a later call that reuses an approved call's id",
  async (name) => {
    const { executed, tools } = createShop();
    const steps = [[issueRefund(300, "x")], [issueRefund(300, "x")], new AIMessage("Done.")];
    const { sendMessage, resume } = createConversation(AGENTS[name], steps, {
      tools,
      ...createTestGuard(APPROVAL_ABOVE_100),
    });
    const [first] = getInterrupts(await sendMessage());
    const [second] = getInterrupts(await resume({ [first.id]: APPROVE }));
    expect(executed).toEqual(["refund 300"]);
    expect(getToolMessages(await resume({ [second.id]: APPROVE }))).toHaveLength(2);
    expect(executed).toEqual(["refund 300", "refund 300"]);
  },
);

it("pauses a call in a task of the functional API", async () => {
  const { executed, tools } = createShop();
  const [refundTool] = governTools(tools, createTestGuard(APPROVAL_ABOVE_100).guard);
  const callTool = task("callTool", (toolCall) => refundTool.invoke(toolCall));
  const flow = entrypoint(
    { name: "flow", checkpointer: new MemorySaver() },
    async (toolCall) => (await callTool(toolCall)).text,
  );
  const [pause] = getInterrupts(await flow.invoke(issueRefund(300), THREAD));
  expect(await flow.invoke(new Command({ resume: { [pause.id]: APPROVE } }), THREAD)).toBe("refund 300 done");
  expect(executed).toEqual(["refund 300"]);
});
