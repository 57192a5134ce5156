import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { governTools, recordRejections } from "../../src/index.ts";
import {
  appendResponse,
  createFixture,
  createRefundCall,
  createScriptedModel,
  getLastResultTexts,
  runners,
} from "../helpers.ts";

const ANA = { user: "ana", conversation: "c-1" };
const RULES = { issue_refund: { needs_approval: "amount > 100" } };
const REQUEST = { role: "user", content: "Refund me." };
const FOLLOW_UP = { role: "user", content: "No, leave it." };
const RELEASED_RUN = JSON.parse(
  readFileSync(new URL("../fixtures/paused-run-0.1.0.json", import.meta.url), "utf8"),
);

describe.each(Object.entries(runners))("%s", (_, run) => {
  function createChat(identity, { wrapTools = (tools) => tools, settings = {}, ...guardOptions } = {}) {
    const fixture = createFixture(RULES, guardOptions);
    const tools = wrapTools(
      governTools({ issue_refund: fixture.createRefundTool() }, fixture.guard, identity),
    );
    async function sendRequest(messages, ...responses) {
      const model = createScriptedModel(...responses);
      const result = await run({ model, tools, messages, ...settings });
      return { history: [...messages, ...result.messages], resultText: getLastResultTexts(model).at(-1) };
    }
    const runUntilPause = async () => (await sendRequest([REQUEST], [createRefundCall(200)])).history;
    const getStatuses = async () =>
      (await fixture.admin.approvals({ status: "all" })).map(({ status }) => status);
    return { ...fixture, tools, sendRequest, runUntilPause, getStatuses };
  }

  it.each([ANA, {}])(
    "voids an approval when a user message follows its request, for the identity %j",
    async (identity) => {
      const { sendRequest, runUntilPause, getStatuses, executedAmounts } = createChat(identity);
      const history = await runUntilPause();
      // The SDK rejects a history that has a call with no result.
      await sendRequest([...history, FOLLOW_UP]).catch(() => undefined);
      expect(await getStatuses()).toEqual(["voided"]);
      expect((await sendRequest(appendResponse(history))).resultText).toContain("The user wrote again");
      expect(executedAmounts).toEqual([]);
    },
  );

  it.each([ANA, { user: "ana" }, {}])(
    "voids an approval whose call the next history omits, for the identity %j",
    async (identity) => {
      const { sendRequest, runUntilPause, executedAmounts } = createChat(identity);
      const history = await runUntilPause();
      await sendRequest([REQUEST, FOLLOW_UP]);
      expect((await sendRequest(appendResponse(history))).resultText).toContain("The user wrote again");
      expect(executedAmounts).toEqual([]);
    },
  );

  it("voids an approval whose response comes after a user message, with telemetry disabled", async () => {
    const chat = createChat(ANA, { settings: { telemetry: { isEnabled: false } } });
    await recordRejections(chat.tools, [REQUEST]);
    const history = appendResponse([...(await chat.runUntilPause()), FOLLOW_UP]);
    // The SDK executes the approved call first, and rejects the history afterwards.
    await expect(chat.sendRequest(history)).rejects.toThrow(/result is missing/);
    expect([chat.executedAmounts, await chat.getStatuses()]).toEqual([[], ["voided"]]);
  });

  it("voids an approval through recordRejections, with telemetry disabled", async () => {
    const chat = createChat(ANA, { settings: { telemetry: { isEnabled: false } } });
    await recordRejections(chat.tools, [REQUEST]);
    await chat.runUntilPause();
    await recordRejections(chat.tools, [FOLLOW_UP]);
    expect(await chat.getStatuses()).toEqual(["voided"]);
  });

  it.each([{ isEnabled: false }, { recordInputs: false }, { integrations: [] }])(
    "blocks a call instead of pausing when telemetry is %j and recordRejections is not called",
    async (telemetry) => {
      const chat = createChat(ANA, { settings: { telemetry } });
      const { resultText } = await chat.sendRequest([{ ...REQUEST }], [createRefundCall(200)]);
      expect(resultText).toContain("did not run");
      expect([chat.executedAmounts, await chat.getStatuses()]).toEqual([[], []]);
    },
  );

  it.each([{ isEnabled: false }, { recordInputs: false }, { integrations: [] }])(
    "blocks a late approval when only the later runs have the telemetry %j",
    async (telemetry) => {
      const settings = {};
      const chat = createChat(ANA, { settings });
      const history = structuredClone(await chat.runUntilPause());
      Object.assign(settings, { telemetry });
      await chat.sendRequest(structuredClone([REQUEST, FOLLOW_UP]));
      expect((await chat.sendRequest(appendResponse(history))).resultText).toContain("did not run");
      expect([chat.executedAmounts, await chat.getStatuses()]).toEqual([[], ["voided"]]);
    },
  );

  it.each([
    [true, "allow"],
    [false, "provenance"],
  ])(
    "with telemetry disabled and recordRejections called: %s, the user's value gets %s",
    async (isReported, verdict) => {
      const fixture = createFixture({
        issue_refund: { provenance: [{ argument: "amount", from: ["user"] }] },
      });
      const tools = governTools({ issue_refund: fixture.createRefundTool() }, fixture.guard, ANA);
      const messages = [{ role: "user", content: "Refund 40." }];
      if (isReported) await recordRejections(tools, messages);
      const prepareStep = (step) => ({
        messages: [...step.messages, { role: "user", content: "A summary: 90." }],
      });
      const model = createScriptedModel([createRefundCall(40, "a")], [createRefundCall(90, "b")]);
      await run({ model, tools, messages, prepareStep, telemetry: { isEnabled: false } });
      expect(await fixture.getVerdicts()).toEqual([verdict, "provenance"]);
    },
  );

  it("keeps an approval when its request is retried, or another conversation continues", async () => {
    const { sendRequest, runUntilPause, guard, executedAmounts } = createChat(ANA);
    const history = await runUntilPause();
    await sendRequest([REQUEST]);
    await guard.turn({ conversation: "c-2" }, () => sendRequest([REQUEST, FOLLOW_UP]));
    await sendRequest(appendResponse(history));
    expect(executedAmounts).toEqual([200]);
  });

  it("records a rejection for a shallow copy of a governed tool", async () => {
    const wrapTools = ({ issue_refund }) => ({ issue_refund: { ...issue_refund, description: "Pays." } });
    const { sendRequest, runUntilPause, getStatuses } = createChat(ANA, { wrapTools });
    await sendRequest(appendResponse(await runUntilPause(), false));
    expect(await getStatuses()).toEqual(["rejected"]);
  });

  describe.each(["the same store", "another store"])("with an outer guard on %s", (location) => {
    it.each([
      ["the inner guard", 200, {}],
      ["the outer guard", 50, { needs_approval: true }],
      ["both guards", 200, { needs_approval: true }],
    ])("runs a call once when %s requires approval", async (_, amount, outerRule) => {
      const inner = createFixture(RULES);
      const outer = createFixture(
        { issue_refund: outerRule },
        location === "the same store" ? { store: inner.store } : {},
      );
      const tools = governTools(
        governTools({ issue_refund: inner.createRefundTool() }, inner.guard, ANA),
        outer.guard,
        ANA,
      );
      const { messages } = await run({
        model: createScriptedModel([createRefundCall(amount)]),
        tools,
        messages: [REQUEST],
      });
      expect(inner.executedAmounts).toEqual([]);
      for (const _ of [1, 2])
        await run({ model: createScriptedModel(), tools, messages: appendResponse([REQUEST, ...messages]) });
      expect(inner.executedAmounts).toEqual([amount]);
    });
  });

  it("resumes a run that version 0.1.0 paused, and runs its call once", async () => {
    const { time, entries, messages } = RELEASED_RUN;
    const { store, sendRequest, executedAmounts } = createChat(ANA, { now: () => time + 1000 });
    await store.transact((tx) => {
      for (const [key, value, retention] of entries) tx.set(key, value, retention);
    }, time);
    for (const _ of [1, 2])
      expect((await sendRequest(appendResponse(messages))).resultText).toBe("Paid back 200.");
    expect(executedAmounts).toEqual([200]);
  });
});

it.each(["system", "assistant"])(
  "a new user message voids an approval when a %s message follows it",
  async (role) => {
    const { guard, createRefundTool, executedAmounts } = createFixture({
      issue_refund: { needs_approval: true },
    });
    const tools = governTools({ issue_refund: createRefundTool() }, guard, { user: "ana" });
    const run = (messages, ...responses) =>
      runners.generateText({
        model: createScriptedModel(...responses),
        tools,
        messages,
        allowSystemInMessages: true,
      });
    const history = [REQUEST, ...(await run([REQUEST], [createRefundCall(5)])).messages];
    await run([REQUEST, FOLLOW_UP, { role, content: "In brief:" }]);
    await run(appendResponse(history));
    expect(executedAmounts).toEqual([]);
  },
);
