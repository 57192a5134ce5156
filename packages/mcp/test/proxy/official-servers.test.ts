// The official client, and the official filesystem and everything servers.
import { existsSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { Client as ClientV2, StreamableHTTPClientTransport as HttpV2 } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { CreateMessageRequestSchema, ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { describe, expect, it, onTestFinished } from "vitest";
import { governClient } from "../../src/index.ts";
import { proxyHttp, proxyStdio } from "../../src/proxy/index.ts";
import { CARD, createGovernance, getText, INFO } from "../helpers.ts";

const getServerCommand = (name, ...args) => ({
  command: process.execPath,
  args: [
    createRequire(import.meta.url).resolve(`@modelcontextprotocol/server-${name}/dist/index.js`),
    ...args,
  ],
});

function createDirectory() {
  const path = realpathSync(mkdtempSync(join(tmpdir(), "checkrein-mcp-")));
  onTestFinished(() => rmSync(path, { recursive: true }));
  writeFileSync(join(path, "cards.txt"), `Ana: ${CARD}`);
  return path;
}

const TRANSPORTS = {
  async stdio(guard, options) {
    const [input, output] = [new PassThrough(), new PassThrough()];
    onTestFinished((await proxyStdio(guard, { ...options, input, output })).close);
    return new StdioServerTransport(output, input);
  },
  async HTTP(guard, options) {
    const { url, close } = await proxyHttp(guard, { ...options, port: 0 });
    onTestFinished(close);
    return new StreamableHTTPClientTransport(new URL(url));
  },
};

describe.each(Object.keys(TRANSPORTS))("through the proxy over %s", (transportName) => {
  it("the filesystem server", async () => {
    const path = createDirectory();
    const drafts = { require: [{ that: `within(args.path, "${path}") && args.path.endsWith(".md")` }] };
    const { guard } = createGovernance(
      { "read_*": { redact: ["card_number"] }, write_file: drafts, move_file: {} },
      { policy: { max_risk: "medium", exempt_tools: ["write_file"] } },
    );
    const client = new Client(INFO);
    onTestFinished(() => client.close());
    await client.connect(
      await TRANSPORTS[transportName](guard, {
        server: getServerCommand("filesystem", path),
        trust: "trusted",
      }),
    );
    const callTool = (name, file, more = {}) =>
      client.callTool({ name, arguments: { path: join(path, file), ...more } });

    const names = (await client.listTools()).tools.map(({ name }) => name);
    expect(names).toEqual([
      "read_file",
      "read_text_file",
      "read_media_file",
      "read_multiple_files",
      "write_file",
    ]);
    const read = await callTool("read_text_file", "cards.txt");
    expect([getText(read), read.structuredContent]).toEqual([
      "Ana: [redacted]",
      { content: "Ana: [redacted]" },
    ]);
    const media = JSON.stringify(await callTool("read_media_file", "cards.txt"));
    expect(media).toContain(btoa("Ana: [redacted]"));
    expect(media).not.toContain(btoa(`Ana: ${CARD}`));

    expect((await callTool("write_file", "a.sh", { content: "x" })).isError).toBe(true);
    await callTool("write_file", "a.md", { content: "é😀\u2028" });
    expect(readFileSync(join(path, "a.md"), "utf8")).toBe("é😀\u2028");
    const move = { source: join(path, "a.md"), destination: join(path, "a.sh") };
    expect(getText(await client.callTool({ name: "move_file", arguments: move }))).toContain("did not run");
    expect(existsSync(join(path, "a.sh"))).toBe(false);
  });

  it("the everything server", async () => {
    const rules = { "*": { redact: ["email"] }, "get-sum": { needs_approval: "args.a > 9" } };
    const { guard, admin } = createGovernance(rules);
    const client = new Client(INFO, { capabilities: { elicitation: {}, sampling: {}, tasks: {} } });
    onTestFinished(() => client.close());
    client.setRequestHandler(ElicitRequestSchema, () => ({
      action: "accept",
      content: { approve: true, name: "Ana" },
    }));
    const sampled = { role: "assistant", model: "scripted", content: { type: "text", text: "A haiku." } };
    client.setRequestHandler(CreateMessageRequestSchema, () => sampled);
    await client.connect(await TRANSPORTS[transportName](guard, { server: getServerCommand("everything") }));
    await client.listTools();
    const callTool = (name, args = {}, options?) =>
      client.callTool({ name, arguments: args }, undefined, options);

    const research = (async () => {
      const params = { name: "simulate-research-query", arguments: { topic: "ana@example.com" } };
      const messages = [];
      for await (const message of client.experimental.tasks.callToolStream(params)) messages.push(message);
      return messages;
    })();
    expect(getText(await callTool("echo", { message: "ana@example.com" }))).toBe("Echo: [redacted]");
    expect(getText(await callTool("get-sum", { a: 10, b: 1 }))).toContain("11");
    expect(getText(await callTool("trigger-elicitation-request"))).toContain("Ana");
    expect(getText(await callTool("trigger-sampling-request", { prompt: "Write." }))).toContain("A haiku.");
    expect((await callTool("get-tiny-image")).content[1].data).toMatch(/^iVBOR/);
    expect(
      (await callTool("get-structured-content", { location: "Chicago" })).structuredContent,
    ).toHaveProperty("humidity");
    const progress = [];
    await callTool(
      "trigger-long-running-operation",
      { duration: 0.1, steps: 2 },
      { onprogress: (each) => progress.push(each) },
    );
    expect(progress[0]).toEqual({ progress: 1, total: 2 });
    expect((await client.listPrompts()).prompts).not.toEqual([]);
    expect((await client.listResources()).resources).not.toEqual([]);

    const messages = await research;
    expect([messages[0].type, messages.at(-1).type]).toEqual(["taskCreated", "result"]);
    expect(getText(messages.at(-1).result)).toContain("[redacted]");
    expect(JSON.stringify(messages)).not.toContain("ana@example.com");
    expect(await admin.events({ tool: "simulate-research-query" })).toMatchObject([
      {},
      { outcome: "succeeded" },
    ]);
  });
});

describe("a client that looks for the newest revision falls back to an older server", () => {
  async function expectRedactedRead(client, transport) {
    onTestFinished(() => client.close());
    await client.connect(transport);
    const result = await client.callTool({ name: "read_text_file", arguments: { path: "cards.txt" } });
    expect(getText(result)).toBe("Ana: [redacted]");
  }
  const rules = { read_text_file: { redact: ["card_number"] } };
  const createNegotiatingClient = () => new ClientV2(INFO, { versionNegotiation: { mode: "auto" } });

  it("when it is governed", () =>
    expectRedactedRead(
      governClient(createNegotiatingClient(), createGovernance(rules).guard),
      new StdioClientTransport({ ...getServerCommand("filesystem", createDirectory()), stderr: "ignore" }),
    ));

  it("through the proxy over HTTP", async () => {
    const { url, close } = await proxyHttp(createGovernance(rules).guard, {
      server: getServerCommand("filesystem", createDirectory()),
      port: 0,
    });
    onTestFinished(close);
    await expectRedactedRead(createNegotiatingClient(), new HttpV2(new URL(url)));
  });
});
