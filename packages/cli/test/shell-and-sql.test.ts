// The `shell` and `sql` rules through the built command. No script or query here is executed.
import { fileURLToPath } from "node:url";
import { connectGuard } from "@checkrein/client";
import { expect, onTestFinished, test } from "vitest";
import { runCli } from "./helpers/cli.ts";
import { createProject, formatPolicy } from "./helpers/project.ts";
import { createTranscript, toJsonLines } from "./helpers/replay.ts";
import { startServer } from "./helpers/server.ts";

const SHELL_TOOL = "Bash: { shell: { argument: command, allow: [ls, xargs], ask: [git push] } }";
const POLICY = formatPolicy(`${SHELL_TOOL}\nrun_query: { sql: { argument: query, tables: [orders] } }`);

test("`test` runs cases for both rules", async () => {
  const file = fileURLToPath(new URL("fixtures/commands.yaml", import.meta.url));
  expect(await runCli(["test", file])).toMatchObject({ code: 0, stderr: "" });
});

test("`check` compiles the SQL parser only for a policy with `sql`, and warns of a wrapper", async () => {
  const { cwd } = createProject({
    "shell.yaml": formatPolicy(SHELL_TOOL),
    "both.yaml": POLICY,
  });
  // Node logs each module that it loads.
  const runCheck = (file) => runCli(["check", file], { cwd, env: { NODE_DEBUG: "module" } });
  const [shell, both] = await Promise.all([runCheck("shell.yaml"), runCheck("both.yaml")]);
  expect([shell, both].map(({ stderr }) => stderr.includes("libpg-query"))).toEqual([false, true]);
  expect(both.code).toBe(0);
  expect(both.stdout + both.stderr).toContain('"xargs" is allowed, and it can run other programs.');
});

test("`replay` applies both rules", async () => {
  const transcript = createTranscript("t1", [
    ["Bash", { command: "ls; make" }, "ok"],
    ["run_query", { query: "table customers" }, "ok"],
  ]);
  const { run } = createProject({ "checkrein.yaml": POLICY, "chats.jsonl": toJsonLines([transcript]) });
  const { stdout } = await run("replay chats.jsonl --json");
  expect(stdout).toMatch(/"rule": ?"shell"/);
  expect(stdout).toMatch(/"rule": ?"sql"/);
});

test("`serve` applies both rules for a client that has no SQL parser", async () => {
  const { cwd, run } = createProject({ "checkrein.yaml": POLICY });
  const { url } = await startServer([], { cwd });
  const { key } = JSON.parse((await run("keys create --agent shop --json")).stdout);
  const guard = await connectGuard({ url, key, approver: "defer" });
  onTestFinished(() => guard.close());

  const checks = await Promise.all([
    guard.run({ tool: "Bash", args: { command: "ls | ls" } }, () => "ok"),
    guard.run({ tool: "Bash", args: { command: "ls | make" } }, () => "ok"),
    guard.run({ tool: "run_query", args: { query: "table orders" } }, () => "ok"),
    guard.run({ tool: "run_query", args: { query: "table customers" } }, () => "ok"),
    guard.run({ tool: "Bash", args: { command: "git push" }, user: "ana" }, () => "ok"),
  ]);
  expect(checks).toMatchObject([
    { verdict: "allow" },
    { verdict: "block", rule: "shell" },
    { verdict: "allow" },
    { verdict: "block", rule: "sql" },
    { rule: "needs_approval", approval: expect.any(String) },
  ]);
  expect((await run(["approvals", "show", checks[4].approval])).stdout).toContain(
    "The script runs `git push`.",
  );
});
