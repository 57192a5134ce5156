import { once } from "node:events";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { parsePolicy } from "@checkrein/core";
import { Ajv } from "ajv";
import { describe, expect, it, onTestFinished } from "vitest";
import { parse } from "yaml";
import { createEntry, createTool } from "../helpers/mcp.ts";
import { createProject, formatPolicy } from "../helpers/project.ts";
import { SHOP_POLICY } from "../helpers/traffic.ts";

const PACKAGE = fileURLToPath(new URL("../..", import.meta.url));
const ESCAPE = "\u001b";

describe("init", () => {
  it("writes a policy that names a schema which editors can find, and overwrites nothing", async () => {
    const { cwd, run, read } = createProject();
    mkdirSync(join(cwd, "node_modules"));
    symlinkSync(PACKAGE, join(cwd, "node_modules/checkrein"));
    expect((await run("init")).code).toBe(0);
    expect(await run("check --strict")).toMatchObject({ code: 0, stdout: "checkrein.yaml is valid.\n" });
    expect(await run("init --agent other")).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("--force"),
    });

    const [, path] = /\$schema=(node_modules.*)/.exec(read("checkrein.yaml"));
    const valid = new Ajv().compile(JSON.parse(readFileSync(resolve(cwd, path), "utf8")));
    const texts = [
      read("checkrein.yaml"),
      SHOP_POLICY,
      formatPolicy("bare:"),
      formatPolicy("pay: { max_amont: 1 }"),
    ];
    expect(texts.map((text) => valid(parse(text)))).toEqual([true, true, true, false]);
  });

  it("declares a module's tools in each framework's format", async () => {
    const { run, read } = createProject();
    const { stdout } = await run(["init", "--json", "--from", join(PACKAGE, "test/tools.mjs")]);
    const names = "look_up_order issue_refund send_invoice get_weather list_files löschen ping".split(" ");
    expect(JSON.parse(stdout).tools.sort()).toEqual(names.sort());
    const text = read("checkrein.yaml");
    expect(parsePolicy(text).definition.agents.assistant.declared_tools.issue_refund).toEqual({
      needs_approval: true,
    });
    expect(text).not.toContain(ESCAPE);
    const uncommented = parsePolicy(text.replace(/# (?=amount:|max_amount:|read_only:)/g, ""));
    expect(uncommented.definition.agents.assistant.declared_tools).toMatchObject({
      look_up_order: { read_only: true },
      send_invoice: { amount: "args.totalCents", max_amount: 100 },
    });
  });

  it.each([
    ["export function get_a() {} export const send_b = () => {}; export class C {}", 0, /2 tools/],
    ["module.exports = { get_a() {} }", 0, /1 tool/],
    ["export const port = 80;", 2, /exports no tools/],
    ["throw new Error('No key is set.')", 2, /could not be imported. No key is set.\n$/],
    ["process.exit(0)", 2, /It exited/],
  ])("with a module of %s", async (source, code, message) => {
    const file = source.startsWith("module") ? "tools.cjs" : "tools.mjs";
    const ended = await createProject({ [file]: source }).run(`init --from ${file}`);
    expect([ended.code, ended.stdout + ended.stderr]).toEqual([code, expect.stringMatching(message)]);
  });

  it("reads a TypeScript module, and those that it imports", async () => {
    const { run } = createProject({
      "names.ts": 'export enum Name { Refund = "issue_refund" }',
      "tools.ts": `import { Name } from "./names.js";
        export const tools: object[] = [{ name: Name.Refund, parameters: {} }];`,
    });
    expect(JSON.parse((await run("init --json --from tools.ts")).stdout).tools).toEqual(["issue_refund"]);
  });

  it("declares the tools of an MCP server, or reports the error", async () => {
    const { cwd, run, read } = createProject();
    const failed = await run(["init", "--mcp", "--", process.execPath, "-e", "console.error('No token.')"]);
    expect(failed).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/did not list its tools.*No token/s),
    });
    const server = createRequire(import.meta.url).resolve(
      "@modelcontextprotocol/server-filesystem/dist/index.js",
    );
    expect((await run(["init", "--mcp", "--", process.execPath, server, cwd])).code).toBe(0);
    const tools = parsePolicy(read("checkrein.yaml")).definition.agents.assistant.declared_tools;
    expect([tools.read_text_file, tools.write_file]).toEqual([{}, { needs_approval: true }]);
  });
});

it("init declares the enabled tools of several servers, and classifies each by its own name", async () => {
  const { run, read } = createProject({
    "tools.json": JSON.stringify([
      createTool("chat_list_rooms"),
      createTool("chat_invite"),
      createTool("chat_get_keys"),
    ]),
    "mcp.json": JSON.stringify({
      mcpServers: { search: createEntry("tools.json", { disabledTools: ["chat_get_keys"] }) },
    }),
  });
  expect((await run("init --mcp --servers mcp.json")).code).toBe(0);
  expect(parsePolicy(read("checkrein.yaml")).definition.agents.assistant.declared_tools).toEqual({
    search__chat_list_rooms: {},
    search__chat_invite: { needs_approval: true },
  });
});

it("init lists the tools of an MCP server at a URL, page by page", async () => {
  const server = createServer(async (request, response) => {
    if (request.method !== "POST") return response.writeHead(405).end();
    const { id, method, params } = await json(request);
    if (id === undefined) return response.writeHead(202).end();
    const tools = [{ name: params?.cursor ?? "get_first", inputSchema: { type: "object" } }];
    const result =
      method === "initialize"
        ? {
            protocolVersion: params.protocolVersion,
            capabilities: { tools: {} },
            serverInfo: { name: "s", version: "1" },
          }
        : { tools, nextCursor: params?.cursor ? undefined : "get_second" };
    response
      .writeHead(200, { "content-type": "application/json" })
      .end(JSON.stringify({ jsonrpc: "2.0", id, result }));
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const { stdout } = await createProject().run(
    `init --json --mcp http://127.0.0.1:${server.address().port}/mcp`,
  );
  expect(JSON.parse(stdout).tools).toEqual(["get_first", "get_second"]);
});
