import { SdkHttpError, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { Client as ClientV1 } from "@modelcontextprotocol/sdk/client/index.js";
import {
  StreamableHTTPError,
  StreamableHTTPClientTransport as TransportV1,
} from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { McpServer } from "@modelcontextprotocol/server";
import { describe, expect, it, onTestFinished } from "vitest";
import { governClient, governServer, SetupError } from "../src/index.ts";
import { CARD, createClient, createGovernance, DEFAULT_RULES, INFO, serveScriptedHttp } from "./helpers.ts";

it("rejects options that governing a second time would lose", () => {
  const { guard } = createGovernance(DEFAULT_RULES);
  const client = governClient(createClient("2025-11-25"), guard, { trust: "trusted" });
  expect(governClient(client, guard, { trust: "trusted" })).toBe(client);
  expect(() => governClient(client, guard, { trust: "sandboxed" })).toThrow(/Give its trust/);
});

describe.each([
  ["2", () => createClient("2025-11-25"), StreamableHTTPClientTransport, SdkHttpError],
  ["1", () => new ClientV1(INFO), TransportV1, StreamableHTTPError],
])("a governed client of SDK %s", (_, createSdkClient, Transport, HttpError) => {
  it.each([
    [401, 0],
    [429, 0],
    [502, 1],
  ])("throws its transport's error for status %i, and is charged %i", async (status, expectedCharge) => {
    const { guard, getCharge } = createGovernance({ pay: { limits: [{ name: "calls", max: 1 }] } });
    const client = governClient(createSdkClient(), guard);
    onTestFinished(() => client.close());
    await client.connect(new Transport(await serveScriptedHttp(() => new Response("No.", { status }))));
    await expect(client.callTool({ name: "pay" })).rejects.toThrow(HttpError);
    expect(await getCharge()).toBe(expectedCharge);
  });
});

it("a governed client does not throw a transport's error that redaction changed", async () => {
  const { guard } = createGovernance({ pay: { redact: ["card_number"] } });
  const client = governClient(createClient("2025-11-25"), guard);
  const url = await serveScriptedHttp(() => new Response(CARD, { status: 500 }));
  await client.connect(new StreamableHTTPClientTransport(url));
  const error = await client.callTool({ name: "pay" }).catch((thrown) => thrown);
  expect(error.message).toContain("[redacted]");
  expect(JSON.stringify(error)).not.toContain(CARD);
});

describe("an SDK that lacks a member is rejected", () => {
  const { connect } = McpServer.prototype;

  it.each([
    ["connect", { transport: undefined }],
    ["transport", { connect }],
    ["transport", { connect, renamedServer: new McpServer(INFO).server }],
  ])("without %s", (member, server) => {
    const govern = () => governServer(server, createGovernance({}).guard);
    expect(govern).toThrow(SetupError);
    expect(govern).toThrow(`\`${member}\``);
  });

  it("without a transport's send", async () => {
    const server = governServer(new McpServer(INFO), createGovernance({}).guard);
    await expect(server.connect({ start() {}, write() {} })).rejects.toThrow("`Transport.send`");
  });
});
