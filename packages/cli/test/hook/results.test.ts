import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { UNCHECKED_RESULT } from "../../src/hook/failure.ts";
import { createHook, readDecision, SECRET } from "../helpers/hook.ts";
import { parseJsonLines } from "../helpers/server.ts";

async function startCall(host, rules, command = "ls") {
  const hook = await createHook(host, { declared_tools: { "*": rules } });
  const call = hook.createShellCall(command);
  expect(await hook.send(call)).toBeUndefined();
  return { hook, call };
}

it.each([
  [
    "claude",
    {
      hookSpecificOutput: { updatedToolOutput: { stdout: expect.stringContaining("withheld"), stderr: "" } },
    },
  ],
  ["codex", { decision: "block", reason: expect.stringContaining("withheld") }],
  ["gemini", { decision: "deny", reason: expect.stringContaining("withheld") }],
])("withholds a result in the form that %s accepts", async (host, expected) => {
  const condition = '(type(result) == string ? result : result.stdout).contains("private")';
  const { hook, call } = await startCall(host, { withhold_if: condition });
  const output = await hook.send(hook.createResult(call, "private-output"));
  expect(output).toMatchObject(expected);
  expect(JSON.stringify(output)).not.toContain("private-output");
});

it("redacts Gemini's error, and counts it and an exit code as failures", async () => {
  const { hook, call } = await startCall("gemini", { redact: ["secret"] });
  const output = await hook.send(
    hook.createResult(call, { llmContent: "", error: { message: `No ${SECRET}` } }),
  );
  expect(output.reason).toContain("No [redacted]");
  await hook.send(call);
  await hook.send(hook.createResult(call, "Output: none\nExit Code: 2"));
  expect((await hook.listEvents()).filter((event) => event === "after allow failed")).toHaveLength(2);
});

it.each(["claude", "codex", "gemini"])("adds loop guidance to an unchanged result in %s", async (host) => {
  const { hook, call } = await startCall(host, { read_only: true });
  await hook.send(hook.createResult(call, "same"));
  await hook.send(call);
  const { hookSpecificOutput } = await hook.send(hook.createResult(call, "same"));
  expect(hookSpecificOutput.additionalContext).toContain("this same result 2 times");
});

it.each(["claude", "codex", "gemini"])("redacts a result whose call was pruned in %s", async (host) => {
  const { hook, call } = await startCall(host, { redact: ["secret"] });
  await hook.admin.prune({ before: Date.now(), by: "operator" });
  const output = JSON.stringify(await hook.send(hook.createResult(call, `a ${SECRET}`)));
  expect(output).toContain("a [redacted]");
  expect(output).not.toContain(SECRET);
});

describe("Claude Code", () => {
  it("passes on a failure that no rule changes", async () => {
    const { hook, call } = await startCall("claude", { redact: ["secret"] });
    expect(await hook.send(hook.createFailure(call, "Exit code 1"))).toBeUndefined();
    expect(await hook.send(hook.createBatch(call, "Exit code 1"))).toBeUndefined();
    expect(await hook.listEvents()).toEqual(["before allow", "after allow failed"]);
  });

  it.each([
    ["a failure has a secret", { redact: ["secret"] }, (hook, call) => hook.createFailure(call, SECRET)],
    ["the hook after the tool never ran", { redact: ["secret"] }, undefined],
    ["it rejected a replacement", { withhold_if: "true" }, (hook, call) => hook.createResult(call, SECRET)],
  ])("stops the session, also after pruning, if %s", async (_, rules, createInput) => {
    const { hook, call } = await startCall("claude", rules);
    if (createInput) await hook.send(createInput(hook, call));
    expect(await hook.send(hook.createBatch(call, SECRET))).toMatchObject({ continue: false });
    await hook.admin.prune({ before: Date.now(), by: "operator" });
    expect(await hook.send(hook.createPrompt("Go on."))).toMatchObject({ decision: "block" });
    expect(readDecision(await hook.send(hook.createShellCall("ls")))).toBe("deny");
    expect(await hook.send(hook.createPrompt("Go on.", { session_id: "new" }))).toBeUndefined();
  });

  it("lets only a process that loaded the erased session continue it", async () => {
    const { hook, call } = await startCall("claude", { redact: ["secret"] });
    const transcript_path = join(hook.cwd, "session.jsonl");
    const sendFrom = (processId, input) => {
      vi.stubEnv("CLAUDE_PID", processId);
      return hook.send({ session_id: "session", ...input, transcript_path });
    };
    const resume = { hook_event_name: "SessionStart", source: "resume" };
    const prompt = hook.createPrompt("Go on.");
    const block = { type: "tool_result", content: `é ${SECRET}`, tool_use_id: call.tool_use_id };
    const resultLine = JSON.stringify({ message: { content: [block] }, toolUseResult: SECRET });
    const transcript = `{"text":"é"}\n${resultLine}\n${resultLine}\n{"text":"last"}\n`;

    expect((await sendFrom("1", hook.createFailure(call, SECRET))).stopReason).toContain("claude --resume");
    expect((await sendFrom("1", prompt)).reason).toContain("/clear");
    writeFileSync(transcript_path, transcript);
    await sendFrom("2", resume);
    expect((await sendFrom("1", hook.createBatch(call, SECRET))).stopReason).toContain("claude --resume");
    await sendFrom("3", resume);
    await sendFrom("1", resume);
    await sendFrom("2", { ...resume, source: "compact" });

    const erased = readFileSync(transcript_path, "utf8");
    const erasedEntry = {
      message: { content: [{ ...block, content: expect.stringContaining("withheld") }] },
    };
    expect(Buffer.byteLength(erased)).toBe(Buffer.byteLength(transcript));
    expect(parseJsonLines(erased)).toEqual([{ text: "é" }, erasedEntry, erasedEntry, { text: "last" }]);
    for (const input of [prompt, { hook_event_name: "PreCompact" }]) {
      for (const id of ["1", "2", ""]) expect(await sendFrom(id, input)).toMatchObject({ decision: "block" });
      expect(await sendFrom("3", input)).toBeUndefined();
    }
    const next = hook.createShellCall("pwd");
    expect(await sendFrom("3", next)).toBeUndefined();
    await sendFrom("3", hook.createFailure(next, SECRET));
    expect(readDecision(await sendFrom("3", hook.createShellCall("date")))).toBe("deny");
  });

  it("goes on after a replacement that it accepted", async () => {
    const { hook, call } = await startCall("claude", { withhold_if: "true" });
    const { stdout } = (await hook.send(hook.createResult(call, "raw"))).hookSpecificOutput.updatedToolOutput;
    expect(await hook.send(hook.createBatch(call, stdout))).toBeUndefined();
  });

  it.each([
    ["Claude requested permissions to use Bash, but you haven't granted it yet.", "allow"],
    ["The user doesn't want to proceed with this tool use.", "allow"],
    ["Some other text.", "deny"],
  ])("releases a charge only for a denial: %s", async (text, expected) => {
    const { hook, call } = await startCall("claude", { limits: [{ name: "calls", max: 1 }] });
    expect(await hook.send(hook.createBatch(call, text))).toBeUndefined();
    expect(readDecision(await hook.send(hook.createShellCall("pwd")))).toBe(expected);
  });

  it("records an approved call whose result it could not check, and goes on", async () => {
    const hook = await createHook("claude", { declared_tools: { Bash: { needs_approval: true } } });
    const call = hook.createShellCall("git push");
    await hook.send(call);
    expect(await hook.send(hook.createBatch(call, UNCHECKED_RESULT))).toBeUndefined();
    expect((await hook.listEvents()).slice(1)).toEqual([
      "approval approved",
      "before allow",
      "after allow unknown",
    ]);
  });

  it("erases the part of a long output that it could not check", async () => {
    const { hook, call } = await startCall("claude", { redact: ["secret"] });
    const persistedOutputPath = join(hook.cwd, "output.txt");
    writeFileSync(persistedOutputPath, `start ${SECRET}`);
    const result = hook.createResult(call, { stdout: "start ghp_a1B2", stderr: "", persistedOutputPath });
    const { hookSpecificOutput } = await hook.send({
      ...result,
      transcript_path: join(hook.cwd, "session.jsonl"),
    });
    expect(hookSpecificOutput.updatedToolOutput.stdout).toContain("start");
    expect(JSON.stringify(hookSpecificOutput)).not.toMatch(/ghp_|output\.txt/);
    expect(readFileSync(persistedOutputPath, "utf8")).not.toContain(SECRET);
  });
});
