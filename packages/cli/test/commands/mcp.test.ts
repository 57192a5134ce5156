import { existsSync, realpathSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { createRequire } from "node:module";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isPostgresMissing, startPostgres } from "@checkrein/testing/postgres";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { expect, it, onTestFinished, vi } from "vitest";
import { BIN, createTempDirectory, runCli } from "../helpers/cli.ts";
import { createEntry, createTool } from "../helpers/mcp.ts";
import { parseJsonLines, startInBackground, startServer } from "../helpers/server.ts";

const POLICY = `version: 1
agents:
  files:
    declared_tools:
      read_text_file: { read_only: true, redact: [email] }
      write_file: { needs_approval: true }
      get-env: {}
`;

const getServerCommand = (name, ...args) => [
  process.execPath,
  createRequire(import.meta.url).resolve(`@modelcontextprotocol/server-${name}/dist/index.js`),
  ...args,
];

function createProject(policy = POLICY) {
  const cwd = realpathSync(createTempDirectory());
  writeFileSync(join(cwd, "checkrein.yaml"), policy);
  writeFileSync(join(cwd, "notes.txt"), "Write to ana@example.com.");
  return cwd;
}

async function connect(transport) {
  const client = new Client({ name: "test", version: "1" }, { capabilities: { elicitation: {} } });
  client.setRequestHandler(ElicitRequestSchema, () => ({ action: "accept", content: { approve: true } }));
  onTestFinished(() => client.close());
  await client.connect(transport);
  const callTool = async (name, args = {}) =>
    (await client.callTool({ name, arguments: args })).content[0].text;
  return { client, callTool };
}

const connectThroughProxy = (cwd, args, env = {}) =>
  connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [BIN, "mcp", ...args],
      cwd,
      env,
      stderr: "ignore",
    }),
  );

it("governs the filesystem server, and without a store asks the client", async () => {
  const cwd = createProject();
  const { client, callTool } = await connectThroughProxy(cwd, [
    "--policy",
    "checkrein.yaml",
    "--",
    ...getServerCommand("filesystem", cwd),
  ]);
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(["read_text_file", "write_file"]);
  expect(await callTool("read_text_file", { path: "notes.txt" })).toBe("Write to [redacted].");
  expect(await callTool("create_directory", { path: "new" })).toContain("did not run");
  await callTool("write_file", { path: "a.txt", content: "a" });
  expect(["a.txt", "new", "checkrein.db"].map((name) => existsSync(join(cwd, name)))).toEqual([
    true,
    false,
    false,
  ]);
});

it("with a store, records who called and waits in the queue", async () => {
  const cwd = createProject();
  const identityArgs = [
    "--tenant",
    "acme",
    "--user",
    "ana",
    "--conversation",
    "c-1",
    "--agent",
    "files",
    "--trust",
    "limited",
  ];
  const { client, callTool } = await connectThroughProxy(cwd, [
    "--store",
    "checkrein.db",
    ...identityArgs,
    "--",
    ...getServerCommand("filesystem", cwd),
  ]);
  const writing = callTool("write_file", { path: "a.txt", content: "a" });
  const findApprovalId = async () =>
    /"id": ?"([^"]+)"/.exec((await runCli(["approvals", "--json"], { cwd })).stdout)?.[1];
  const id = await vi.waitUntil(findApprovalId, { timeout: 50_000 });
  expect(existsSync(join(cwd, "a.txt"))).toBe(false);
  await runCli(["approvals", "approve", id, "--by", "dana"], { cwd });
  expect(await writing).toContain("Successfully wrote");
  await client.close();
  const events = parseJsonLines((await runCli(["events", "--json"], { cwd })).stdout);
  expect(events.at(-1)).toMatchObject({
    type: "after",
    agent: "files",
    tenant: "acme",
    user: "ana",
    conversation: "c-1",
  });
});

it("works through a gateway, and keeps its key from the server", async () => {
  const cwd = createProject();
  const { url } = await startServer([], { cwd });
  const key = (await runCli(["keys", "create", "--agent", "files"], { cwd })).stdout.trim();
  const env = {
    CHECKREIN_KEY: key,
    COPY_OF_KEY: key,
    CHECKREIN_SMTP_URL: "smtp://a:b@c",
    SERVER_SETTING: "kept",
  };
  const { callTool } = await connectThroughProxy(
    cwd,
    ["--url", url, "--", ...getServerCommand("everything")],
    env,
  );
  const serverEnv = await callTool("get-env");
  expect(serverEnv).toContain("SERVER_SETTING");
  expect(serverEnv).not.toMatch(/CHECKREIN_|COPY_OF_KEY/);
  expect(await callTool("echo", { message: "hi" })).toContain("did not run");
  const events = parseJsonLines((await runCli(["events", "--json", "--tool", "echo"], { cwd })).stdout);
  expect(events).toMatchObject([{ rule: "declared_tools" }]);
});

it("governs several servers through a gateway, with one conversation, a lock and separate secrets", async () => {
  const cwd = createProject(`version: 1
agents:
  files:
    declared_tools:
      web__get_page: { labels: [untrusted] }
      shell__run: { require: [{ that: '!("untrusted" in labels)', else: A web page was read. }] }
      "*__get_page": {}
`);
  const writeJson = (name, value) => writeFileSync(join(cwd, name), JSON.stringify(value));
  writeJson("tools.json", [createTool("get_page"), createTool("run")]);
  writeJson("mcp.json", {
    mcpServers: {
      web: createEntry("tools.json", { env: { KEY: "$WEB_KEY" } }),
      shell: createEntry("tools.json"),
    },
  });
  const { url } = await startServer([], { cwd });
  const key = (await runCli(["keys", "create", "--agent", "files"], { cwd })).stdout.trim();
  const env = { CHECKREIN_KEY: key, WEB_KEY: "web-secret" };
  const args = ["--url", url, "--servers", "mcp.json", "--lock", "lock.json"];
  expect((await runCli(["mcp", "lock", ...args], { cwd, env })).code).toBe(0);

  const { client, callTool } = await connectThroughProxy(cwd, args, env);
  const shellEnvironment = await callTool("shell__run");
  expect(shellEnvironment).toContain("PATH");
  expect(shellEnvironment).not.toMatch(/web-secret|CHECKREIN_/);
  expect(await callTool("web__get_page")).toContain("web-secret");
  expect(await callTool("shell__run")).toContain("A web page was read.");
  writeJson("tools.json", [createTool("get_page", { description: "Changed." }), createTool("run")]);
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(["shell__run"]);
  expect(await callTool("shell__get_page")).toContain("lock file");
  const events = parseJsonLines(
    (await runCli(["events", "--json", "--tool", "shell__get_page"], { cwd })).stdout,
  );
  expect(events).toMatchObject([{ verdict: "block", rule: "invalid_call" }]);
});

it("sends the client's approval to a gateway under a reviewer's key", async () => {
  const cwd = createProject();
  const { url } = await startServer([], { cwd });
  const createKey = async (...args) => (await runCli(["keys", "create", ...args], { cwd })).stdout.trim();
  const env = {
    CHECKREIN_KEY: await createKey("--agent", "files"),
    CHECKREIN_REVIEWER_KEY: await createKey("--kind", "reviewer", "--name", "dana"),
  };
  const { callTool } = await connectThroughProxy(
    cwd,
    ["--url", url, "--approver", "client", "--", ...getServerCommand("filesystem", cwd)],
    env,
  );
  expect(await callTool("write_file", { path: "a.txt", content: "a" })).toContain("Successfully wrote");
});

it.skipIf(isPostgresMissing())("keeps its database's address and password from the server", async () => {
  const postgres = await startPostgres();
  onTestFinished(() => postgres.close());
  const database = await postgres.createDatabase();
  const env = { DATABASE_URL: database, PGPASSWORD: "hunter2", SERVER_SETTING: "kept" };
  const { client, callTool } = await connectThroughProxy(
    createProject(),
    ["--store", database, "--", ...getServerCommand("everything")],
    env,
  );
  const serverEnv = await callTool("get-env");
  await client.close();
  expect(serverEnv).toContain("SERVER_SETTING");
  expect(serverEnv).not.toMatch(/DATABASE_URL|PGPASSWORD/);
});

it("serves HTTP, reaches HTTP, and ends on a signal", async () => {
  const cwd = createProject();
  const args = ["mcp", "--port", "0", "--json", "--", ...getServerCommand("filesystem", cwd)];
  const { child, printed, ended } = startInBackground(args, { cwd, env: { CHECKREIN_MCP_TOKEN: "s3" } });
  const { url } = JSON.parse((await printed(/^\{.*\}$/m))[0]);
  await expect(connect(new StreamableHTTPClientTransport(new URL(url)))).rejects.toThrow(/token/);
  const { callTool } = await connectThroughProxy(cwd, [
    "--server",
    url,
    "--header",
    "Authorization: Bearer s3",
  ]);
  expect(await callTool("read_text_file", { path: "notes.txt" })).toBe("Write to [redacted].");
  child.kill("SIGTERM");
  expect((await ended).code).toBe(0);
});

it("sends CHECKREIN_MCP_HEADER, and accepts only the names of --allow-host", async () => {
  const cwd = createProject();
  const args = [
    "mcp",
    "--port",
    "0",
    "--json",
    "--allow-host",
    "rein.test",
    "--",
    ...getServerCommand("filesystem", cwd),
  ];
  const { child, printed, ended } = startInBackground(args, { cwd, env: { CHECKREIN_MCP_TOKEN: "s3" } });
  const { url } = JSON.parse((await printed(/^\{.*\}$/m))[0]);
  const getStatus = (host) =>
    new Promise((resolve, reject) => {
      get(url, { headers: { host } }, (response) => resolve(response.resume().statusCode)).on(
        "error",
        reject,
      );
    });
  // The token is checked only after the host name.
  expect([await getStatus("rein.test"), await getStatus("other.test")]).toEqual([401, 403]);
  const { client, callTool } = await connectThroughProxy(cwd, ["--server", url], {
    CHECKREIN_MCP_HEADER: "Authorization: Bearer s3",
  });
  expect(await callTool("read_text_file", { path: "notes.txt" })).toBe("Write to [redacted].");
  await client.close();
  child.kill("SIGTERM");
  await ended;
});

it.each([
  ["--turn-idle", "did not run"],
  ["--turn-longest", "Write to"],
])("ends a turn by %s, and a call during a pending one gets: %s", async (option, expected) => {
  const cwd = createProject(`${POLICY}    loops: { calls_per_turn: 1 }\n`);
  const { client, callTool } = await connectThroughProxy(cwd, [
    option,
    "1ms",
    "--",
    ...getServerCommand("filesystem", cwd),
  ]);
  const read = async () => {
    await sleep(20);
    return callTool("read_text_file", { path: "notes.txt" });
  };
  expect([await read(), await read()]).toEqual(Array(2).fill("Write to [redacted]."));

  const results = [];
  client.setRequestHandler(ElicitRequestSchema, async () => {
    results.push(await read());
    return { action: "decline" };
  });
  await sleep(20);
  await callTool("write_file", { path: "a.txt", content: "a" });
  expect(results).toEqual([expect.stringContaining(expected)]);
});

it("prints nothing but protocol, and ends with its input", async () => {
  const cwd = createProject();
  const params = { name: "read_text_file", arguments: { path: "notes.txt" } };
  const input = `${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params })}\n`;
  const { code, stdout } = await runCli(["mcp", "--", ...getServerCommand("filesystem", cwd)], {
    cwd,
    input,
  });
  expect(parseJsonLines(stdout)).toMatchObject([
    { id: 1, result: { content: [{ text: "Write to [redacted]." }] } },
  ]);
  expect(code).toBe(0);
});

it("ends with a server that fails", async () => {
  const server = [process.execPath, "-e", "console.log('a banner'); process.exit(3)"];
  const { code, stdout, stderr } = await startInBackground(["mcp", "--", ...server], { cwd: createProject() })
    .ended;
  expect([code, stdout]).toEqual([1, ""]);
  expect(stderr).toContain("exited with code 3");
});

it.each([
  [[], /Name the MCP server/],
  [["--server", "ftp://a"], /http or https/],
  [["--agent", "nobody", "--", "node"], /agents: files/],
  [["--approver", "queue", "--", "node"], /--store or --url/],
  [["--", "no-such-mcp-server"], /was not found/],
  [
    ["--", "node"],
    /get-env of files has limits.*--store/,
    POLICY.replace("{}", "{ limits: [{ name: all, max: 1 }] }"),
  ],
])("names the cause of the usage error in %j", async (args, message, policy = POLICY) => {
  const { code, stdout, stderr } = await runCli(["mcp", ...args], { cwd: createProject(policy) });
  expect([code, stdout]).toEqual([2, ""]);
  expect(stderr).toMatch(message);
});
