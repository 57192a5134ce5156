import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { readLockFile } from "../../src/mcp/lock-file.ts";
import { createEntry, createTool, SERVER_SCRIPT } from "../helpers/mcp.ts";
import { createProject, formatPolicy } from "../helpers/project.ts";

const COMMAND = ["--", process.execPath, SERVER_SCRIPT, "tools.json"];

it("shows each difference as text, and records it unless --check is given", async () => {
  const tools = [createTool("get_a", { description: "Old." }), createTool("get_b")];
  const { cwd, run, read } = createProject({ "tools.json": JSON.stringify(tools) });
  expect(await run(["mcp", "lock", ...COMMAND])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("added get_b"),
  });
  const recorded = read("checkrein.lock.json");

  const changed = [createTool("get_a", { description: "New.\u001b[2K\nadded\u200b" })];
  writeFileSync(join(cwd, "tools.json"), JSON.stringify(changed));
  const { code, stdout } = await run(["mcp", "lock", "--check", ...COMMAND]);
  expect([code, ...stdout.split("\n")]).toEqual([
    1,
    "changed get_a",
    '  - description: "Old."',
    String.raw`  + description: "New.\u001b[2K\nadded\u200b"`,
    "removed get_b",
    "checkrein.lock.json does not match the 1 tool.",
    "",
  ]);
  expect(read("checkrein.lock.json")).toBe(recorded);
  expect(JSON.parse((await run(["mcp", "lock", "--json", ...COMMAND])).stdout).written).toBe(true);
  expect(await readLockFile(join(cwd, "checkrein.lock.json"))).toEqual({ tools: changed, instructions: {} });
});

it("shows and records a server's instructions", async () => {
  const { run, read } = createProject({
    "tools.json": "[]",
    "checkrein.lock.json": JSON.stringify({ version: 1, instructions: { "": "Old." }, tools: [] }),
  });
  expect((await run(["mcp", "lock", ...COMMAND, "New.\nadded"])).stdout.split("\n").slice(0, 3)).toEqual([
    "changed the instructions of the server",
    '  - instructions: "Old."',
    String.raw`  + instructions: "New.\nadded"`,
  ]);
  expect(JSON.parse(read("checkrein.lock.json")).instructions).toEqual({ "": "New.\nadded" });
});

it("keeps the recorded definitions of a server that fails", async () => {
  const { cwd, run } = createProject({
    "tools.json": JSON.stringify([createTool("new")]),
    "mcp.json": JSON.stringify({
      mcpServers: { a: createEntry("tools.json"), b: { command: "checkrein-no-such-command" } },
    }),
    "lock.json": JSON.stringify({
      version: 1,
      instructions: { a: "Of a.", b: "Of b." },
      tools: [createTool("a__old"), createTool("b__old")],
    }),
  });
  expect(await run("mcp lock --servers mcp.json --lock lock.json")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('"b" did not list'),
  });
  const { tools, instructions } = await readLockFile(join(cwd, "lock.json"));
  expect(tools.map(({ name }) => name)).toEqual(["a__new", "b__old"]);
  expect(instructions).toEqual({ b: "Of b." });
});

it("the proxy does not start without its lock file", async () => {
  const { run } = createProject({ "checkrein.yaml": formatPolicy('"*": {}') });
  expect(await run(["mcp", "--lock", "lock.json", ...COMMAND])).toMatchObject({
    code: 2,
    stdout: "",
    stderr: expect.stringContaining("no such file"),
  });
});

it.each([
  "",
  "null",
  "{}",
  '{"version":2,"tools":[]}',
  '{"version":1,"tools":[{}]}',
  '{"version":1,"tools":[],"instructions":"a"}',
  '{"version":1,"tools":[],"instructions":{"a":1}}',
  '{"version":1,"tools":[{"name":"a"},{"name":"a"}]}',
])("%j is not a lock file", async (text) => {
  await expect(readLockFile(join(createProject({ "lock.json": text }).cwd, "lock.json"))).rejects.toThrow(
    "lock.json",
  );
});
