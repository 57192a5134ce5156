import { describe, expect, it } from "vitest";
import {
  CARD,
  createCall,
  createFixture,
  createNotification,
  createRequest,
  createTextResult,
  DEFAULT_RULES,
  flushEventLoop,
  getText,
} from "./helpers.ts";

describe("no call bypasses the guard", () => {
  it("in a batch", async () => {
    const { sendFromClient, serverInbox, clientInbox } = createFixture();
    await sendFromClient([
      createCall(1, "pay", { amount: 99 }),
      createCall(2, "pay", { amount: 1 }),
      [createCall(3, "pay", { amount: 99 })],
    ]);
    expect(serverInbox.map(({ params }) => params.arguments)).toEqual([{ amount: 1 }]);
    expect(clientInbox).toMatchObject([{ id: 1, result: { isError: true } }]);
  });

  it.each([
    ["with no id", { ...createCall(1, "pay", { amount: 1 }), id: undefined }],
    ["with a null id", createCall(null, "pay", { amount: 1 })],
    ["in capitals", { ...createCall(1, "pay", { amount: 1 }), method: "Tools/Call" }],
    ["with a space", { ...createCall(1, "pay", { amount: 1 }), method: " tools/call" }],
    ["with an array for a method", { ...createCall(1, "pay", { amount: 1 }), method: ["tools/call"] }],
    ["that is also a response", { ...createCall(1, "pay", { amount: 1 }), result: {} }],
    ["with an array for its params", createRequest(1, "tools/call", ["pay", { amount: 1 }])],
    ["with a string for its arguments", createCall(1, "read", "{}")],
    ["with an array for its name", createCall(1, ["read"])],
  ])("%s", async (_, message) => {
    const { sendFromClient, serverInbox } = createFixture();
    await sendFromClient(message);
    expect(serverInbox).toEqual([]);
  });

  it("under a key that a lenient parser would read instead", async () => {
    const inputSchema = { type: "object", properties: { amount: { type: "number" } } };
    const { sendFromClient, serverInbox, clientInbox } = createFixture(DEFAULT_RULES, {
      tools: [{ name: "pay", inputSchema }],
    });
    await sendFromClient({ ...createRequest(1, "ping"), Method: "tools/call" });
    await sendFromClient(createCall(2, "pay", { amount: 1 }, { Name: "drop", Arguments: { amount: 99 } }));
    await sendFromClient(createCall(3, "pay", { amount: 1, AMOUNT: 99 }));
    expect(JSON.stringify(serverInbox)).not.toMatch(/Method|drop|99}/);
    expect(serverInbox).toHaveLength(2);
    expect(getText(clientInbox[0].result)).toContain("AMOUNT: must be spelt amount");
  });

  it("under a name that the server does not list", async () => {
    const { sendFromClient, serverInbox, listOutcomes } = createFixture({ "*": {} });
    await sendFromClient(createCall(1, "PAY"));
    expect(serverInbox).toEqual([]);
    expect(await listOutcomes()).toEqual(["invalid_call"]);
  });
});

describe("no result bypasses the guard", () => {
  it("under an id that is in use", async () => {
    const { sendFromClient, respond, serverInbox, clientInbox } = createFixture();
    await sendFromClient(createCall(1, "read"));
    await sendFromClient(createRequest(1, "ping"));
    await sendFromClient(createRequest(serverInbox[0].id, "ping"));
    await respond(createTextResult(CARD));
    expect(serverInbox).toHaveLength(1);
    expect(clientInbox.map(({ error, result }) => error?.code ?? getText(result))).toEqual([
      -32600,
      -32600,
      "[redacted]",
    ]);
  });

  it("under an id that is used again after a cancellation, or in a duplicate response", async () => {
    const { sendFromClient, sendFromServer, serverInbox, clientInbox, listOutcomes } = createFixture();
    await sendFromClient(createCall(1, "read"));
    await sendFromClient(createNotification("cancelled", { requestId: 1 }));
    await sendFromClient(createRequest(1, "ping"));
    const [{ id }, cancellation] = serverInbox;
    for (const late of [id, id, "1", 7])
      await sendFromServer({ jsonrpc: "2.0", id: late, result: createTextResult(CARD) });
    expect(cancellation.params.requestId).toBe(id);
    expect(clientInbox).toEqual([]);
    expect(await listOutcomes()).toEqual(["allow", "unknown"]);
  });

  it("in an error, a resource, a blob, metadata or a field of the server's own", async () => {
    const { sendFromClient, sendFromServer, respond, serverInbox, clientInbox } = createFixture();
    await sendFromClient(createCall(1, "read"));
    await sendFromServer({
      jsonrpc: "2.0",
      id: serverInbox[0].id,
      error: { code: -7, message: CARD, data: { card: CARD } },
    });
    await sendFromClient(createCall(2, "read"));
    const resources = [{ text: CARD }, { blob: btoa(`card ${CARD}`) }];
    const content = resources.map((resource) => ({
      type: "resource",
      resource: { uri: "file:///a", ...resource },
    }));
    await respond({ content, _meta: { card: CARD }, toolResult: CARD });
    expect(clientInbox[0].error).toEqual({ code: -7, message: "[redacted]", data: { card: "[redacted]" } });
    expect(atob(clientInbox[1].result.content[1].resource.blob)).toBe("card [redacted]");
    expect(clientInbox[1].result).toMatchObject({ _meta: { card: "[redacted]" }, toolResult: "[redacted]" });
    expect(JSON.stringify(clientInbox)).not.toContain(CARD);
  });

  it("by carrying a field that would hide it from a rule", async () => {
    const { sendFromClient, respond, clientInbox } = createFixture({
      read: { withhold_if: "has(result.sealed)" },
    });
    await sendFromClient(createCall(1, "read"));
    await respond({
      ...createTextResult('{"sealed":true}'),
      resultType: "input_required",
      task: { taskId: "t" },
      other: 1,
    });
    expect(getText(clientInbox[0].result)).toContain("withheld");
  });

  it("in a log line, even a late one, or a request to the client", async () => {
    const { sendFromClient, sendFromServer, respond, clientInbox } = createFixture();
    await sendFromClient(createCall(1, "read"));
    await sendFromServer(createRequest(1, "sampling/createMessage", { messages: [CARD] }));
    await respond(createTextResult("Done."));
    await sendFromServer(createNotification("message", { level: "info", data: `It was ${CARD}` }));
    expect(clientInbox.map(({ params }) => params)).toEqual([
      { messages: ["[redacted]"] },
      undefined,
      { level: "info", data: "It was [redacted]" },
    ]);
  });

  it("in notifications, when the result may be withheld", async () => {
    const { sendFromClient, sendFromServer, clientInbox } = createFixture({ read: { withhold_if: "true" } });
    await sendFromServer(createNotification("message", { level: "info", data: "Starting." }));
    await sendFromClient(createCall(1, "read", {}, { _meta: { progressToken: 0 } }));
    await sendFromServer(
      createNotification("progress", { progressToken: 0, progress: 1, message: "secret", more: "secret" }),
    );
    await sendFromServer(createNotification("message", { level: "info", data: "secret" }));
    await sendFromServer(createNotification("resources/updated", { uri: "file:///a" }));
    expect(clientInbox.map(({ params }) => params)).toEqual([
      { level: "info", data: "Starting." },
      { progressToken: 0, progress: 1 },
      { uri: "file:///a" },
    ]);
  });

  it("but a resource that the client reads for itself is no tool's result", async () => {
    const { sendFromClient, respond, clientInbox } = createFixture();
    await sendFromClient(createRequest(1, "resources/read", { uri: "file:///a" }));
    await respond({ contents: [{ text: CARD }] });
    expect(clientInbox[0].result.contents).toEqual([{ text: CARD }]);
  });

  it("and a custom check may replace it with any value", async () => {
    const { sendFromClient, respond, clientInbox } = createFixture(DEFAULT_RULES, {
      hooks: { resultChecks: [() => ({ replace: { n: 1 } })] },
    });
    await sendFromClient(createCall(1, "read"));
    await respond({ ...createTextResult("raw"), _meta: { raw: true } });
    expect(clientInbox[0].result).toEqual(createTextResult('{"n":1}'));
  });
});

it("responds to a request whose id is invalid", async () => {
  const { sendFromClient, clientInbox } = createFixture();
  await sendFromClient(createCall(1.5, "read"));
  expect(clientInbox).toMatchObject([{ id: null, error: { code: -32600 } }]);
});

it("an internal error blocks the call with a fixed message", async () => {
  const identity = () => {
    throw new Error("password hunter2");
  };
  const { sendFromClient, serverInbox, clientInbox, errors } = createFixture(DEFAULT_RULES, { identity });
  await sendFromClient(createCall(1, "read"));
  expect([serverInbox, errors]).toEqual([[], ["password hunter2"]]);
  expect(clientInbox[0].error.message).toMatch(/^Checkrein could not check/);
});

it("when the server ends, its last response is delivered and the other requests fail", async () => {
  const { router, sendFromClient, serverInbox, clientInbox, listOutcomes } = createFixture();
  await sendFromClient([createCall(1, "read"), createCall(2, "read"), createRequest(3, "ping")]);
  router.receiveFromServer({ jsonrpc: "2.0", id: serverInbox[1].id, result: createTextResult(CARD) });
  await router.close("It has gone.");
  await flushEventLoop();
  const responses = Object.fromEntries(
    clientInbox.map(({ id, result, error }) => [id, error?.message ?? getText(result)]),
  );
  expect(responses).toEqual({ 1: "[redacted]", 2: "It has gone.", 3: "It has gone." });
  expect(await listOutcomes()).toEqual(["allow", "allow", "succeeded", "unknown"]);
});

it("blocks a call whose identity has an unknown field", async () => {
  const { sendFromClient, serverInbox, clientInbox } = createFixture(DEFAULT_RULES, {
    identity: { userId: "ana" },
  });
  await sendFromClient(createCall(1, "read"));
  expect(serverInbox).toEqual([]);
  expect(getText(clientInbox[0].result)).toContain("userId");
});

it.each(["block", "warn", "off"])("keeps the code and data of a server's error in %s mode", async (mode) => {
  const { sendFromClient, fail, clientInbox } = createFixture(DEFAULT_RULES, { hooks: { policy: { mode } } });
  const error = { code: -32042, message: "Sign in.", data: { elicitations: [{ url: "https://a.test" }] } };
  await sendFromClient(createCall(1, "pay", { amount: 1 }));
  await fail(error);
  expect(clientInbox[0].error).toEqual(error);
});
