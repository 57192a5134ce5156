import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, it, vi } from "vitest";
import { eraseUncheckedOutputs, UNCHECKED_RESULT } from "../../src/hook/failure.ts";
import { claude } from "../../src/hook/hosts/claude.ts";
import * as reminders from "../../src/hook/reminders.ts";
import { createHook, readDecision, SECRET } from "../helpers/hook.ts";

const REDACT = { redact: ["secret"] };
const RESUME = { hook_event_name: "SessionStart", source: "resume" };

/** Starts a call in the host's process 1. No later hook of that call reaches the store. */
async function openCall(rules, fields = {}, options = {}) {
  const hook = await createHook("claude", { declared_tools: { "*": rules } }, options);
  const transcript_path = join(hook.cwd, "session.jsonl");
  writeFileSync(transcript_path, "");
  const sendFrom = (processId, input) => {
    vi.stubEnv("CLAUDE_PID", processId);
    return hook.send({ session_id: "session", transcript_path, ...input });
  };
  const call = hook.createShellCall("make", fields);
  await sendFrom("1", call);
  function writeResult(content, path = transcript_path) {
    const message = { content: [{ type: "tool_result", content, tool_use_id: call.tool_use_id }] };
    mkdirSync(dirname(path), { recursive: true });
    appendFileSync(path, `${JSON.stringify({ message, toolUseResult: content })}\n`);
  }
  return { hook, call, transcript_path, sendFrom, writeResult, prompt: hook.createPrompt("Go on.") };
}

it.each([
  ["a secret", REDACT, {}],
  ["a secret, behind a gateway", REDACT, { usesGateway: true }],
  ["a secret, in a call that required approval", { ...REDACT, needs_approval: true }, {}],
  ["text that withhold_if has not evaluated", { withhold_if: "true" }, {}],
])("stops a session whose unchecked output has %s, also after pruning", async (_, rules, options) => {
  const { hook, transcript_path, sendFrom, writeResult, prompt } = await openCall(rules, {}, options);
  writeResult(`Exit code 1\n${SECRET}`);
  await hook.admin.prune({ before: Date.now(), by: "operator" });

  expect(await sendFrom("1", { hook_event_name: "PreCompact" })).toMatchObject({ decision: "block" });
  expect((await sendFrom("1", prompt)).reason).toContain("claude --resume");
  expect(readFileSync(transcript_path, "utf8")).not.toContain(SECRET);
  await sendFrom("2", RESUME);
  expect(await sendFrom("2", prompt)).toBeUndefined();
});

it("stops a process that loaded the output before it was erased", async () => {
  const { sendFrom, writeResult, prompt } = await openCall(REDACT);
  writeResult(SECRET);
  await sendFrom("2", RESUME);
  expect(await sendFrom("2", prompt)).toMatchObject({ decision: "block" });
});

it("erases a batch's outputs without the store, and stops only the process that has them", async () => {
  const { hook, call, transcript_path, sendFrom, writeResult, prompt } = await openCall(REDACT);
  writeResult(SECRET);
  await eraseUncheckedOutputs(claude, { ...hook.createBatch(call, SECRET), transcript_path });

  expect(readFileSync(transcript_path, "utf8")).not.toContain(SECRET);
  await sendFrom("2", RESUME);
  expect(await sendFrom("2", prompt)).toBeUndefined();
  expect(await sendFrom("1", prompt)).toMatchObject({ decision: "block" });
});

it.each([
  ["no rule changes its output", REDACT, "Exit code 1"],
  ["its output is empty", REDACT, ""],
  ["no rule checks its output", {}, SECRET],
  ["its result was replaced", { withhold_if: "true" }, UNCHECKED_RESULT],
  ["the user denied it", { withhold_if: "true" }, "The user doesn't want to proceed with this tool use."],
  ["the user interrupted it", { withhold_if: "true" }, "[Request interrupted by user for tool use]"],
])("continues after an open call if %s", async (_, rules, text) => {
  const { sendFrom, writeResult, prompt } = await openCall(rules);
  writeResult(text);
  expect(await sendFrom("1", prompt)).toBeUndefined();
});

it.each([
  ["[Request interrupted by user for tool use]", "allow"],
  ["Exit code 137", "allow"],
  [SECRET, "block"],
])("checks the output %j of a call whose hook after the tool was interrupted", async (text, expected) => {
  const { hook, call, sendFrom, writeResult, prompt } = await openCall(REDACT);
  vi.spyOn(reminders, "trackFiles").mockRejectedValueOnce(new Error("Interrupted."));
  await expect(sendFrom("1", hook.createResult(call, text))).rejects.toThrow("Interrupted.");
  writeResult(text);
  expect(readDecision(await sendFrom("1", prompt))).toBe(expected);
});

it("keeps a running call open until it has output", async () => {
  const { sendFrom, writeResult, prompt } = await openCall(REDACT);
  expect(await sendFrom("1", prompt)).toBeUndefined();
  writeResult([{ type: "text", text: SECRET }]);
  expect(await sendFrom("1", prompt)).toMatchObject({ decision: "block" });
});

it("stops a session with an open call if its transcript cannot be read", async () => {
  const { hook, sendFrom, prompt } = await openCall(REDACT);
  const transcript_path = join(hook.cwd, "missing.jsonl");
  expect((await sendFrom("1", { ...prompt, transcript_path })).reason).toContain("/clear");
});

it("does not resume a sub-agent whose transcript has unchecked output", async () => {
  const { hook, sendFrom, writeResult } = await openCall(REDACT, { agent_id: "a1" });
  const createMessage = (message) => hook.createCall("SendMessage", { to: "a1", message });
  expect(await sendFrom("1", createMessage("first"))).toBeUndefined();
  writeResult(SECRET, join(hook.cwd, "session/subagents/agent-a1.jsonl"));
  expect(readDecision(await sendFrom("1", createMessage("second")))).toBe("deny");
});
