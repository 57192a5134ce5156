import { describe, expect, it } from "vitest";
import {
  CARD,
  createCall,
  createFixture,
  createNotification,
  createRequest,
  createTextResult,
  getText,
  MODERN_META,
} from "../helpers.ts";

describe("tasks", () => {
  it("of 2025 are checked once, when their result is fetched", async () => {
    const { sendFromClient, sendFromServer, respond, clientInbox, listOutcomes } = createFixture();
    await sendFromClient(createCall(1, "read", {}, { task: {} }));
    await respond({
      task: { taskId: "t", status: "working", statusMessage: CARD },
      ...createTextResult(CARD),
    });
    await sendFromServer(
      createNotification("tasks/status", { taskId: "t", status: "completed", statusMessage: CARD }),
    );
    await sendFromClient(createRequest(2, "tasks/list"));
    await respond({ tasks: [{ taskId: "t", statusMessage: CARD }, { taskId: "another's" }] });
    expect(await listOutcomes()).toEqual(["allow"]);
    for (const id of [3, 4]) {
      await sendFromClient(createRequest(id, "tasks/result", { taskId: "t" }));
      await respond(createTextResult(CARD));
      expect(getText(clientInbox.at(-1).result)).toBe("[redacted]");
    }
    expect(clientInbox[2].result.tasks).toEqual([{ taskId: "t", statusMessage: "[redacted]" }]);
    expect(JSON.stringify(clientInbox)).not.toContain(CARD);
    expect(await listOutcomes()).toEqual(["allow", "succeeded"]);
  });

  it("of 2026 are checked in a status and in a notification", async () => {
    const { sendFromClient, sendFromServer, respond, clientInbox, listOutcomes } = createFixture();
    await sendFromClient(createCall(1, "read", {}, { _meta: MODERN_META }));
    await respond({ resultType: "task", taskId: "t", status: "working" });
    const done = { taskId: "t", status: "completed", result: createTextResult(CARD) };
    await sendFromServer(createNotification("tasks", done));
    await sendFromClient(createRequest(2, "tasks/get", { taskId: "t", _meta: MODERN_META }));
    await respond({ resultType: "complete", ...done });
    const checked = { ...done, result: { ...createTextResult("[redacted]"), resultType: "complete" } };
    expect(clientInbox.slice(1)).toMatchObject([{ params: checked }, { result: checked }]);
    expect(await listOutcomes()).toEqual(["allow", "succeeded"]);
  });

  it("that started elsewhere are not found, and an abandoned one is recorded as unknown", async () => {
    const { router, sendFromClient, respond, serverInbox, clientInbox, listOutcomes } = createFixture();
    await sendFromClient(createRequest(1, "tasks/result", { taskId: "t" }));
    expect([serverInbox, clientInbox[0].error.code]).toEqual([[], -32602]);
    await sendFromClient(createCall(2, "read", {}, { task: {} }));
    await respond({ task: { taskId: "t", status: "working" } });
    await router.close();
    expect(await listOutcomes()).toEqual(["allow", "unknown"]);
  });

  it("are blocked with an error, the only response that their client accepts", async () => {
    const { sendFromClient, clientInbox } = createFixture();
    await sendFromClient(createCall(1, "pay", { amount: 99 }, { task: {} }));
    expect(clientInbox[0].error.message).toContain("pay did not run");
  });
});

it("an error from a task request keeps its code and its redacted data", async () => {
  const { sendFromClient, respond, fail, clientInbox } = createFixture();
  await sendFromClient(createCall(1, "read", {}, { task: {} }));
  await respond({ task: { taskId: "t", status: "working" } });
  await sendFromClient(createRequest(2, "tasks/get", { taskId: "t" }));
  await fail({ code: -7, message: CARD, data: { card: CARD } });
  expect(clientInbox.at(-1).error).toEqual({ code: -7, message: "[redacted]", data: { card: "[redacted]" } });
});

it("an error from tasks/list keeps its code, and not text that may come from any task", async () => {
  const { sendFromClient, fail, clientInbox } = createFixture();
  await sendFromClient(createRequest(1, "tasks/list"));
  await fail({ code: -7, message: CARD, data: { card: CARD } });
  expect(clientInbox[0].error).toEqual({ code: -7, message: "The server did not list its tasks." });
});

it("a task that fails with -32042 has started, so it stays charged", async () => {
  const { sendFromClient, respond, fail, admin } = createFixture({
    pay: { limits: [{ name: "calls", max: 1 }] },
  });
  await sendFromClient(createCall(1, "pay", {}, { task: {} }));
  await respond({ task: { taskId: "t", status: "working" } });
  await sendFromClient(createRequest(2, "tasks/result", { taskId: "t" }));
  await fail({ code: -32042, message: "Sign in." });
  expect(await admin.budgets()).toMatchObject([{ used: "1" }]);
});

it("a server's request to the client is redacted until its task ends", async () => {
  const { sendFromClient, sendFromServer, respond, clientInbox } = createFixture();
  const elicit = async (id) => {
    await sendFromServer(createRequest(id, "elicitation/create", { message: CARD }));
    return clientInbox.at(-1).params.message;
  };
  await sendFromClient(createCall(1, "read", {}, { task: {} }));
  await respond({ task: { taskId: "t", status: "working" } });
  expect(await elicit("during")).toBe("[redacted]");
  await sendFromClient(createRequest(2, "tasks/result", { taskId: "t" }));
  await respond({ content: [] });
  expect(await elicit("after")).toBe(CARD);
});
