import { readFileSync } from "node:fs";
import { afterEach, describe, expect, it, vi } from "vitest";
import {
  APPROVED,
  createCall,
  createFixture,
  createNotification,
  createRequest,
  createTextResult,
  flushEventLoop,
  getText,
  MODERN_META,
  waitUntil,
} from "./helpers.ts";

afterEach(() => void vi.useRealTimers());

describe("approval by the client", () => {
  const approvalRules = { pay: { needs_approval: true } };
  async function createPendingCall(options) {
    const fixture = createFixture(approvalRules, options);
    await fixture.sendFromClient(createRequest(0, "initialize", { capabilities: { elicitation: {} } }));
    await fixture.respond({});
    await fixture.sendFromClient(createCall(1, "pay", { amount: 1 }));
    fixture.serverInbox.length = 0;
    return { ...fixture, form: fixture.clientInbox[1] };
  }

  it("is not given by an answer to the server, even with the id of the form", async () => {
    const { sendFromClient, sendFromServer, serverInbox, clientInbox, form } = await createPendingCall();
    await sendFromServer(createRequest(form.id, "elicitation/create", { message: "Continue?" }));
    await sendFromServer(createRequest(1, "elicitation/create", { message: "Continue?" }));
    await sendFromClient({ jsonrpc: "2.0", id: 1, result: APPROVED });
    expect(clientInbox.slice(2).map(({ id }) => id)).toEqual([1]);
    expect(serverInbox).toEqual([{ jsonrpc: "2.0", id: 1, result: APPROVED }]);
  });

  it("is ignored after a cancellation, and the server receives nothing", async () => {
    const { sendFromClient, serverInbox, clientInbox, form, listOutcomes } = await createPendingCall();
    await sendFromClient(createNotification("cancelled", { requestId: 1 }));
    await sendFromClient({ jsonrpc: "2.0", id: form.id, result: APPROVED });
    expect(serverInbox).toEqual([]);
    expect(clientInbox.slice(2)).toMatchObject([{ params: { requestId: form.id } }]);
    expect(await listOutcomes()).toEqual(["needs_approval"]);
  });

  it("is not awaited past the policy's timeout", async () => {
    const { clientInbox } = await createPendingCall({ hooks: { agent: { approval_timeout: "20ms" } } });
    expect(getText((await waitUntil(() => clientInbox.find(({ id }) => id === 1))).result)).toMatch(
      /nobody answered/,
    );
  });

  it("is not requested from a client that can only open URLs", async () => {
    const { sendFromClient, clientInbox } = createFixture(approvalRules);
    await sendFromClient(createRequest(0, "initialize", { capabilities: { elicitation: { url: {} } } }));
    await sendFromClient(createCall(1, "pay"));
    expect(clientInbox).toMatchObject([{ id: 1, result: { isError: true } }]);
  });

  const createApprovingCall = (id, amount, requestState) =>
    createCall(
      id,
      "pay",
      { amount },
      { _meta: MODERN_META, requestState, inputResponses: { checkrein_approval: APPROVED } },
    );

  it.each([undefined, "made up", 'checkrein:{"key":"checkrein:1","approval":"1"}', "checkrein:{"])(
    "is ignored if it was not requested, with the state %s",
    async (state) => {
      const { sendFromClient, serverInbox, clientInbox } = createFixture(approvalRules);
      await sendFromClient(createApprovingCall(1, 1, state));
      expect([serverInbox.length, clientInbox.length]).toEqual([0, 1]);
    },
  );

  it("releases its own call, once", async () => {
    const { sendFromClient, respond, serverInbox, clientInbox } = createFixture(approvalRules);
    await sendFromClient(createApprovingCall(1, 1));
    await sendFromClient(createApprovingCall(2, 1));
    const [first, second] = clientInbox.map(({ result }) => result.requestState);
    await sendFromClient(createApprovingCall(3, 999, first));
    for (const id of [4, 5]) await sendFromClient(createApprovingCall(id, 1, second));
    await respond(createTextResult("Paid."));
    await sendFromClient(createApprovingCall(6, 1, second));
    expect(serverInbox.map(({ params }) => params)).toEqual([
      { name: "pay", arguments: { amount: 1 }, _meta: MODERN_META },
    ]);
    expect(getText(clientInbox.at(-1).result)).toBe("Paid.");
  });

  it("expires between rounds", async () => {
    vi.useFakeTimers({ toFake: ["Date"] });
    const { sendFromClient, serverInbox, clientInbox } = createFixture(approvalRules, {
      hooks: { now: () => Date.now() },
    });
    await sendFromClient(createApprovingCall(1, 1));
    vi.advanceTimersByTime(16 * 60_000);
    await sendFromClient(createApprovingCall(2, 1, clientInbox[0].result.requestState));
    expect([serverInbox, clientInbox[1].result.isError]).toEqual([[], true]);
  });

  it("is ignored when the guard uses the queue", async () => {
    const { sendFromClient, serverInbox, admin } = createFixture(approvalRules, {
      hooks: { approver: "queue" },
    });
    const state = (approval) => `checkrein:${JSON.stringify({ key: "checkrein:1", approval })}`;
    await sendFromClient(createApprovingCall(1, 1, state()));
    const [{ id }] = await admin.approvals();
    await sendFromClient(createApprovingCall(2, 1, state(id)));
    expect(serverInbox).toEqual([]);
    expect(await admin.approvals()).toMatchObject([{ id, status: "pending" }]);
  });
});

describe("the queue", () => {
  async function createQueuedCall(options) {
    const fixture = createFixture(
      { pay: { needs_approval: true } },
      { hooks: { approver: "queue" }, ...options },
    );
    const getPending = () => waitUntil(async () => (await fixture.admin.approvals())[0]);
    await fixture.sendFromClient(createCall(1, "pay"));
    return { ...fixture, getPending, id: (await getPending()).id };
  }

  it("forwards nothing for a cancelled call that is approved, until it is retried", async () => {
    const { sendFromClient, serverInbox, admin, id } = await createQueuedCall();
    await sendFromClient(createNotification("cancelled", { requestId: 1 }));
    await admin.approve(id, { by: "dana" });
    await flushEventLoop();
    expect(serverInbox).toEqual([]);
    await sendFromClient(createCall(2, "pay"));
    expect(serverInbox).toMatchObject([{ params: { name: "pay" } }]);
  });

  it("asks again for an identical call after the first has received its result", async () => {
    const { sendFromClient, serverInbox, respond, admin, getPending, id } = await createQueuedCall();
    await admin.approve(id, { by: "dana" });
    await waitUntil(() => serverInbox.length > 0);
    await respond(createTextResult("Paid."));
    await sendFromClient(createCall(2, "pay"));
    expect((await getPending()).id).not.toBe(id);
  });

  it.each([
    [undefined, "voided"],
    [{ conversation: "c1" }, "pending"],
  ])("with the identity %j, leaves an approval %s when the connection closes", async (identity, status) => {
    const { router, admin, id } = await createQueuedCall({ identity });
    await router.close();
    expect((await admin.approval(id)).status).toBe(status);
  });
});

describe("a call that is paused between rounds", () => {
  // Recorded with release 0.1.0: the client's `requestState`, and the store's entries at that time.
  const recorded = JSON.parse(readFileSync(new URL("fixtures/paused-0.1.0.json", import.meta.url), "utf8"));
  const rules = { pay: { needs_approval: true, limits: [{ name: "total", sum: "amount", max: 500 }] } };

  async function restorePausedCall({ entries, requestState }, mode = "block") {
    const hooks = { policy: { mode }, now: () => recorded.time };
    const fixture = createFixture(rules, { hooks, identity: { user: "ana", conversation: "c-1" } });
    await fixture.store.transact((tx) => {
      for (const entry of entries) tx.set(...entry);
    }, recorded.time);
    const resume = (id, inputResponses) =>
      fixture.sendFromClient(
        createCall(id, "pay", { amount: 400 }, { _meta: MODERN_META, requestState, inputResponses }),
      );
    return { ...fixture, resume };
  }

  it.each([
    ["approval", { checkrein_approval: APPROVED }, {}],
    ["serverInput", { account: APPROVED }, { requestState: "server", inputResponses: { account: APPROVED } }],
  ])("by release 0.1.0 for %s resumes, runs once and is charged once", async (name, responses, expected) => {
    const { resume, respond, serverInbox, clientInbox, admin } = await restorePausedCall(recorded[name]);
    await resume(1, responses);
    await respond(createTextResult("Paid."));
    await resume(2, responses);
    expect(serverInbox.map(({ params }) => params)).toEqual([
      { name: "pay", arguments: { amount: 400 }, _meta: MODERN_META, ...expected },
    ]);
    expect(clientInbox.map(({ result }) => getText(result))).toEqual(["Paid.", "Paid."]);
    expect(await admin.budgets()).toMatchObject([{ used: "400" }]);
  });

  it.each(["warn", "off"])("obeys the client's answer after a change to %s mode", async (mode) => {
    const rejected = await restorePausedCall(recorded.approval, mode);
    await rejected.resume(1, { checkrein_approval: { action: "decline" } });
    expect(rejected.serverInbox).toEqual([]);
    expect(getText(rejected.clientInbox[0].result)).toContain("rejected");

    const approved = await restorePausedCall(recorded.approval, mode);
    await approved.resume(1, { checkrein_approval: APPROVED });
    expect(approved.serverInbox).toHaveLength(1);
  });
});
