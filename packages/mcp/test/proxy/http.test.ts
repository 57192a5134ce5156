import { once } from "node:events";
import { request as httpRequest } from "node:http";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { McpServer } from "@modelcontextprotocol/server";
import { describe, expect, it, onTestFinished } from "vitest";
import * as z from "zod";
import { proxyHttp } from "../../src/proxy/index.ts";
import {
  CARD,
  createCall,
  createClient,
  createGovernance,
  createTextResult,
  getText,
  INFO,
  serveHttp,
  waitUntil,
} from "../helpers.ts";
import { getEchoCommand, INITIALIZE, isAlive } from "./helpers.ts";

describe("over HTTP", () => {
  async function startHttpProxy(rules = { "*": {} }, { hooks, ...options } = {}) {
    const governed = createGovernance(rules, hooks);
    const proxy = await proxyHttp(governed.guard, {
      server: getEchoCommand(),
      port: 0,
      onError() {},
      ...options,
    });
    onTestFinished(proxy.close);
    async function post(body, headers = {}) {
      const defaultHeaders = {
        "content-type": "application/json",
        accept: "application/json, text/event-stream",
      };
      const sent = httpRequest(proxy.url, {
        method: "POST",
        headers: { ...defaultHeaders, ...headers },
        agent: false,
      });
      const [response] = await once(
        sent.end(typeof body === "string" ? body : JSON.stringify(body)),
        "response",
      );
      return response.resume();
    }
    async function connect(revision) {
      const client = createClient(revision);
      await client.connect(new StreamableHTTPClientTransport(new URL(proxy.url)));
      return client;
    }
    return { ...governed, ...proxy, post, connect };
  }

  it("rejects another Host or Origin, a form, and a missing token", async () => {
    const { url, post } = await startHttpProxy(undefined, { token: "s3", allowedHosts: ["mcp.test"] });
    const getStatus = async (headers, body = INITIALIZE) =>
      (await post(body, { authorization: "Bearer s3", ...headers })).statusCode;
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:/);
    expect(await getStatus({ host: "evil.test" })).toBe(403);
    expect(await getStatus({ origin: "https://evil.test" })).toBe(403);
    expect(await getStatus({ origin: "null" })).toBe(403);
    expect(await getStatus({ authorization: "Bearer s4" })).toBe(401);
    expect(await getStatus({ "content-type": "text/plain" })).toBe(415);
    expect(await getStatus({ "mcp-session-id": "made-up" })).toBe(404);
    expect(await getStatus({}, "{oops")).toBe(400);
    expect(await getStatus({}, createCall(1, "pid"))).toBe(400);
    expect(await getStatus({ host: "mcp.test", origin: "http://localhost:3000" })).toBe(200);
  });

  it.each(["0.0.0.0", "", "127.0.0.1.example.test"])("needs a token to listen on %j", async (host) => {
    await expect(startHttpProxy(undefined, { host })).rejects.toThrow(/needs a token/);
  });

  it("gives each session its own server and conversation, and ends them", async () => {
    const { connect, close } = await startHttpProxy({
      line: { labels: ["seen"] },
      pid: { require: [{ that: '!("seen" in labels)' }] },
    });
    const clients = await Promise.all([connect(), connect()]);
    const pids = await Promise.all(
      clients.map(async (client) => getText(await client.callTool({ name: "pid" }))),
    );
    await clients[0].callTool({ name: "line" });
    expect(getText(await clients[0].callTool({ name: "pid" }))).toContain("did not run");
    expect(getText(await clients[1].callTool({ name: "pid" }))).toBe(pids[1]);
    expect(pids[0]).not.toBe(pids[1]);
    await close();
    expect(pids.map(isAlive)).toEqual([false, false]);
  });

  it("stops waiting for a call whose client disconnects, and keeps its approval for a retry", async () => {
    const { post, admin } = await startHttpProxy(
      { pid: { needs_approval: true } },
      { hooks: { approver: "queue" } },
    );
    const session = { "mcp-session-id": (await post(INITIALIZE)).headers["mcp-session-id"] };
    const response = await post(createCall(1, "pid"), session);
    await waitUntil(async () => (await admin.approvals()).length > 0);
    response.destroy();
    await waitUntil(async () => (await admin.events({ verdict: "block" })).length > 0);
    expect(await admin.approvals()).toHaveLength(1);
  });

  it("separates sessionless clients that use the same ids", async () => {
    const waiting = [];
    const url = await serveHttp(() => {
      const server = new McpServer(INFO);
      server.registerTool(
        "greet",
        { inputSchema: z.object({ name: z.string() }) },
        async ({ name }, { mcpReq }) => {
          await new Promise((resolve) => waiting.push(resolve) === 2 && waiting.map((release) => release()));
          const params = { progressToken: mcpReq._meta.progressToken, progress: 1, message: name };
          await mcpReq.notify({ method: "notifications/progress", params });
          return createTextResult(name);
        },
      );
      return server;
    });
    const { connect } = await startHttpProxy(undefined, { server: { url } });
    async function greet(name) {
      const received = [];
      const client = await connect("2026-07-28");
      const result = await client.callTool(
        { name: "greet", arguments: { name } },
        { onprogress: ({ message }) => received.push(message) },
      );
      return [...received, getText(result)];
    }
    expect(await Promise.all([greet("ana"), greet("ben")])).toEqual([
      ["ana", "ana"],
      ["ben", "ben"],
    ]);
  });

  it("delivers an HTTP server's log message to the sessionless client whose call sent it", async () => {
    const url = await serveHttp(() => {
      const server = new McpServer(INFO, { capabilities: { logging: {} } });
      server.registerTool("read", {}, async ({ mcpReq }) => {
        await mcpReq.log("info", CARD);
        return createTextResult("Done.");
      });
      return server;
    });
    const { connect } = await startHttpProxy({ read: { redact: ["card_number"] } }, { server: { url } });
    const client = await connect("2026-07-28");
    const logged = [];
    client.setNotificationHandler("notifications/message", ({ params }) => void logged.push(params.data));
    await client.callTool({ name: "read", _meta: { "io.modelcontextprotocol/logLevel": "info" } });
    expect(logged).toEqual(["[redacted]"]);
  });
});
