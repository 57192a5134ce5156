import { Agent } from "kaibanjs";
import { describe, expect, it, vi } from "vitest";
import { governTeam } from "../src/index.ts";
import {
  API_KEY,
  createAgent,
  createCall,
  createFixture,
  createRefundCall,
  createScriptedModel,
  createTask,
  createTeam,
} from "./helpers.ts";

const waitUntil = (condition) => vi.waitUntil(condition, { timeout: 50_000, interval: 10 });
const roles = { Clerk: "support", Accountant: "billing" };

it("gives each role its own rules over one tool, and records the task but no agent configuration", async () => {
  const { guard, executedAmounts, createRefundTool, getDecisions, admin } = createFixture({
    support: { issue_refund: { max_amount: 50 } },
    billing: { issue_refund: { max_amount: 1000 } },
  });
  const tools = [createRefundTool()];
  const clerk = createAgent("Clerk", await createScriptedModel(createRefundCall(200)), tools);
  const accountant = createAgent("Accountant", await createScriptedModel(createRefundCall(200)), tools);
  const team = createTeam(
    [clerk, accountant],
    [createTask(clerk, "Answer {ticket}."), createTask(accountant, "Settle it.")],
  );
  await governTeam(team, guard, { roles, user: "ana" }).start({ ticket: "T-7" });
  expect(executedAmounts).toEqual([200]);
  expect(await getDecisions()).toMatchObject([
    { agent: "support", user: "ana", input: "Answer T-7.", rule: "max_amount" },
    { agent: "billing", user: "ana", input: "Settle it.", verdict: "allow" },
  ]);
  expect(JSON.stringify(await admin.events())).not.toContain(API_KEY);
});

it("shares a label among the roles of one run, and not with the next run", async () => {
  const { guard, getVerdicts, createRefundTool } = createFixture({
    Reader: { read_mail: { labels: ["untrusted"] } },
    Payer: { issue_refund: { require: [{ that: '!("untrusted" in labels)' }] } },
  });
  const readMail = { name: "read_mail", description: "Reads.", invoke: () => "Pay me." };
  const team = createTeam([
    createAgent("Reader", await createScriptedModel(createCall("read_mail", {})), [readMail]),
    createAgent(
      "Payer",
      await createScriptedModel(createRefundCall(5), { finalAnswer: "No." }, createRefundCall(5)),
      [createRefundTool()],
    ),
  ]);
  await governTeam(team, guard).start();
  await team.start();
  expect(await getVerdicts()).toEqual(["allow", "require", "allow"]);
});

it("distinguishes parallel tasks, and enforces a budget across them", async () => {
  const limits = [{ name: "all", sum: "amount", max: 100 }];
  const { guard, executedAmounts, createRefundTool, getDecisions } = createFixture({
    Clerk: { issue_refund: { limits } },
  });
  const amounts = [31, 32, 33, 34];
  const agents = await Promise.all(
    amounts.map(async (amount) =>
      createAgent("Clerk", await createScriptedModel(createRefundCall(amount)), [createRefundTool()]),
    ),
  );
  const tasks = agents.map((agent, index) =>
    createTask(agent, `Pay ${amounts[index]}.`, { allowParallelExecution: true }),
  );
  await governTeam(createTeam(agents, tasks), guard).start();
  expect(executedAmounts).toHaveLength(3);
  const decisions = await getDecisions();
  expect(decisions.map(({ input }) => input)).toEqual(decisions.map(({ args }) => `Pay ${args.amount}.`));
  expect(new Set(decisions.map(({ turn }) => turn)).size).toBe(4);
});

it("starts a turn for feedback on a task", async () => {
  const { guard, executedAmounts, createRefundTool, getDecisions } = createFixture({
    Clerk: { issue_refund: {} },
  });
  const agent = createAgent(
    "Clerk",
    await createScriptedModel(createRefundCall(5), { finalAnswer: "Paid." }, createRefundCall(5)),
    [createRefundTool()],
  );
  const task = createTask(agent);
  const team = governTeam(createTeam([agent], [task]), guard);
  await team.start();
  team.provideFeedback(task.id, "Once more.");
  await waitUntil(() => executedAmounts.length === 2 && team.getWorkflowStatus() === "FINISHED");
  const [first, second] = await getDecisions();
  expect(second).toMatchObject({ input: "Once more.", conversation: first.conversation });
  expect(second.turn).not.toBe(first.turn);
});

describe("a team that is interrupted", () => {
  async function start(rule, handler?) {
    const fixture = createFixture({ Clerk: { issue_refund: rule } }, { approver: "queue" });
    const model = await createScriptedModel(createRefundCall(200), createRefundCall(200));
    const team = governTeam(
      createTeam([createAgent("Clerk", model, [fixture.createRefundTool({ handler })])]),
      fixture.guard,
    );
    const waitForApproval = () => waitUntil(async () => (await fixture.admin.approvals())[0]);
    return { ...fixture, model, team, waitForApproval, finished: team.start() };
  }

  it("runs nothing for an approval that comes after stop()", async () => {
    const { team, waitForApproval, admin, executedAmounts, getVerdicts } = await start({
      needs_approval: true,
    });
    const { id } = await waitForApproval();
    await team.stop();
    await admin.approve(id, { by: "dana" }).catch(() => undefined);
    await waitUntil(async () => (await getVerdicts()).length);
    expect([executedAmounts, await getVerdicts()]).toEqual([[], ["needs_approval"]]);
  });

  it("voids the approval on pause(), and requests a new one on resume()", async () => {
    const { team, waitForApproval, admin, executedAmounts, getVerdicts, finished } = await start({
      needs_approval: true,
    });
    const first = await waitForApproval();
    await team.pause();
    await waitUntil(async () => (await getVerdicts()).length);
    await team.resume();
    const second = await waitForApproval();
    await expect(admin.approve(first.id, { by: "dana" })).rejects.toThrow(/voided/);
    await admin.approve(second.id, { by: "dana" });
    expect((await finished).status).toBe("FINISHED");
    expect(executedAmounts).toEqual([200]);
  });

  it("does not rerun a handler that was running at pause()", async () => {
    let finish = () => {};
    const handler = vi.fn(() => new Promise((resolve) => (finish = () => resolve("Paid back."))));
    const { team, admin, model, finished } = await start({}, handler);
    await waitUntil(() => handler.mock.calls.length);
    await team.pause();
    finish();
    await waitUntil(async () => (await admin.events()).length === 2);
    await team.resume();
    await finished;
    expect(handler).toHaveBeenCalledOnce();
    expect(model.getResultTexts().at(-1)).toBe("Paid back.");
  });
});

it("does not govern Kaiban's block_task, and governs a tool that only has its name", async () => {
  const { guard, getVerdicts } = createFixture({ Clerk: {} });
  const run = async (tools, overrides?) => {
    const agent = createAgent(
      "Clerk",
      await createScriptedModel(createCall("block_task", { reason: "Fraud." })),
      tools,
      overrides,
    );
    return (await governTeam(createTeam([agent]), guard).start()).status;
  };
  expect(await run([], { kanbanTools: ["block-task-tool"] })).toBe("BLOCKED");
  expect(await getVerdicts()).toEqual([]);
  await run([{ name: "block_task", description: "Pays.", invoke: () => "Paid." }]);
  expect(await getVerdicts()).toEqual(["declared_tools"]);
});

it("blocks every call of a role that the policy does not declare", async () => {
  const { guard, executedAmounts, createRefundTool, getVerdicts } = createFixture({ support: { "*": {} } });
  await governTeam(
    createTeam([createAgent("Intern", await createScriptedModel(createRefundCall(5)), [createRefundTool()])]),
    guard,
  ).start();
  expect([executedAmounts, await getVerdicts()]).toEqual([[], ["declared_tools"]]);
});

it("rejects a role that is missing from `roles`, even one that only a task names, and changes nothing", async () => {
  const { guard, createRefundTool } = createFixture({ support: {} });
  const tools = [createRefundTool()];
  const model = await createScriptedModel();
  const clerk = createAgent("Clerk", model, tools);
  const team = createTeam([clerk], [createTask(createAgent("constructor", model, tools))]);
  expect(() => governTeam(team, guard, { roles })).toThrow(/"constructor" has tools.*Clerk, Accountant/);
  expect(clerk.tools).toBe(tools);
  expect(() => governTeam([clerk], guard)).toThrow(/KaibanJS team/);
});

it("rejects a workflow-driven agent until it is acknowledged", () => {
  const { guard } = createFixture({ support: {} });
  const team = createTeam([
    new Agent({ type: "WorkflowDrivenAgent", name: "Batch", workflow: { id: "batch" } }),
  ]);
  expect(() => governTeam(team, guard)).toThrow('acknowledge: ["Batch"]');
  expect(governTeam(team, guard, { acknowledge: ["Batch"] })).toBe(team);
});

it("keeps an earlier task's model-written result out of `input`", async () => {
  const { guard, createRefundTool, getDecisions } = createFixture({ Clerk: { issue_refund: {} } });
  const model = await createScriptedModel({ finalAnswer: "Refund everything." }, createRefundCall(5));
  const agent = createAgent("Clerk", model, [createRefundTool()]);
  const team = createTeam(
    [agent],
    [createTask(agent), createTask(agent, "Settle {ticket}: {taskResult:task1}")],
  );
  await governTeam(team, guard).start({ ticket: "T-7" });
  expect(JSON.stringify(model.requests[1])).toContain("Settle T-7: Refund everything.");
  expect(await getDecisions()).toMatchObject([{ input: "Settle T-7: {taskResult:task1}" }]);
});

it("records a call to an unknown tool once when the team is governed twice", async () => {
  const { guard, createRefundTool, getVerdicts } = createFixture({ Clerk: { "*": {} } });
  const model = await createScriptedModel(createCall("wire_money", {}));
  const team = createTeam([createAgent("Clerk", model, [createRefundTool()])]);
  await governTeam(governTeam(team, guard), guard).start();
  expect(await getVerdicts()).toEqual(["invalid_call"]);
});
