// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are the variables of an `mcpServers` file
import { mkdirSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { readServersFile } from "../../src/mcp/servers-file.ts";
import { createTempDirectory } from "../helpers/cli.ts";

const ENVIRONMENT = { PATH: "/bin", TOKEN: "secret-1", OTHER: "secret-2", EMPTY: "" };

function readServers(content, directory = createTempDirectory()) {
  const path = join(directory, "mcp.json");
  const isRaw = typeof content === "string" || Buffer.isBuffer(content);
  writeFileSync(path, isRaw ? content : JSON.stringify({ mcpServers: content }));
  return readServersFile(path, ENVIRONMENT);
}

it("expands each host's variables, and gives a server only the secrets that its entry names", async () => {
  const workspace = createTempDirectory();
  mkdirSync(join(workspace, ".vscode"));
  writeFileSync(join(workspace, ".env"), "FROM_FILE='a b'\nPORT=1\n");
  const args = ["${workspaceFolder}", "${userHome}", "${EMPTY:-x}${UNSET:-}", "$TOKEN", "${1}", 8];
  const env = { A: "${env:TOKEN}", B: "$TOKEN", C: "$UNSET", PORT: 80 };
  const servers = {
    local: { command: "${UNSET:-node}", args, env, envFile: ".env", cwd: "tools", autoApprove: [] },
    remote: {
      httpUrl: "http://127.0.0.1/${UNSET:-mcp}",
      headers: { Authorization: "Bearer $OTHER", "X-Key": "${OTHER}" },
    },
    disabled: { command: "${UNSET}", disabled: true },
    notEnabled: { enabled: false },
  };
  expect(await readServers(servers, join(workspace, ".vscode"))).toEqual({
    local: {
      command: "node",
      args: [workspace, homedir(), "x", "$TOKEN", "${1}", "8"],
      env: { PATH: "/bin", FROM_FILE: "a b", A: "secret-1", B: "secret-1", C: "$UNSET", PORT: "80" },
      cwd: join(workspace, "tools"),
    },
    remote: {
      url: "http://127.0.0.1/mcp",
      headers: { Authorization: "Bearer secret-2", "X-Key": "secret-2" },
    },
  });
});

it.each([
  '{ // A comment.\r\n "servers": { "a": { "url": "http://127.0.0.1//x", }, }, }',
  '\uFEFF{ "mcp": { "servers": { "a": { "type": "http", "url": "http://127.0.0.1//x" } } } }',
  Buffer.from(
    '\uFEFF{ "mcpServers": { "a": { "serverUrl": "http://127.0.0.1//x", "headers": null } } }',
    "utf16le",
  ),
])("reads a file as an editor saves it: %#", async (content) => {
  expect(await readServers(content)).toEqual({ a: { url: "http://127.0.0.1//x", headers: {} } });
});

it("reads each host's tool filters", async () => {
  const entry = { command: "node", includeTools: ["a"], excludeTools: ["b"], disabledTools: ["c"] };
  expect((await readServers({ entry })).entry).toMatchObject({
    includeTools: ["a"],
    excludeTools: ["b", "c"],
  });
});

it("skips, with a warning, the proxy's own entry and a transport that it lacks", async () => {
  const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  onTestFinished(() => write.mockRestore());
  const servers = await readServers({
    proxy: { command: "checkrein", args: ["mcp", "--servers=${workspaceFolder}/mcp.json"] },
    old: { type: "sse", url: "http://127.0.0.1/sse" },
    kept: { command: "node" },
  });
  expect(Object.keys(servers)).toEqual(["kept"]);
  expect(write.mock.calls.join()).toMatch(/"proxy" is skipped.*"old" is skipped/s);
});

it.each([
  ['{\n"mcpServers": { "a": "secret-1" "b": 1 } }', "(line 2)"],
  ["[]", 'no "mcpServers" object'],
  [{ a: { command: "x", disabled: true } }, "no enabled server"],
  [{ a: { command: "x", disabled: "true" } }, '"disabled" is invalid'],
  [{ a: "secret-1" }, 'server "a": its entry is invalid'],
  [{ a: {} }, 'either a "command" or a "url"'],
  [{ a: { command: "x", args: "secret-1" } }, '"args" is invalid: expected array'],
  [{ a: { command: "x", disabledTools: "b" } }, '"disabledTools" is invalid'],
  [{ a: { command: "x", env: { KEY: "${UNSET}" } } }, "the variable UNSET is not set"],
  [{ a: { command: "x", env: { KEY: "${input:key}" } } }, "only an editor can supply ${input:key}"],
  [{ a: { command: "x", envFile: "missing.env" } }, "no such file"],
  [{ a: { url: "http://127.0.0.1", headers: { Key: "${TOKEN}\nMore: 1" } } }, 'the header "Key"'],
])("rejects %j, and quotes no value", async (content, expected) => {
  const { message } = await readServers(content).catch((error) => error);
  expect(message).toContain(expected);
  expect(message).not.toContain("secret-1");
});
