import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { createHook, readDecision, SECRET } from "../helpers/hook.ts";

const WRITE = ["Write", { file_path: "a.env", content: "KEY=" }];
const READ = ["Read", { file_path: "a.env" }];

/** Runs `calls`, and then changes the file that they name. */
async function changeFileAfter(calls, text, rules = { redact: ["secret"] }, original = "KEY=") {
  const hook = await createHook("claude", { declared_tools: { "*": rules } });
  const path = join(hook.cwd, "a.env");
  writeFileSync(path, original);
  for (const each of calls) {
    const call = hook.createCall(...each);
    await hook.send(call);
    await hook.send(hook.createResult(call, "done"));
  }
  writeFileSync(path, text);
  return { hook, prompt: hook.createPrompt("I added the key.") };
}

it.each([
  [[WRITE]],
  [[READ, ["Edit", { file_path: "a.env" }]]],
  [[["Bash", { command: "echo a && cat -n 'a.env'" }]]],
  [[WRITE, [...READ, { agent_id: "other" }]]],
])("stops before a reminder quotes a secret, until a compaction: %j", async (calls) => {
  const { hook, prompt } = await changeFileAfter(calls, `KEY=${SECRET}`);
  await hook.admin.prune({ before: Date.now(), by: "operator" });

  expect(await hook.send(hook.createBatch(hook.createShellCall("ls"), ""))).toMatchObject({
    continue: false,
  });
  expect(await hook.send(prompt)).toEqual({ decision: "block", reason: expect.stringContaining("a.env") });
  expect(await hook.send({ ...prompt, hook_event_name: "PreCompact" })).toBeUndefined();
  await hook.send({ ...prompt, hook_event_name: "SessionStart", source: "compact" });
  expect(await hook.send(prompt)).toBeUndefined();
});

it.each([
  ["has no secret", [WRITE], "KEY=none"],
  ["was last used by Read", [WRITE, READ], SECRET],
  ["was only listed", [["Bash", { command: "ls a.env" }]], SECRET],
  ["has no rule", [WRITE], SECRET, {}],
])("continues if the changed file %s", async (_, calls, text, rules) => {
  const { hook, prompt } = await changeFileAfter(calls, text, rules);
  expect(await hook.send(prompt)).toBeUndefined();
});

const createRows = (count) => "row\n".repeat(count);
const EXAMPLE = `title\n${SECRET}\n${createRows(8)}`;

it.each([
  ["rewrites it unchanged", EXAMPLE, "allow"],
  ["is beyond the key's context", `${EXAMPLE}added\n`, "allow"],
  ["is within the key's context", `title\n${SECRET}\n${createRows(7)}added\n`, "block"],
  ["precedes the key", `added\n${EXAMPLE}`, "block"],
  ["adds another key", `${EXAMPLE}${createRows(20)}${SECRET}\n`, "block"],
])("checks a change to a file that already has a key, if it %s", async (_, text, expected) => {
  const { hook, prompt } = await changeFileAfter([WRITE], text, undefined, EXAMPLE);
  expect(readDecision(await hook.send(prompt))).toBe(expected);
});

it("stops if the command that adds a secret to a file also prints that file", async () => {
  const { hook, prompt } = await changeFileAfter([WRITE], `KEY=${SECRET}`);
  const call = hook.createShellCall("make-key >> a.env && cat a.env");
  await hook.send(call);
  await hook.send(hook.createResult(call, "done"));
  expect(readDecision(await hook.send(prompt))).toBe("block");
});
