import { parsePolicy } from "@checkrein/core";
import { describe, expect, it } from "vitest";
import { draftPolicy } from "../../src/authoring/draft.ts";
import { UsageCollector } from "../../src/authoring/usage.ts";
import { createTranscript, readEntries, replayRecords, toJsonLines } from "../helpers/replay.ts";

const createSession = (commands) =>
  createTranscript(
    "c",
    commands.map((command) => ["Bash", { command }, ""]),
  );

function learnDraft(commands) {
  const usage = new UsageCollector();
  for (const entry of readEntries(toJsonLines([createSession(commands)]))) usage.add(entry);
  return draftPolicy("checkrein.yaml", [...usage.agents], commands.length);
}

describe("a drafted shell rule", () => {
  it("allows only recorded ordinary commands, and blocks no recorded script", async () => {
    const allowed = ["git status && ls -l | head", "git diff main", "true", "npm test", "npm run test:unit"];
    const others = [
      "rm -r build",
      "find . -delete",
      "xargs ls",
      "npm run deploy",
      "git push",
      "git diff --output=a",
      "ls > a",
      "curl hunter2",
      'ls "',
    ];
    const draft = learnDraft([...allowed, ...others]);
    const calls = await replayRecords(parsePolicy(draft), [createSession([...allowed, ...others, "cat a"])]);
    expect(calls.map(({ decision }) => decision.verdict)).toEqual([
      ...allowed.map(() => "allow"),
      ...others.map(() => "ask"),
      "ask",
    ]);
    expect(draft).toContain("# git push (1 run)");
    expect(draft).not.toContain("hunter2");
  });

  it.each([[["ls"]], [`${"( ".repeat(70)}ls${" )".repeat(70)}`]])(
    "is replaced by approval if it would block a call: %#",
    (command) => {
      const draft = learnDraft(["ls", command]);
      expect(draft).toContain("needs_approval: true");
      expect(draft).not.toContain("shell:");
    },
  );
});
