import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { expect, it } from "vitest";
import { BIN, createTempDirectory, runCli } from "../helpers/cli.ts";
import { createInputs, readDecision } from "../helpers/hook.ts";
import { formatPolicy } from "../helpers/project.ts";

function createHome() {
  const home = createTempDirectory();
  const cwd = join(home, "my project");
  mkdirSync(join(cwd, ".git/info"), { recursive: true });
  const path = [home, dirname(process.execPath), process.env.PATH].join(delimiter);
  const env = { HOME: home, PATH: path };
  const unset = { CLAUDE_CONFIG_DIR: undefined, CODEX_HOME: undefined, GEMINI_CLI_HOME: undefined };
  return { home, cwd, env, run: (line) => runCli(line.split(" "), { cwd, env: { ...env, ...unset } }) };
}

it("the guide's five commands lead from past sessions to a hook that allows the same work", () => {
  const { home, cwd, env } = createHome();
  symlinkSync(BIN, join(home, "checkrein"));
  const calls = [
    ...["npm test", "git status", "rg -n a src", "git push"].map((command) => ["Bash", { command }]),
    ["Edit", { file_path: "a.ts" }],
    ["TodoWrite", {}],
  ];
  const lines = calls.flatMap(([name, input], id) => [
    { type: "assistant", message: { content: [{ type: "tool_use", id: `t${id}`, name, input }] } },
    { type: "user", message: { content: [{ type: "tool_result", tool_use_id: `t${id}`, content: "ok" }] } },
  ]);
  mkdirSync(join(home, ".claude/projects/a"), { recursive: true });
  const session = lines.map((line) => JSON.stringify({ ...line, sessionId: "s" })).join("\n");
  writeFileSync(join(home, ".claude/projects/a/s.jsonl"), session);
  const guide = readFileSync(new URL("../../../../docs/coding-agents.md", import.meta.url), "utf8");
  const commands = /```sh\n(.*?)\n```/s.exec(guide)[1].split("\n");
  expect(commands).toHaveLength(5);

  const outputs = commands.map((command) =>
    execFileSync("sh", ["-c", command], { cwd, env, encoding: "utf8", stdio: "pipe" }),
  );

  expect(outputs.at(-1)).toMatch(/^(?:ok .*\n)+$/);
  expect(readFileSync(join(cwd, ".git/info/exclude"), "utf8")).toContain("/checkrein.db*");
  const { command } = JSON.parse(readFileSync(join(cwd, ".claude/settings.json"), "utf8")).hooks.PreToolUse[0]
    .hooks[0];
  const { createCall } = createInputs("claude", cwd);
  const decisions = [calls[0], calls[3], calls[4], ["Write", { file_path: "checkrein.yaml" }]].map((call) => {
    const { stdout, status } = spawnSync("sh", ["-c", command], {
      env,
      encoding: "utf8",
      input: JSON.stringify(createCall(...call)),
    });
    return status || readDecision(stdout && JSON.parse(stdout));
  });
  expect(decisions).toEqual(["allow", "ask", "allow", "deny"]);
});

it("install keeps an existing policy, and doctor reports what is wrong", async () => {
  const { home, cwd, run } = createHome();
  const policy = formatPolicy('"*": {}');
  writeFileSync(join(cwd, "checkrein.yaml"), policy);
  expect(await run("hook install --host gemini --scope user --policy checkrein.yaml")).toMatchObject({
    code: 0,
  });
  expect(readFileSync(join(cwd, "checkrein.yaml"), "utf8")).toBe(policy);

  rmSync(join(cwd, "checkrein.db"));
  mkdirSync(join(cwd, ".gemini"));
  writeFileSync(join(cwd, ".gemini/settings.json"), '{ "hooksConfig": { "enabled": false } }');
  const { code, stdout } = await run("hook doctor");
  expect(code).toBe(1);
  expect(stdout).toMatch(
    /failed .*disables all hooks.*\nfailed .*blocks every call.*warning .*lets the agent edit it/s,
  );

  await run("hook uninstall --host gemini --scope user");
  expect(JSON.parse(readFileSync(join(home, ".gemini/settings.json"), "utf8"))).toEqual({});
  expect(await run("hook doctor")).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("not installed"),
  });
});

it("install writes no password to the settings", async () => {
  const { code, stderr } = await createHome().run(
    "hook install --host claude --store postgres://a:hunter2@127.0.0.1/db",
  );
  expect(code).toBe(2);
  expect(stderr).toMatch(/has a password(?!.*hunter2)/);
});
