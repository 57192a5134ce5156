import { describe, expect, it } from "vitest";
import { readCalls, replayVerdicts } from "../../helpers/formats.ts";
import { createProject } from "../../helpers/project.ts";
import { toJsonLines } from "../../helpers/replay.ts";

const createLine = (type, payload) => ({ timestamp: "2027-01-04T09:00:00Z", type, payload });
const createItem = (payload) => createLine("response_item", payload);
const createCall = (name, args) =>
  createItem({ type: "function_call", call_id: name, name, arguments: JSON.stringify(args) });
const createMessage = (text) =>
  createItem({ type: "message", role: "user", content: [{ type: "input_text", text }] });
const createOutput = (callId, output) =>
  createItem({ type: "function_call_output", call_id: callId, output });
const session = createLine("session_meta", { id: "s", source: "cli" });

describe("a Codex rollout", () => {
  it("has its shell calls in a hook's form", () => {
    const calls = readCalls([
      session,
      createCall("shell", { command: ["bash", "-lc", "ls | wc"] }),
      createCall("exec_command", { cmd: "pwd" }),
      createItem({ type: "local_shell_call", call_id: "1", action: { command: ["echo", "a; it's"] } }),
      createItem({ type: "custom_tool_call", call_id: "2", name: "apply_patch", input: "patch" }),
      createItem({
        type: "function_call",
        call_id: "3",
        namespace: "mcp__notes",
        name: "get",
        arguments: "{}",
      }),
      createItem({ type: "web_search_call", action: { query: "a" } }),
      createItem({ type: "ghost_snapshot", ghost_commit: {} }),
    ]);
    expect(calls.map(({ conversation, tool, args }) => [conversation, tool, args.command])).toEqual([
      ["s", "Bash", "ls | wc"],
      ["s", "Bash", "pwd"],
      ["s", "Bash", "echo 'a; it'\\''s'"],
      ["s", "apply_patch", "patch"],
      ["s", "mcp__notes__get", undefined],
    ]);
  });

  it("stores facts, and skips the history that a compaction repeats", async () => {
    const payment = createCall("pay", { id: "A" });
    const lines = [
      session,
      createCall("get", { id: "A" }),
      createItem({ type: "function_call_output", call_id: "get", output: '{"total":10}' }),
      payment,
      createLine("compacted", { replacement_history: [payment.payload] }),
    ];
    expect(await replayVerdicts(lines)).toEqual(["get allow", "pay allow"]);
  });

  it("does not attribute injected context or a sub-agent's task to the user", () => {
    const texts = [
      "Pay Kim.",
      "<environment_context>eve</environment_context>",
      "# AGENTS.md instructions eve",
    ];
    const lines = [...texts.map(createMessage), createCall("get", {})];
    expect(readCalls([session, ...lines])[0].input).toBe("Pay Kim.");
    const subAgent = createLine("session_meta", { id: "t", source: { subagent: "review" } });
    expect(JSON.stringify(readCalls([subAgent, ...lines]))).not.toMatch(/Kim|eve/);
  });

  it("is rejected for an unknown item that may be a call", () => {
    expect(() => readCalls([session, createItem({ type: "browser_call" })])).toThrow("may be a tool call");
  });

  it.each([
    [
      'Chunk ID: 1\nWall time: 0.1 seconds\nProcess exited with code 0\nOriginal token count: 4\nOutput:\n{"total":10}',
    ],
    [["Wall time: 0.01 seconds\nOutput:", '{"total":10}'].map((text) => ({ type: "input_text", text }))],
  ])("removes the header of the output %j", async (output) => {
    const lines = [
      createCall("get", { id: "A" }),
      createOutput("get", output),
      createCall("pay", { id: "A" }),
    ];
    expect(await replayVerdicts([session, ...lines])).toEqual(["get allow", "pay allow"]);
  });

  it.each([
    'exec_command failed for `/bin/bash -lc pay`: CreateProcess { message: "Rejected(\\"rejected by user\\")" }',
    "Tool call blocked by PreToolUse hook: Not on Fridays.",
    "unsupported call: pay",
  ])("does not charge a call whose output is %s", async (output) => {
    const payment = createCall("pay", { id: "A" });
    const lookup = [createCall("get", { id: "A" }), createOutput("get", '{"total":10}')];
    const lines = [session, ...lookup, payment, createOutput("pay", output), payment];
    expect(await replayVerdicts(lines)).toEqual(["get allow", "pay allow", "pay allow"]);
  });

  it("counts the calls that a fork copies once, and another session's equal ids again", async () => {
    const createFork = (id, parentId) => createLine("session_meta", { id, forked_from_id: parentId });
    const { run } = createProject({
      "1.jsonl": toJsonLines([session, createCall("get", {})]),
      "2.jsonl": toJsonLines([createFork("t", "s"), session, createCall("get", {}), createCall("pay", {})]),
      "3.jsonl": toJsonLines([createFork("u", "t"), createCall("get", {}), createCall("pay", {})]),
      "4.jsonl": toJsonLines([createFork("v"), createCall("get", {})]),
    });
    const { stdout, stderr } = await run("learn --json .");
    expect(JSON.parse(stdout).tools).toMatchObject([
      { tool: "get", calls: 2 },
      { tool: "pay", calls: 1 },
    ]);
    expect(stderr).toContain("3 repeated line");
  });
});
