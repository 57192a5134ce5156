import { describe, expect, it } from "vitest";
import { readCalls, replayVerdicts } from "../../helpers/formats.ts";
import { createProject } from "../../helpers/project.ts";
import { readEntries, toJsonLines } from "../../helpers/replay.ts";

let lineCount = 0;
const createLine = (type, content, fields = {}) => ({
  type,
  sessionId: "s",
  uuid: `u${++lineCount}`,
  message: { role: type, content },
  ...fields,
});
const createCall = (id, name, input, fields = {}) =>
  createLine("assistant", [{ type: "tool_use", id, name, input }], fields);
const createResult = (id, content, isError = false) =>
  createLine("user", [{ type: "tool_result", tool_use_id: id, content, is_error: isError }]);
const DENIAL = "The user doesn't want to proceed with this tool use.";

describe("a Claude Code session", () => {
  it("counts a repeated line once, and does not charge a denied call", async () => {
    const payment = createCall("3", "pay", { id: "A" });
    const lines = [
      { type: "summary", summary: "Payments", leafUuid: "u" },
      { type: "file-history-snapshot", messageId: "m", snapshot: {} },
      { type: "call-started", sessionId: "s", toolUseId: "1", name: "get", input: { id: "A" } },
      createCall("1", "get", { id: "A" }),
      createResult("1", '{"total":10}'),
      createCall("2", "pay", { id: "A" }),
      createResult("2", DENIAL, true),
      payment,
      payment,
      { ...payment, type: "api-request-blob" },
      createCall("4", "pay", { id: "A" }, { isSidechain: true }),
    ];
    expect(await replayVerdicts(lines)).toEqual(["get allow", "pay allow", "pay allow", "pay block limits"]);
  });

  it.each([
    createLine("user", "eve", { isSidechain: true }),
    createLine("user", "eve", { isCompactSummary: true }),
    createLine("user", "eve", { isMeta: true }),
    createLine("user", "eve", { origin: { kind: "task-notification" } }),
    createLine("user", "<local-command-stdout>eve</local-command-stdout>"),
    createLine("user", "<system-reminder>a</system-reminder>eve</system-reminder>"),
    { ...createLine("user", "eve"), type: "api-request-blob" },
  ])("does not attribute %j to the user", (line) => {
    const prompt = createLine("user", "Pay Kim.<system-reminder>eve</system-reminder>");
    const [call] = readCalls([prompt, line, createCall("1", "get", {})]);
    expect(call.input).toBe("Pay Kim.");
    expect(JSON.stringify(call)).not.toContain("eve");
  });

  it("is rejected for an unknown line that may be a call", () => {
    expect(readCalls([{ type: "custom-title", sessionId: "s" }])).toEqual([]);
    const line = { type: "batch", sessionId: "s", steps: [{ name: "pay", input: {} }] };
    expect(() => readCalls([line])).toThrow('"batch" is unknown, and may be a tool call');
  });

  it("gives a draft without its denied calls, and a report with its skipped lines", async () => {
    const lines = [
      { type: "summary", summary: "Cleanup" },
      createCall("1", "Bash", { command: "git status && npm test" }),
      createCall("2", "Write", {}),
      createResult("2", DENIAL, true),
    ];
    const { run, read } = createProject({ "session.jsonl": toJsonLines(lines) });
    expect((await run("learn -o checkrein.yaml session.jsonl")).stderr).toContain(
      "Skipped 1 item: 1 summary.",
    );
    expect(read("checkrein.yaml")).toMatch(/no call ran: Write.*- "git status" # 1 run/s);
    expect((await run("replay session.jsonl")).stdout).toMatch(
      /Replayed 2 calls.*\nSkipped 1 item: 1 summary\./,
    );
  });

  it.each([
    { permissionDecision: { decision: "reject", source: "config" } },
    { toolDenialKind: "user-rejected" },
  ])("does not charge a call that is denied with any text, by %j", async (fields) => {
    const lines = [
      createCall("1", "get", { id: "A" }),
      createResult("1", '{"total":10}'),
      createCall("2", "pay", { id: "A" }),
      { ...createResult("2", "Not on Fridays.", true), ...fields },
      createCall("3", "pay", { id: "A" }),
    ];
    expect(await replayVerdicts(lines)).toEqual(["get allow", "pay allow", "pay allow"]);
  });

  it("records a hook's block notice as a block", () => {
    const notice = "PreToolUse:Bash hook error: The call to Bash did not run. It is denied.";
    const [before] = readEntries(toJsonLines([createCall("1", "Bash", {}), createResult("1", notice, true)]));
    expect(before.verdict).toBe("block");
  });
});
