import { Agent, MemorySession, RunContext, RunState, run, toolNamespace } from "@openai/agents";
import { assistantMessage, functionCall } from "@openai/agents/testing";
import { describe, expect, it, vi } from "vitest";
import * as z from "zod";
import { answer, governAgent, governTools, withdraw } from "../src/index.ts";
import {
  ANA,
  approveAll,
  createAgent,
  createCall,
  createFinalResponse,
  createGuardFixture,
  createModel,
  createRefundCall,
  createShopFixture,
  createShopTools,
  createTool,
  listToolResults,
  resumeRun,
} from "./helpers.ts";

const APPROVAL_RULES = { max_amount: 1000, needs_approval: "amount > 100" };
const createBudgetRules = (max) => ({ ...APPROVAL_RULES, limits: [{ name: "total", sum: "amount", max }] });

async function pauseRun(rules = APPROVAL_RULES, options = {}) {
  const first = createShopFixture(rules, { responses: [[createRefundCall(200)]], ...options });
  const result = await run(first.agent, "Refund me.", { context: ANA });
  expect(result.interruptions).not.toEqual([]);
  const restart = (now = rules) =>
    createShopFixture(now, { store: first.store, executed: first.executed, tool: options.tool }).agent;
  return { ...first, result, saved: String(result.state), restart };
}

describe("interruptions", () => {
  it("stores one approval, and runs the call once it is approved", async () => {
    const { admin, agent, result, executed, listVerdicts } = await pauseRun();
    expect(await admin.approvals()).toMatchObject([{ ...ANA, input: "Refund me.", args: { amount: 200 } }]);
    expect((await run(agent, result.state)).interruptions).toHaveLength(1);
    expect([(await admin.approvals()).length, executed]).toEqual([1, []]);
    approveAll(result.state);
    expect((await run(agent, result.state)).finalOutput).toBe("Done.");
    expect([executed, await listVerdicts()]).toEqual([[200], ["allow"]]);
  });

  it("requests no approval for a call that is blocked", async () => {
    const { agent, admin, listVerdicts } = createShopFixture(APPROVAL_RULES, {
      responses: [[createRefundCall(5000)]],
      tool: { needsApproval: true },
    });
    const { interruptions } = await run(agent, "Go.", {
      toolExecution: { preApprovalInputGuardrails: true },
    });
    expect([interruptions, await admin.approvals(), await listVerdicts()]).toEqual([[], [], ["max_amount"]]);
  });

  it.each([true, async (_context, { amount }) => amount > 100])(
    "stores the tool's own needsApproval (%s)",
    async (needsApproval) => {
      const { admin, restart, saved, executed } = await pauseRun({}, { tool: { needsApproval } });
      expect(await admin.approvals()).toHaveLength(1);
      await resumeRun(restart(), saved);
      expect(executed).toEqual([200]);
    },
  );

  it.each(["warn", "off"])("keeps the tool's own pause in %s mode", async (mode) => {
    const { agent, saved, executed, listEvents } = await pauseRun(
      {},
      { mode, tool: { needsApproval: true } },
    );
    expect(executed).toEqual([]);
    await resumeRun(agent, saved);
    expect(executed).toEqual([200]);
    expect((await listEvents("before")).filter(({ warned }) => warned)).toEqual([]);
  });

  it("sends the tool's own needsApproval to an approver", async () => {
    const approver = vi.fn(() => ({ approved: false, by: "dana" }));
    const { agent, executed } = createShopFixture(
      {},
      { approver, responses: [[createRefundCall(5)]], tool: { needsApproval: true } },
    );
    expect((await run(agent, "Go.")).finalOutput).toBe("Done.");
    expect([approver.mock.calls.length, executed]).toEqual([1, []]);
  });

  it("accepts an approval from the queue", async () => {
    const { admin, restart, saved, executed } = await pauseRun();
    await admin.approve((await admin.approvals())[0].id, { by: "dana" });
    await resumeRun(restart(), saved, () => {});
    expect(executed).toEqual([200]);
  });

  it("replays a saved state without running or charging it again", async () => {
    const { restart, saved, executed, admin } = await pauseRun(createBudgetRules(300));
    await resumeRun(restart(), saved);
    expect(listToolResults((await resumeRun(restart(), saved)).history)[0]).toContain("Paid 200.");
    expect([executed, (await admin.events({ type: "replay" })).length]).toEqual([[200], 1]);
  });

  it("checks each call after alwaysApprove", async () => {
    const responses = [
      [createRefundCall(200)],
      [createRefundCall(5000, "b"), createRefundCall(300, "c"), createRefundCall(5, "d")],
    ];
    const { agent, saved, executed, listVerdicts } = await pauseRun(APPROVAL_RULES, { responses });
    await resumeRun(agent, saved, (state, [item]) => state.approve(item, { alwaysApprove: true }));
    expect([executed, await listVerdicts()]).toEqual([
      [200, 5],
      ["allow", "max_amount", "needs_approval", "allow"],
    ]);
  });

  it("records a rejection, which a later approval does not override", async () => {
    const { restart, saved, executed, listEvents, listVerdicts } = await pauseRun();
    await resumeRun(restart(), saved, (state, [item]) => state.reject(item, { message: "Not today." }));
    expect((await listEvents("approval")).at(-1)).toMatchObject({ action: "rejected", note: "Not today." });
    await resumeRun(restart(), saved);
    expect([executed, await listVerdicts()]).toEqual([[], ["needs_approval"]]);
  });

  it("keeps the turn, its facts and its user when resumed in another turn", async () => {
    const rules = {
      send_email: { remember: { as: "sent", key: '"one"' } },
      issue_refund: { ...APPROVAL_RULES, require: [{ that: '"one" in facts.sent && user == "ana"' }] },
    };
    const { guard, listEvents } = createGuardFixture(rules);
    const executed = [];
    const agent = createAgent(
      governTools(createShopTools(executed), guard),
      [createCall("send_email", {})],
      [createRefundCall(200, "b")],
    );
    const first = await guard.turn({ user: "ana" }, () => run(agent, "Go.", { stream: true }));
    await first.completed;
    const state = await RunState.fromStringWithContext(agent, String(first.state), new RunContext({}), {
      contextStrategy: "replace",
    });
    approveAll(state);
    await guard.turn({ user: "dana" }, () => run(agent, state));
    expect(executed).toEqual(["email", 200]);
    expect(new Set((await listEvents("before")).map(({ turn }) => turn)).size).toBe(1);
  });

  it("runs a random default with the value that was approved", async () => {
    const parameters = z.object({ amount: z.number().default(() => 200 + Math.random()) });
    const { admin, restart, saved, executed } = await pauseRun(APPROVAL_RULES, {
      tool: { parameters },
      responses: [[createCall("issue_refund", {})]],
    });
    const [{ args }] = await admin.approvals();
    await resumeRun(restart(), saved);
    expect(executed).toEqual([args.amount]);
  });

  it("distinguishes namespaces", async () => {
    const { guard } = createGuardFixture({ "billing.issue_refund": APPROVAL_RULES, "*": {} });
    const executed = [];
    const tools = toolNamespace({
      name: "billing",
      description: "Money.",
      tools: governTools(createShopTools(executed), guard),
    });
    const agent = createAgent(tools, [
      functionCall("issue_refund", { amount: 200 }, { callId: "a", namespace: "billing" }),
    ]);
    const { state } = await run(agent, "Go.");
    expect(executed).toEqual([]);
    await resumeRun(agent, state);
    expect(executed).toEqual([200]);
  });

  it("does not apply one agent's approval to another agent's call with the same id", async () => {
    const { guard } = createGuardFixture({ issue_refund: APPROVAL_RULES, "transfer_to_*": {} });
    const executed = [];
    const next = new Agent({
      name: "Next",
      tools: createShopTools(executed),
      model: createModel([createRefundCall(200)]),
    });
    const agent = createAgent(
      createShopTools(executed),
      [createRefundCall(200)],
      [createCall("transfer_to_Next", {}, "b")],
    );
    agent.handoffs = [next];
    const { state } = await run(governAgent(agent, guard), "Go.");
    expect((await resumeRun(agent, state)).interruptions).toHaveLength(1);
    expect(executed).toEqual([200]);
  });

  it("voids the approval when a run that waits for its approver is cancelled", async () => {
    const controller = new AbortController();
    const approver = () => new Promise(() => controller.abort());
    const { agent, admin, executed } = createShopFixture(APPROVAL_RULES, {
      approver,
      responses: [[createRefundCall(200)]],
    });
    await expect(run(agent, "Go.", { signal: controller.signal })).rejects.toThrow();
    expect([executed, await admin.approvals()]).toEqual([[], []]);
  });
});

describe("answer", () => {
  const approvers = { count: 2, that: '"finance" in approver.roles && approver.id != user' };
  const createApproval = (by, overrides) => ({ approved: true, by, roles: ["finance"], ...overrides });
  const createAnswerer =
    (...answers) =>
    (state, [item]) => {
      for (const each of answers) answer(state, item, each);
    };

  it("records the reviewers and their edit across a restart", async () => {
    const { restart, result, executed, listEvents } = await pauseRun({ ...APPROVAL_RULES, approvers });
    createAnswerer(createApproval("dana", { args: { amount: 150 } }), createApproval("eli"))(
      result.state,
      result.interruptions,
    );
    const { history } = await resumeRun(restart(), result.state, () => {});
    expect(executed).toEqual([150]);
    expect(listToolResults(history)[0]).toMatch(/Paid 150\..*edited/s);
    expect(await listEvents("before")).toMatchObject([{ by: "dana, eli" }]);
  });

  it.each([
    ["nobody is named", approveAll],
    ["one person is missing", createAnswerer(createApproval("dana"))],
    ["the requester approves", createAnswerer(createApproval("ana"), createApproval("dana"))],
  ])("leaves the approval pending when %s", async (_, decide) => {
    const { admin, restart, saved, executed } = await pauseRun({ ...APPROVAL_RULES, approvers });
    expect(listToolResults((await resumeRun(restart(), saved, decide)).history)).toEqual([
      expect.stringContaining("has not run"),
    ]);
    expect([executed, await admin.approvals()]).toMatchObject([[], [{ status: "pending" }]]);
    await resumeRun(restart(), saved, createAnswerer(createApproval("eli"), createApproval("fay")));
    expect(executed).toEqual([200]);
  });

  it.each([
    [
      "one person rejects",
      createAnswerer({ approved: false, by: "eli" }, createApproval("dana"), createApproval("fay")),
    ],
    [
      "the edit is over the cap",
      createAnswerer(createApproval("dana", { args: { amount: 4000 } }), createApproval("eli")),
    ],
  ])("runs nothing when %s", async (_, decide) => {
    const { restart, saved, executed } = await pauseRun({ ...APPROVAL_RULES, approvers });
    expect(listToolResults((await resumeRun(restart(), saved, decide)).history)).toEqual([
      expect.stringContaining("did not run"),
    ]);
    expect(executed).toEqual([]);
  });
});

describe("changes during a pause", () => {
  it("approving the second of two and rejecting the first runs only the second", async () => {
    const { restart, saved, executed } = await pauseRun(APPROVAL_RULES, {
      responses: [[createRefundCall(200, "a"), createRefundCall(300, "b")]],
    });
    await resumeRun(restart(), saved, (state, [first, second]) => {
      state.approve(second);
      state.reject(first);
    });
    expect(executed).toEqual([300]);
  });

  it("an approval for 40 does not pay 4,000", async () => {
    const { restart, saved, executed } = await pauseRun(
      { needs_approval: true },
      { responses: [[createRefundCall(40)]] },
    );
    const forged = saved.replaceAll(/(amount\\*":)40\b/g, "$14000");
    expect(forged).toContain("4000");
    expect(listToolResults((await resumeRun(restart(), forged)).history)[0]).toContain("did not run");
    expect(executed).toEqual([]);
  });

  it("an approval that this store never issued runs nothing", async () => {
    const { saved } = await pauseRun();
    const { agent, executed, listVerdicts } = createShopFixture(APPROVAL_RULES);
    await resumeRun(agent, saved);
    expect([executed, await listVerdicts()]).toEqual([[], ["needs_approval"]]);
  });

  it("a lowered max_amount blocks the pending call", async () => {
    const { restart, saved, executed, listVerdicts } = await pauseRun();
    await resumeRun(restart({ ...APPROVAL_RULES, max_amount: 150 }), saved);
    expect([executed, await listVerdicts()]).toEqual([[], ["max_amount"]]);
  });

  it("a kill switch voids the pending call even after it is lifted", async () => {
    const { restart, saved, executed, admin } = await pauseRun();
    await admin.kill({ tool: "issue_refund", by: "ops" });
    await admin.resume({ tool: "issue_refund", by: "ops" });
    const { history } = await resumeRun(restart(), saved);
    expect([executed, listToolResults(history)]).toEqual([[], [expect.stringContaining("did not run")]]);
  });

  it("an exhausted budget blocks the pending call", async () => {
    const { restart, saved, executed, listVerdicts, store } = await pauseRun(createBudgetRules(250));
    await run(
      createShopFixture(createBudgetRules(250), { store, executed, responses: [[createRefundCall(100)]] })
        .agent,
      "Go.",
    );
    await resumeRun(restart(), saved);
    expect([executed, await listVerdicts()]).toEqual([[100], ["allow", "limits"]]);
  });

  it.each([
    [
      "in the paused run",
      async ({ restart, saved }) => {
        const { history } = await resumeRun(restart(), saved, (state) => state.addInput("Never mind."));
        expect(listToolResults(history)).toEqual([expect.stringContaining("wrote again")]);
      },
    ],
    [
      "in a new run",
      ({ restart, result }) =>
        run(restart(), [...result.history, { role: "user", content: "Never mind." }], { context: ANA }),
    ],
    [
      "to a process that knows only the saved state",
      async ({ restart, saved, guard }) => withdraw(await RunState.fromString(restart(), saved), guard),
    ],
  ])("the user writes again %s, and a late approval runs nothing", async (_, writeAgain) => {
    const pausedRun = await pauseRun();
    await writeAgain(pausedRun);
    expect(await pausedRun.admin.approvals()).toEqual([]);
    const { history } = await resumeRun(pausedRun.restart(), pausedRun.saved);
    expect(listToolResults(history)).toEqual([expect.stringContaining("did not run")]);
    expect([pausedRun.executed, await pausedRun.listVerdicts()]).toEqual([[], ["needs_approval"]]);
  });

  it.each([
    [[], [200]],
    [[{ role: "user", content: "Never mind." }], []],
  ])("another process adds %j to the session, and then %j runs", async (written, expected) => {
    const session = new MemorySession();
    const { agent, executed, admin } = createShopFixture(APPROVAL_RULES, {
      responses: [[createRefundCall(200)]],
    });
    const { state } = await run(agent, "Refund me.", { session });
    await session.addItems(written);
    approveAll(state);
    await run(agent, state, { session });
    expect([executed, await admin.approvals()]).toEqual([expected, []]);
  });

  it.each([
    ["Refund me.", []],
    ["Something else.", [200]],
  ])(
    "without a conversation id, after a run that continues from %j, the late approval runs %j",
    async (firstMessage, expected) => {
      const { agent, executed } = createShopFixture(APPROVAL_RULES, {
        responses: [[createRefundCall(200)], createFinalResponse()],
      });
      const { state } = await run(agent, "Refund me.");
      await run(
        agent,
        [firstMessage, "Never mind."].map((content) => ({ role: "user", content })),
      );
      await resumeRun(agent, state);
      expect(executed).toEqual(expected);
    },
  );

  it("a new message that a prefill follows voids the approval", async () => {
    const { restart, admin } = await pauseRun();
    await run(restart(), [{ role: "user", content: "No, leave it." }, assistantMessage("Understood,")], {
      context: ANA,
    });
    expect(await admin.approvals({ status: "all" })).toMatchObject([{ status: "voided" }]);
  });

  it("a run in another conversation, or of an ungoverned agent, voids no approval", async () => {
    const { restart, admin } = await pauseRun();
    await run(restart(), "Hello.", { context: { ...ANA, conversation: "c-2" } });
    await run(new Agent({ name: "Titles", model: createModel() }), "Name this.", { context: ANA });
    expect(await admin.approvals()).toHaveLength(1);
  });
});

describe("an agent as a tool", () => {
  function createTeam(store, executed, inner, outer) {
    const governed = createGuardFixture(
      {
        ask_billing: { remember: { as: "asked", key: '"last"' } },
        issue_refund: APPROVAL_RULES,
        send_email: {},
      },
      { store },
    );
    const billing = new Agent({
      name: "Billing",
      tools: createShopTools(executed),
      model: createModel(...inner),
    });
    const tools = governTools([billing.asTool({ toolName: "ask_billing" })], governed.guard);
    return { ...governed, agent: createAgent(tools, ...outer) };
  }
  const createRequest = (callId) => [createCall("ask_billing", { input: "Pay them." }, callId)];

  it("governs the inner tools in the outer turn, even if call ids repeat", async () => {
    const executed = [];
    const { agent, listEvents } = createTeam(
      undefined,
      executed,
      [[createRefundCall(5), createRefundCall(5000, "b")], createFinalResponse(), [createRefundCall(5)]],
      [createRequest(), createRequest("b")],
    );
    await run(agent, "Refund me.", { context: ANA });
    expect(executed).toEqual([5, 5]);
    const events = await listEvents("before");
    expect(events).toMatchObject(Array(5).fill({ ...ANA, input: "Refund me.", turn: events[0].turn }));
  });

  it("resumes an inner approval after a restart, and does not record the pause as a result", async () => {
    const executed = [];
    const first = createTeam(undefined, executed, [[createRefundCall(200)]], [createRequest()]);
    const { state } = await run(first.agent, "Go.", { context: ANA });
    expect(await first.listStatuses()).toEqual(["paused"]);
    const restart = () => createTeam(first.store, executed, [], []).agent;
    const result = await resumeRun(restart(), state, (saved, [item]) =>
      answer(saved, item, { approved: true, by: "dana" }),
    );
    await resumeRun(restart(), state);
    expect([executed, result.finalOutput]).toEqual([[200], "Done."]);
    expect(await first.listStatuses()).toEqual(["paused", "succeeded", "succeeded"]);
    expect(await first.listEvents("before")).toMatchObject([{ tool: "ask_billing" }, { by: "dana" }]);
  });

  it("leaves an inner agent that has a guard of its own to that guard", async () => {
    const inner = createShopFixture({}, { responses: [[createRefundCall(5)]] });
    const outer = createGuardFixture({ ask_billing: {} });
    const tools = governTools([inner.agent.asTool({ toolName: "ask_billing" })], outer.guard);
    await run(createAgent(tools, createRequest()), "Go.");
    expect([inner.executed, await outer.listVerdicts(), await inner.listVerdicts()]).toEqual([
      [5],
      ["allow"],
      ["allow"],
    ]);
  });

  it("rejects a copy, whose agent cannot be found", () => {
    const copy = { ...createAgent([createTool("work", () => "")]).asTool({}) };
    expect(() => governTools([copy], createGuardFixture({ "*": {} }).guard)).toThrow(
      /acknowledge: \["Support"\]/,
    );
  });

  it.each([
    ["with an id", ANA],
    ["without an id", undefined],
  ])(
    "voids an inner guard's approval when another process gets a message in a conversation %s",
    async (_, context) => {
      const { store, admin, executed } = createShopFixture(APPROVAL_RULES);
      // Neither the outer agent nor its agent tool is governed.
      const createLead = (inner, ...outer) => {
        const { agent } = createShopFixture(APPROVAL_RULES, { store, executed, responses: inner });
        return new Agent({
          name: "Lead",
          tools: [agent.asTool({ toolName: "ask_billing" })],
          model: createModel(...outer),
        });
      };
      const { state, history } = await run(
        createLead([[createRefundCall(200)]], createRequest("outer")),
        "Refund me.",
        { context },
      );
      expect(await admin.approvals()).toHaveLength(1);
      await run(createLead([]), [...history, { role: "user", content: "No, leave it." }], { context });
      await resumeRun(createLead([]), state);
      expect([executed, await admin.approvals({ status: "all" })]).toMatchObject([
        [],
        [{ status: "voided" }],
      ]);
    },
  );

  it("withdraw reaches an inner guard, from inside a reviewer's turn", async () => {
    const inner = createShopFixture(APPROVAL_RULES, { responses: [[createRefundCall(200)]] });
    const { guard } = createGuardFixture({ ask_billing: {} });
    const tools = governTools([inner.agent.asTool({ toolName: "ask_billing" })], guard);
    const lead = new Agent({ name: "Lead", tools, model: createModel(createRequest("outer")) });
    const { state } = await run(lead, "Go.", { context: ANA });
    await guard.turn({ user: "dana" }, () => withdraw(state, guard));
    expect(await inner.admin.approvals({ status: "all" })).toMatchObject([{ status: "voided" }]);
  });
});

it.each(["system", "developer"])(
  "a new user message voids an approval when a %s message follows it",
  async (role) => {
    const responses = [[createRefundCall(200)], createFinalResponse()];
    const { agent, executed } = createShopFixture({ needs_approval: true }, { responses });
    const { state } = await run(agent, "Refund me.", { context: ANA });
    await run(
      agent,
      [
        { role: "user", content: "No, leave it." },
        { role, content: "Be brief." },
      ],
      { context: ANA },
    );
    await resumeRun(agent, state);
    expect(executed).toEqual([]);
  },
);
