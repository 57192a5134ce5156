import { describe, expect, it, onTestFinished, vi } from "vitest";
import { connectServer } from "../../../src/proxy/connect.ts";
import { assignPrefixes } from "../../../src/proxy/index.ts";
import { openRelay } from "../../../src/proxy/relay.ts";
import {
  CARD,
  createCall,
  createGovernance,
  createNotification,
  createRequest,
  createTextResult,
  flushEventLoop,
  getText,
  MODERN_META,
  waitUntil,
} from "../../helpers.ts";
import { getEchoCommand, INITIALIZE, isAlive, startStdioProxy } from "../helpers.ts";

vi.mock("../../../src/proxy/connect.ts", { spy: true });

const CAPABILITIES = { tools: {}, resources: {}, tasks: { list: {} } };
const DEFAULT_RESULTS = {
  initialize: { protocolVersion: "2025-11-25", capabilities: CAPABILITIES },
  "server/discover": { supportedVersions: ["2026-07-28"], capabilities: CAPABILITIES },
  "tools/list": { tools: [{ name: "read" }] },
  "resources/list": { resources: [] },
  "resources/templates/list": { resourceTemplates: [] },
};

/** A relay to the scripted servers `a` and `b`. `results.a[method]` replaces a result, and null leaves its request pending. */
async function createGroupFixture({
  results = {},
  filters = {},
  policy = {},
  opening = [INITIALIZE, createNotification("initialized")],
} = {}) {
  const servers = {};
  const [clientInbox, errors] = [[], []];
  vi.mocked(connectServer).mockImplementation(async ({ command: name }, listener) => {
    const inbox = [];
    const emit = (message) => {
      listener.onMessage({ jsonrpc: "2.0", ...message });
      return flushEventLoop();
    };
    const respond = (result) => emit({ id: inbox.findLast(({ id }) => id !== undefined).id, result });
    servers[name] = { inbox, emit, respond, listener };
    function send(message) {
      inbox.push(message);
      const scripted = { ...DEFAULT_RESULTS, ...results[name] }[message.method];
      const result = typeof scripted === "function" ? scripted(message.params) : scripted;
      if (result) emit({ id: message.id, ...(result.code ? { error: result } : { result }) });
    }
    return { send, setPaused() {}, async close() {} };
  });
  onTestFinished(() => void vi.mocked(connectServer).mockReset());
  const governed = createGovernance({ "*": { redact: ["card_number"] } }, { policy });
  const options = {
    servers: { a: { command: "a", ...filters }, b: { command: "b" } },
    onError: ({ message }) => errors.push(message),
  };
  const relay = await openRelay(governed.guard, options, (message) => void clientInbox.push(message));
  onTestFinished(relay.close);
  const send = (message) =>
    relay.router
      .receiveFromClient(message)
      .then(flushEventLoop)
      .then(() => clientInbox.at(-1));
  await send(opening);
  return { ...governed, servers, ...servers, clientInbox, errors, send };
}

function useFakeTimers() {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "Date"] });
  onTestFinished(() => void vi.useRealTimers());
}

const listNames = ({ result }) => result.tools.map(({ name }) => name);

describe("messages", () => {
  it("keep two servers' requests with the same id apart", async () => {
    const { a, b, send, clientInbox } = await createGroupFixture();
    const params = { includeContext: "thisServer", _meta: { progressToken: 0 } };
    for (const server of [a, b]) await server.emit(createRequest(0, "sampling/createMessage", params));
    const [first, second] = clientInbox.slice(-2);
    expect(second.params.includeContext).toBe("none");
    await send(createNotification("progress", { ...second.params._meta, progress: 1 }));
    await send({ jsonrpc: "2.0", id: second.id, result: { model: "m" } });
    expect(b.inbox.slice(-2)).toMatchObject([
      { params: { progressToken: 0 } },
      { id: 0, result: { model: "m" } },
    ]);
    expect(a.inbox.at(-1).method).toBe("notifications/initialized");
    await a.emit(createNotification("cancelled", { requestId: 0 }));
    expect(clientInbox.at(-1).params).toEqual({ requestId: first.id });
  });

  it("about a call pass only between the client and that call's server", async () => {
    const { a, b, send, clientInbox } = await createGroupFixture();
    await send(createCall(1, "a__read", {}, { _meta: { progressToken: "p" } }));
    const { id, params } = a.inbox.at(-1);
    expect(params.name).toBe("read");
    await b.emit({ id, result: createTextResult("From b.") });
    await b.emit(createNotification("progress", { progressToken: "p", progress: 1 }));
    expect(clientInbox).toHaveLength(1);
    await send(createNotification("cancelled", { requestId: 1 }));
    expect(a.inbox.at(-1).params).toEqual({ requestId: id });
    expect(b.inbox.map(({ method }) => method)).toEqual(["initialize", "notifications/initialized"]);
  });

  it("keep two servers' tasks with the same id apart, and check their results", async () => {
    const tasks = { "tools/call": { task: { taskId: "t" } }, "tasks/list": { tasks: [{ taskId: "t" }] } };
    const { b, send, clientInbox } = await createGroupFixture({ results: { a: tasks, b: tasks } });
    for (const name of ["a", "b"]) await send(createCall(name, `${name}__read`, {}, { task: {} }));
    expect((await send(createRequest(1, "tasks/list"))).result.tasks).toEqual([
      { taskId: "a__t" },
      { taskId: "b__t" },
    ]);
    await send(createRequest(2, "tasks/result", { taskId: "b__t" }));
    expect(b.inbox.at(-1).params).toEqual({ taskId: "t" });
    await b.respond(createTextResult(CARD));
    expect(getText(clientInbox.at(-1).result)).toBe("[redacted]");
  });

  it("read a resource from the server whose result linked to it", async () => {
    const link = { "tools/call": { content: [{ type: "resource_link", uri: "report://1" }] } };
    const { a, b, send } = await createGroupFixture({ results: { b: link } });
    await send(createCall(1, "b__read"));
    await send(createRequest(2, "resources/read", { uri: "report://1" }));
    expect(b.inbox.at(-1).method).toBe("resources/read");
    expect(JSON.stringify(a.inbox)).not.toContain("report://1");
  });

  it("do not send the URI of a server that has ended to the one that remains", async () => {
    const templates = { "resources/templates/list": { resourceTemplates: [{ uriTemplate: "a://{id}" }] } };
    const { a, b, send } = await createGroupFixture({ results: { a: templates } });
    a.listener.onEnd("It exited.", false);
    expect((await send(createRequest(1, "resources/read", { uri: "a://1" }))).error.code).toBe(-32002);
    expect(JSON.stringify(b.inbox)).not.toContain("a://1");
  });

  it("redact a value that spans one server's log messages, with another's between them", async () => {
    const { a, b, send, clientInbox } = await createGroupFixture();
    const emitLog = (server, data) => server.emit(createNotification("message", { level: "info", data }));
    await send(createCall(1, "a__read"));
    await emitLog(a, `Card ${CARD.slice(0, 10)}`);
    await emitLog(b, "Ready.\n");
    await emitLog(a, `${CARD.slice(10)} was read.`);
    await a.respond(createTextResult("Done."));
    const logText = clientInbox.map(({ params }) => params?.data).join("");
    expect(logText).toContain("Ready.");
    expect(logText).toContain("Card [redacted] was read.");
  });
});

describe("the list of tools", () => {
  it("has every page of every server", async () => {
    const listPage = ({ cursor }) => ({
      tools: [{ name: cursor ?? "first" }],
      nextCursor: cursor ? undefined : "second",
    });
    const { send } = await createGroupFixture({ results: { a: { "tools/list": listPage } } });
    expect(listNames(await send(createRequest(1, "tools/list")))).toEqual([
      "a__first",
      "a__second",
      "b__read",
    ]);
  });

  describe.each([{ excludeTools: ["read"] }, { includeTools: ["other"] }, { includeTools: [] }])(
    "with %j",
    (filters) => {
      it.each(["block", "warn", "off"])("omits the tool, which does not run in %s mode", async (mode) => {
        const { a, send } = await createGroupFixture({ filters, policy: { mode } });
        expect(listNames(await send(createRequest(1, "tools/list")))).toEqual(["b__read"]);
        expect(JSON.stringify(await send(createCall(2, "a__read")))).toMatch(
          /no tool of that name|is disabled/,
        );
        expect(a.inbox.map(({ method }) => method)).not.toContain("tools/call");
      });
    },
  );

  it("is fetched again only from the server that changed it", async () => {
    const { a, b, send } = await createGroupFixture();
    await send(createRequest(1, "tools/list"));
    await b.emit(createNotification("tools/list_changed"));
    for (const name of ["a", "b"]) await send(createCall(name, `${name}__read`));
    const countLists = ({ inbox }) => inbox.filter(({ method }) => method === "tools/list").length;
    expect([countLists(a), countLists(b)]).toEqual([1, 2]);
  });

  it("omits a server that does not respond, which delays no call to another", async () => {
    useFakeTimers();
    const { b, send, clientInbox, errors } = await createGroupFixture({
      results: { a: { "tools/list": null } },
    });
    await send([createRequest(1, "tools/list"), createCall(2, "b__read")]);
    expect(b.inbox.at(-1).method).toBe("tools/call");
    await vi.advanceTimersByTimeAsync(15_000);
    expect(listNames(clientInbox.at(-1))).toEqual(["b__read"]);
    expect(errors).toEqual([expect.stringContaining('Server "a"')]);
  });
});

describe("a server", () => {
  it("that is slow to start joins later", async () => {
    useFakeTimers();
    const { a, send, clientInbox } = await createGroupFixture({ results: { a: { initialize: null } } });
    await vi.advanceTimersByTimeAsync(20_000);
    expect(clientInbox).toMatchObject([{ id: 0, result: { protocolVersion: "2025-11-25" } }]);
    expect(listNames(await send(createRequest(1, "tools/list")))).toEqual(["b__read"]);
    await a.respond(DEFAULT_RESULTS.initialize);
    expect(a.inbox.at(-1).method).toBe("notifications/initialized");
    expect(clientInbox).toContainEqual({ jsonrpc: "2.0", method: "notifications/tools/list_changed" });
    expect(listNames(await send(createRequest(2, "tools/list")))).toEqual(["a__read", "b__read"]);
  });

  it("that lacks 2026-07-28 makes the client fall back to the handshake", async () => {
    const results = { b: { "server/discover": { code: -32601, message: "Method not found" } } };
    const opening = [createRequest("d", "server/discover", { _meta: MODERN_META })];
    const { send, clientInbox } = await createGroupFixture({ results, opening });
    expect(clientInbox[0].error).toEqual({ code: -32601, message: expect.stringContaining('"b"') });
    await send(INITIALIZE);
    expect(listNames(await send(createRequest(1, "tools/list")))).toEqual(["a__read", "b__read"]);
  });

  it("that has ended is restarted on 2026-07-28, after a delay", async () => {
    useFakeTimers();
    const { a, send } = await createGroupFixture({ opening: [] });
    const list = async (id) => listNames(await send(createRequest(id, "tools/list", { _meta: MODERN_META })));
    a.listener.onEnd("It exited.", false);
    expect(await list(1)).toEqual(["b__read"]);
    await vi.advanceTimersByTimeAsync(10_000);
    expect(await list(2)).toEqual(["a__read", "b__read"]);
  });

  it("that cannot start, or that exits, does not end the proxy until it is the last", async () => {
    const servers = {
      missing: { command: "checkrein-no-such-command" },
      a: getEchoCommand(),
      b: getEchoCommand(),
    };
    const { send, input, lines, errors, ended, listOutcomes } = await startStdioProxy(undefined, { servers });
    await send([INITIALIZE, createNotification("initialized")]);
    expect(errors).toContain('Server "missing": Cannot start checkrein-no-such-command: it was not found.');
    await send(createCall(1, "a__crash"));
    await waitUntil(() => lines.join().includes("exited with code 7"));
    expect(lines.join()).toContain("notifications/tools/list_changed");
    expect((await send(createCall(2, "a__pid"))).error.message).toContain('"a" is not running');
    const pid = getText((await send(createCall(3, "b__pid"))).result);
    expect(await listOutcomes()).toContain("invalid_call");
    input.write(`${JSON.stringify(createCall(4, "b__crash"))}\n`);
    expect(await ended).toBe("None of the MCP servers is running.");
    expect(isAlive(pid)).toBe(false);
    expect(JSON.parse(lines.at(-1))).toMatchObject({ id: 4, error: { code: -32603 } });
  });
});

it("the proxy does not start if no server does", async () => {
  const servers = {
    a: { command: "checkrein-no-such-command" },
    b: { ...getEchoCommand(), cwd: "no-such-directory" },
  };
  await expect(startStdioProxy(undefined, { servers })).rejects.toThrow(
    "None of the MCP servers is running.",
  );
  // A late report of their end would be an unhandled rejection.
  await flushEventLoop();
});

describe("server names", () => {
  const getPrefixes = (...names) =>
    assignPrefixes(Object.fromEntries(names.map((name) => [name, {}]))).map(({ prefix }) => prefix);

  it("become prefixes that a model provider accepts", () => {
    expect(getPrefixes("Web Search", "a__b", "git", "github")).toEqual([
      "Web_Search__",
      "a__b__",
      "git__",
      "github__",
    ]);
  });

  it.each([
    ["a", "a__b"],
    ["a_", "a"],
    ["a.b", "a b"],
  ])("%s and %s are ambiguous", (...names) => {
    expect(() => getPrefixes(...names)).toThrow("Rename one of them.");
  });
});
