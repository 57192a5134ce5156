import { once } from "node:events";
import { createServer } from "node:http";
import { PassThrough } from "node:stream";
import { Client, InMemoryTransport, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import { onTestFinished, vi } from "vitest";
import {
  createAdmin,
  createGuard,
  definePolicy,
  governClient,
  governServer,
  memoryStore,
} from "../src/index.ts";
import { proxyHttp, proxyStdio } from "../src/proxy/index.ts";
import { Router } from "../src/router.ts";
import { ToolLock } from "../src/tools/lock.ts";

export const INFO = { name: "test", version: "1" };
export const CARD = "4111 1111 1111 1111";
export const REVISIONS = ["2025-11-25", "2026-07-28"];
export const DEFAULT_RULES = { pay: { max_amount: 10 }, read: { redact: ["card_number"] } };
export const APPROVED = { action: "accept", content: { approve: true } };
export const MODERN_META = {
  "io.modelcontextprotocol/protocolVersion": "2026-07-28",
  "io.modelcontextprotocol/clientCapabilities": { elicitation: {} },
};

export const createTextResult = (text) => ({ content: [{ type: "text", text }] });
export const getText = ({ content }) => content.map(({ text }) => text).join("\n");
export const waitUntil = (condition) => vi.waitUntil(condition, { timeout: 30_000, interval: 5 });
export const flushEventLoop = () => new Promise(setImmediate);

export const createRequest = (id, method, params?) => ({ jsonrpc: "2.0", id, method, params });
export const createCall = (id, name, args = {}, otherParams = {}) =>
  createRequest(id, "tools/call", { name, arguments: args, ...otherParams });
export const createNotification = (method, params?) => ({
  jsonrpc: "2.0",
  method: `notifications/${method}`,
  params,
});

export function createGovernance(declared_tools, { policy = {}, agent = {}, ...hooks } = {}) {
  const store = memoryStore();
  const definition = { version: 1, ...policy, agents: { support: { ...agent, declared_tools } } };
  const guard = createGuard({ policy: definePolicy(definition), store, ...hooks });
  const admin = createAdmin({ store, now: hooks.now });
  onTestFinished(() => guard.close());
  /** The rule or verdict of each `before` event, and the outcome of each `after` event. */
  const listOutcomes = async () =>
    (await admin.events())
      .filter(({ type }) => type === "before" || type === "after")
      .map(({ type, verdict, rule, outcome }) => (type === "after" ? `${outcome}` : (rule ?? verdict)));
  const getCharge = async () => Number((await admin.budgets())[0]?.used ?? 0);
  return { guard, store, admin, listOutcomes, getCharge };
}

export function createClient(revision, capabilities = {}) {
  const versionNegotiation = revision === "2026-07-28" ? { mode: { pin: revision } } : undefined;
  const client = new Client(INFO, { capabilities, versionNegotiation });
  onTestFinished(() => client.close());
  return client;
}

/** Serves a web-standard handler on loopback, and returns its URL. */
export async function serveFetch(fetch) {
  const server = createServer(toNodeHandler({ fetch }));
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return new URL(`http://127.0.0.1:${server.address().port}/mcp`);
}

/** A stateless server of both revisions. Its handler is appended to `handlers`. */
export function serveHttp(factory, handlers = []) {
  const handler = createMcpHandler(factory);
  handlers.push(handler);
  onTestFinished(() => handler.close());
  return serveFetch(handler.fetch);
}

/** A server with one tool, `pay`. `respond(message, body)` returns the HTTP response to each other request. */
export function serveScriptedHttp(respond) {
  const results = {
    initialize: { protocolVersion: "2025-11-25", capabilities: { tools: {} }, serverInfo: INFO },
    "tools/list": { tools: [{ name: "pay", inputSchema: { type: "object" } }] },
  };
  return serveFetch(async (request) => {
    if (request.method !== "POST") return new Response(null, { status: 405 });
    const body = await request.text();
    const message = JSON.parse(body);
    if (message.id === undefined) return new Response(null, { status: 202 });
    const result = results[message.method];
    return result ? Response.json({ jsonrpc: "2.0", id: message.id, result }) : respond(message, body);
  });
}

function serveInMemory(factory) {
  const [clientTransport, serverTransport] = InMemoryTransport.createLinkedPair();
  serveStdio(factory, { transport: serverTransport });
  return clientTransport;
}

/** Each connects a client to a proxy with `options`. */
export const FRONTS = {
  async stdio(client, guard, options) {
    const [input, output] = [new PassThrough(), new PassThrough()];
    onTestFinished((await proxyStdio(guard, { ...options, input, output })).close);
    // The SDK's framing is the same in both directions, and only this transport accepts streams.
    await client.connect(new StdioServerTransport(output, input));
  },
  async HTTP(client, guard, options) {
    const proxy = await proxyHttp(guard, { ...options, port: 0 });
    onTestFinished(proxy.close);
    await client.connect(new StreamableHTTPClientTransport(new URL(proxy.url)));
  },
};

/** Each connects a client to the servers that `factory` creates, with the guard between them. */
export const DEPLOYMENTS = {
  "around a server": (client, factory, guard, options) =>
    client.connect(serveInMemory(() => governServer(factory(), guard, options))),
  "around a client": (client, factory, guard, options) =>
    governClient(client, guard, options).connect(serveInMemory(factory)),
  "as a stdio proxy": async (client, factory, guard, options, handlers?) =>
    FRONTS.stdio(client, guard, { ...options, server: { url: await serveHttp(factory, handlers) } }),
  "as an HTTP proxy": async (client, factory, guard, options, handlers?) =>
    FRONTS.HTTP(client, guard, { ...options, server: { url: await serveHttp(factory, handlers) } }),
};

export const EVERY_DEPLOYMENT = Object.keys(DEPLOYMENTS).flatMap((deployment) =>
  REVISIONS.map((revision) => [deployment, revision]),
);

/** A router between a scripted client and a scripted server, for messages that no SDK would send. */
export function createRouterFixture(
  guard,
  { tools = [{ name: "pay" }, { name: "read" }], list, lock, ...options } = {},
) {
  const [serverInbox, clientInbox, errors] = [[], [], []];
  const router = new Router(
    guard,
    { onError: (error) => errors.push(error.message), ...options },
    {
      lock: lock && new ToolLock(lock),
      sendToClient: (message) => void clientInbox.push(message),
      sendToServer(message) {
        if (message.method !== "tools/list") return void serverInbox.push(message);
        router.receiveFromServer({
          jsonrpc: "2.0",
          id: message.id,
          ...(list?.(message) ?? { result: { tools } }),
        });
      },
    },
  );
  onTestFinished(() => router.close());
  const sendFromClient = (message) => router.receiveFromClient(message).then(flushEventLoop);
  const sendFromServer = (message) => router.receiveFromServer(message).then(flushEventLoop);
  /** Responds to the last request that the server received. */
  const sendResponse = (body) =>
    sendFromServer({ jsonrpc: "2.0", id: serverInbox.findLast(({ id }) => id !== undefined).id, ...body });
  const respond = (result) => sendResponse({ result });
  const fail = (error) => sendResponse({ error });
  return { router, serverInbox, clientInbox, errors, sendFromClient, sendFromServer, respond, fail };
}

export function createFixture(rules = DEFAULT_RULES, { hooks, ...options } = {}) {
  const governance = createGovernance(rules, hooks);
  return { ...governance, ...createRouterFixture(governance.guard, options) };
}
