import { fork } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sqliteStore } from "@checkrein/store-sqlite";
import { AIMessage } from "@langchain/core/messages";
import { Command, MemorySaver } from "@langchain/langgraph";
import { ToolNode } from "@langchain/langgraph/prebuilt";
import { describe, expect, it, onTestFinished } from "vitest";
import { governToolNode, governTools } from "../src/index.ts";
import {
  AGENTS,
  APPROVAL_ABOVE_100,
  APPROVE,
  buildGraph,
  createConversation,
  createShop,
  createTestGuard,
  getInterrupts,
  getResultTexts,
  issueRefund,
  REJECT,
  sendEmail,
  THREAD,
} from "./helpers.ts";

function createTempDirectory() {
  const directory = mkdtempSync(join(tmpdir(), "checkrein-langgraph-"));
  onTestFinished(() => rmSync(directory, { recursive: true, force: true }));
  return directory;
}

describe("across processes", () => {
  async function startThenResume(workerCount) {
    const cwd = createTempDirectory();
    const spawn = (command) => {
      const child = fork(new URL("worker.mjs", import.meta.url), [command], { cwd, execArgv: [] });
      onTestFinished(() => void child.kill());
      return { child, exit: once(child, "exit") };
    };
    const executed = () => readFileSync(join(cwd, "ran.txt"), "utf8").trim().split("\n");
    expect(await spawn("start").exit).toEqual([0, null]);
    expect(executed()).toEqual(["send_email"]);

    const workers = Array.from({ length: workerCount }, () => spawn("resume"));
    await Promise.all(workers.map(({ child, exit }) => Promise.race([once(child, "message"), exit])));
    for (const { child } of workers) child.send("go");
    for (const { exit } of workers) expect(await exit).toEqual([0, null]);
    const answers = workers.map(({ child }) =>
      JSON.parse(readFileSync(join(cwd, `${child.pid}.json`), "utf8")),
    );
    return { executed: executed(), answers };
  }

  it("a restart and an approval make one email and one refund", async () => {
    const { executed, answers } = await startThenResume(1);
    expect(executed).toEqual(["send_email", "issue_refund"]);
    expect(answers).toEqual([["send_email done", "issue_refund done"]]);
  });

  it("two processes that resume one call concurrently run it once", async () => {
    const { executed, answers } = await startThenResume(2);
    expect(executed).toEqual(["send_email", "issue_refund"]);
    for (const expectedText of answers) {
      expect(expectedText).toEqual([
        "send_email done",
        expect.stringMatching(/issue_refund done|did not run again/),
      ]);
    }
  });
});

describe.each(Object.entries(AGENTS))("a pending call under %s", (_, build) => {
  /** Each `startApplication` restarts the application on the same checkpoints and the same SQLite file. */
  function application() {
    const file = join(createTempDirectory(), "checkrein.db");
    const checkpointer = new MemorySaver();
    const executed = [];
    async function startApplication(steps = [], rules = APPROVAL_ABOVE_100, path = file) {
      const store = await sqliteStore(path);
      onTestFinished(() => store.close());
      const governed = createTestGuard(rules, { store });
      return {
        ...governed,
        ...createConversation(build, steps, { ...createShop(executed), guard: governed.guard, checkpointer }),
      };
    }
    return { executed, startApplication };
  }

  it("a restart repeats no sibling", async () => {
    const { executed, startApplication } = application();
    const [pause] = getInterrupts(
      await (await startApplication([[sendEmail(), issueRefund(300)]])).sendMessage(),
    );
    const state = await (await startApplication()).resume({ [pause.id]: APPROVE });
    expect(getResultTexts(state)).toEqual(["email done", "refund 300 done"]);
    expect(executed).toEqual(["email", "refund 300"]);
  });

  it("approving the second and rejecting the first runs only the second", async () => {
    const { executed, startApplication } = application();
    const { sendMessage, resume } = await startApplication([[issueRefund(200), issueRefund(300)]]);
    const pauses = getInterrupts(await sendMessage());
    const findIdByAmount = (amount) => pauses.find(({ value }) => value.args.amount === amount).id;
    const state = await resume({ [findIdByAmount(300)]: APPROVE, [findIdByAmount(200)]: REJECT });
    expect(getResultTexts(state)).toEqual([expect.stringContaining("rejected"), "refund 300 done"]);
    expect(executed).toEqual(["refund 300"]);
  });

  it("two concurrent resumes run it once", async () => {
    const { executed, startApplication } = application();
    const [pause] = getInterrupts(await (await startApplication([[issueRefund(300)]])).sendMessage());
    const copies = await Promise.all([startApplication(), startApplication()]);
    await Promise.all(copies.map(({ resume }) => resume({ [pause.id]: APPROVE })));
    expect(executed).toEqual(["refund 300"]);
  });

  it("an approval for 40 that is presented with 4,000 runs nothing", async () => {
    const { executed, startApplication } = application();
    const { sendMessage, agent, admin } = await startApplication([[issueRefund(40, "r")]], {
      issue_refund: { needs_approval: true },
    });
    const paused = await sendMessage();
    const [pause] = getInterrupts(paused);
    await admin.approve(pause.value.approval.id, { by: "dana" });
    const forged = new AIMessage({
      id: paused.messages[1].id,
      content: "",
      tool_calls: [issueRefund(4000, "r")],
    });
    await agent.updateState(
      THREAD,
      { messages: [forged] },
      "model" in agent.nodes ? "model" : "model_request",
    );
    const state = await agent.invoke(new Command({ resume: { [pause.id]: APPROVE } }), THREAD);
    expect(getResultTexts(state)).toEqual([expect.stringContaining("other arguments")]);
    expect(executed).toEqual([]);
  });

  it.each(["keyed", "unkeyed"])(
    "a %s resume value for an approval that the store never issued runs nothing",
    async (kind) => {
      const { executed, startApplication } = application();
      const [pause] = getInterrupts(await (await startApplication([[issueRefund(300)]])).sendMessage());
      const elsewhere = await startApplication(
        [],
        APPROVAL_ABOVE_100,
        join(createTempDirectory(), "other.db"),
      );
      expect(
        getInterrupts(await elsewhere.resume(kind === "keyed" ? { [pause.id]: APPROVE } : APPROVE)),
      ).toHaveLength(1);
      expect(executed).toEqual([]);
    },
  );

  it("an approved call is blocked after the cap is lowered", async () => {
    const { executed, startApplication } = application();
    const [pause] = getInterrupts(await (await startApplication([[issueRefund(300)]])).sendMessage());
    const stricter = await startApplication([], {
      issue_refund: { max_amount: 250, needs_approval: "amount > 100" },
    });
    expect(getResultTexts(await stricter.resume({ [pause.id]: APPROVE }))).toEqual([
      expect.stringContaining("cap of 250"),
    ]);
    expect(executed).toEqual([]);
  });

  it("the kill switch voids its approval, even if it is lifted before the resume", async () => {
    const { executed, startApplication } = application();
    const { sendMessage, resume, admin } = await startApplication([[issueRefund(300)]]);
    const [pause] = getInterrupts(await sendMessage());
    await admin.kill({ tool: "issue_refund", by: "ops" });
    await admin.resume({ tool: "issue_refund", by: "ops" });
    expect(getResultTexts(await resume({ [pause.id]: APPROVE }))).toEqual([
      expect.stringContaining("did not run"),
    ]);
    expect(executed).toEqual([]);
  });

  it("an approved call is blocked after the budget is exhausted", async () => {
    const { executed, startApplication } = application();
    const limits = [{ name: "daily", sum: "amount", max: 350 }];
    const { sendMessage, resume, guard, admin } = await startApplication([[issueRefund(300)]], {
      issue_refund: { needs_approval: "amount > 100", limits },
    });
    const [pause] = getInterrupts(await sendMessage());
    await guard.run({ tool: "issue_refund", args: { amount: 100 } }, () => "paid");
    await resume({ [pause.id]: APPROVE });
    expect(await admin.events({ type: "before", verdict: "block" })).toMatchObject([{ rule: "limits" }]);
    expect(executed).toEqual([]);
  });

  it("after a new user message each call has one accurate result, and a late approval runs nothing", async () => {
    const { executed, startApplication } = application();
    const first = await startApplication([[sendEmail(), issueRefund(300)]]);
    const [pause] = getInterrupts(await first.sendMessage());
    const { config: whilePaused } = await first.agent.getState(THREAD);

    const { sendMessage, resume, model, admin } = await startApplication();
    const state = await sendMessage("Never mind.");
    expect(state.messages.map(({ type }) => type)).toEqual(["human", "ai", "tool", "tool", "human", "ai"]);
    expect(getResultTexts(state)).toEqual(["email done", expect.stringMatching(/did not run.*moved on/)]);
    expect(getResultTexts({ messages: model.requests[0] })).toEqual(getResultTexts(state));

    await expect(admin.approve(pause.value.approval.id, { by: "dana" })).rejects.toThrow(/voided/);
    expect(getResultTexts(await resume({ [pause.id]: APPROVE }))).toEqual(getResultTexts(state));
    await resume({ [pause.id]: APPROVE }, { ...THREAD, ...whilePaused });
    expect(executed).toEqual(["email"]);
  });
});

describe.each([
  ["governToolNode", (tools, guard) => governToolNode(new ToolNode(tools), guard)],
  ["governTools", (tools, guard) => new ToolNode(governTools(tools, guard))],
])("an old checkpoint, under %s with no node for abandoned calls", (_, createNode) => {
  async function paused() {
    const { guard, admin } = createTestGuard(APPROVAL_ABOVE_100);
    const { executed, tools } = createShop();
    const build = ({ model, checkpointer }) => buildGraph(model, createNode(tools, guard), { checkpointer });
    const { agent, sendMessage, resume } = createConversation(build, [[sendEmail(), issueRefund(300)]], {});
    const [pause] = getInterrupts(await sendMessage());
    const old = { ...THREAD, ...(await agent.getState(THREAD)).config };
    const resumeOld = {
      "a resume value": () => resume({ [pause.id]: APPROVE }, old),
      async "the queue"() {
        await admin.approve(pause.value.approval.id, { by: "dana" });
        return resume(undefined, old);
      },
    };
    return { executed, sendMessage, resumeOld };
  }

  it.each(["a resume value", "the queue"])(
    "runs nothing once the user has written again: %s",
    async (approval) => {
      const { executed, sendMessage, resumeOld } = await paused();
      await sendMessage("Never mind.");
      await sendMessage("Really.");
      expect(getResultTexts(await resumeOld[approval]())).toEqual([
        "email done",
        expect.stringMatching(/did not run.*moved on/),
      ]);
      await resumeOld["a resume value"]();
      expect(executed).toEqual(["email"]);
    },
  );

  it.each(["a resume value", "the queue"])("runs once while the user has not: %s", async (approval) => {
    const { executed, sendMessage, resumeOld } = await paused();
    await resumeOld[approval]();
    await sendMessage("Thanks.");
    expect(getResultTexts(await resumeOld["a resume value"]())).toEqual(["email done", "refund 300 done"]);
    expect(executed).toEqual(["email", "refund 300"]);
  });
});

it("a decision with a misspelled edit field does not run the unedited call", async () => {
  const { executed, tools } = createShop();
  const { sendMessage, resume } = createConversation(AGENTS.governToolNode, [[issueRefund(300)]], {
    tools,
    ...createTestGuard(APPROVAL_ABOVE_100),
  });
  const [pause] = getInterrupts(await sendMessage());
  const state = await resume({ [pause.id]: { approved: true, by: "dana", arguments: { amount: 10 } } });
  expect(getInterrupts(state)[0].value.description).toContain('no field "arguments"');
  expect(executed).toEqual([]);
});

it("a misspelled needsApproval option is an error", () => {
  const { guard } = createTestGuard(APPROVAL_ABOVE_100);
  expect(() => governTools(createShop().tools, guard, { needApproval: { send_email: true } })).toThrow(
    /"needsApproval"/,
  );
});
