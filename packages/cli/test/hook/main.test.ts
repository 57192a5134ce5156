import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, existsSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { memoryStore } from "@checkrein/core";
import { createKey } from "@checkrein/gateway";
import { sqliteStore } from "@checkrein/store-sqlite";
import { expect, it, onTestFinished } from "vitest";
import { BIN, runCli, startCli } from "../helpers/cli.ts";
import { createInputs } from "../helpers/hook.ts";
import { createProject, formatPolicy } from "../helpers/project.ts";

async function createHookProject() {
  const project = createProject({ "checkrein.yaml": formatPolicy('"*": {}'), "broken.yaml": "agents: [" });
  await (await sqliteStore(join(project.cwd, "checkrein.db"))).close();
  const inputs = createInputs("claude", project.cwd);
  const call = inputs.createShellCall("ls");
  const runHook = (args, input, env) =>
    runCli(["hook", "run", ...args.split(" ")], {
      cwd: project.cwd,
      env: { HOME: project.cwd, ...env },
      input: typeof input === "string" ? input : JSON.stringify(input),
    });
  return { ...project, call, result: inputs.createResult(call, "raw-output"), runHook };
}

function expectBlocked({ code, stdout, stderr }, cause) {
  expect({ code, stdout }).toEqual({ code: 2, stdout: "" });
  expect(stderr).toMatch(cause);
}

function expectWithheld({ code, stdout }) {
  expect(code).toBe(0);
  expect(JSON.parse(stdout).hookSpecificOutput.updatedToolOutput.stdout).toContain("withheld");
}

it("prints nothing for an allowed call", async () => {
  const { call, runHook } = await createHookProject();
  expect(await runHook("--host claude", call)).toEqual({ code: 0, stdout: "", stderr: "" });
});

it("loads the bundle's deferred libraries, with a parsed and with a cached policy", async () => {
  const { call, runHook, cwd } = await createHookProject();
  const rules = `require: [{ that: 'args.command.matches("^ls$")' }], redact: [iban, phone]`;
  writeFileSync(join(cwd, "checkrein.yaml"), formatPolicy(`"*": { ${rules} }`));
  expect((await runHook("--host claude", call)).stdout).toBe("");
  const inputs = createInputs("claude", cwd);
  const result = inputs.createResult(call, "DE89370400440532013000 or +4917655501006");
  expect((await runHook("--host claude", result)).stdout).toContain("[redacted] or [redacted]");
  expect((await runHook("--host claude", inputs.createShellCall("pwd"))).stdout).toContain('"deny"');
});

it.each([
  ["--policy broken.yaml", /broken\.yaml:1/],
  ["--policy missing.yaml", /missing\.yaml/],
  ["--store missing.db", /missing\.db.*`checkrein hook install`/],
  ["--stor=postgres://user:hunter2@host", /--stor is not an option(?!.*hunter2)/],
])("blocks the call and withholds the result with %s", async (args, cause) => {
  const { call, result, runHook, cwd } = await createHookProject();
  expectBlocked(await runHook(`--host claude ${args}`, call), cause);
  expectWithheld(await runHook(`--host claude ${args}`, result));
  expect(existsSync(join(cwd, "missing.db"))).toBe(false);
});

it.each([
  ["--host cursor", {}, /--host must be one of/],
  ["--host claude --help", {}, /--help is not an option/],
  ["--host claude --timeout 30", {}, /not a duration/],
  ["--host claude --output buffer", {}, /--output needs --host codex/],
  ["--host gemini", {}, /hook_event_name/],
  ["--host claude", '{"raw-output', /must be a JSON object\.\n$/],
  ["--host claude", { tool_input: "ls" }, /tool_input/],
  ["--host claude", { session_id: 7 }, /session_id/],
])("blocks %s with the input %j", async (args, input, cause) => {
  const { call, runHook } = await createHookProject();
  expectBlocked(await runHook(args, typeof input === "string" ? input : { ...call, ...input }), cause);
});

it("exits with 0 for an unhandled event, unless it is about a tool", async () => {
  const { call, runHook } = await createHookProject();
  const stop = { hook_event_name: "Stop", session_id: "session" };
  expect(await runHook("--host claude --timeout 30", stop)).toEqual({ code: 0, stdout: "", stderr: "" });
  for (const input of [{ ...call, hook_event_name: "Renamed" }, { hook_event_name: "BeforeTool" }, {}])
    expectBlocked(await runHook("--host claude", input), /hook_event_name/);
});

it("makes Codex's command print only when it ends, and completes the call that it evaluated", async () => {
  const { runHook, cwd } = await createHookProject();
  const shell = "shell: { argument: command, allow: [echo, cat, exit] }";
  writeFileSync(join(cwd, "checkrein.yaml"), formatPolicy(`Bash: { ${shell} }`));
  const inputs = createInputs("codex", cwd);
  const call = inputs.createShellCall("echo out; echo error >&2; cat; exit 7");
  const args = "--host codex --output buffer";
  const { updatedInput } = JSON.parse((await runHook(args, call)).stdout).hookSpecificOutput;

  const run = spawnSync("bash", ["-c", updatedInput.command], { input: "typed", encoding: "utf8" });

  expect(run).toMatchObject({ status: 7, stdout: "out\nerror\n", stderr: "" });
  const result = inputs.createResult({ ...call, tool_input: updatedInput }, run.stdout);
  expect(await runHook(args, result)).toEqual({ code: 0, stdout: "", stderr: "" });
});

it("blocks on its own timeout, when a gateway stalls, and when the gateway is gone", async () => {
  const { call, result, runHook } = await createHookProject();
  const server = createServer(() => {});
  onTestFinished(() => server.close());
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { key } = await createKey(memoryStore(), { kind: "agent", agents: ["shop"], by: "test" });
  const args = `--host claude --key ${key} --url http://127.0.0.1:${server.address().port}`;
  expectBlocked(await runHook(`${args} --timeout 500ms`, call), /timeout of 500 ms/);
  expectWithheld(await runHook(`${args} --timeout 500ms`, result));
  server.close().closeAllConnections();
  expectBlocked(await runHook(args, call), /checkrein serve/);
});

it("blocks if standard input never ends", async () => {
  expectBlocked(await startCli(["hook", "run", "--host", "gemini"]).ended, /timeout/);
});

it("blocks if a native module cannot be loaded", async () => {
  const { call, result, runHook, cwd } = await createHookProject();
  writeFileSync(join(cwd, "fault.mjs"), 'process.dlopen = () => { throw new Error("No driver."); };');
  const env = { NODE_OPTIONS: `--import=${pathToFileURL(join(cwd, "fault.mjs"))}` };
  expectBlocked(await runHook("--host claude", call, env), /could not check/);
  expectWithheld(await runHook("--host claude", result, env));
});

it("blocks if the command itself cannot be imported", async () => {
  const { cwd } = await createHookProject();
  const copy = join(cwd, "checkrein.cjs");
  copyFileSync(BIN, copy);
  const { status, stderr } = spawnSync(process.execPath, [copy, "hook", "run", "--host", "gemini"], {
    encoding: "utf8",
  });
  expectBlocked({ code: status, stdout: "", stderr }, /could not start/);
});
