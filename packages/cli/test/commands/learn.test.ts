import { describe, expect, it } from "vitest";
import { parse } from "yaml";
import { createProject } from "../helpers/project.ts";
import { createTranscript, toJsonLines } from "../helpers/replay.ts";

describe("learn", () => {
  it("writes a draft with its evidence", async () => {
    const calls = [
      ["issue_refund", { amount: 12.5 }, 1],
      ["issue_refund", { amount: 437 }, 1],
      ["get_order", {}, 1],
    ];
    const { run, read } = createProject({ "chats.jsonl": toJsonLines([createTranscript("c", calls)]) });
    expect((await run("learn --agent shop -o checkrein.yaml chats.jsonl")).code).toBe(0);
    expect(read("checkrein.yaml")).toMatch(/# 2 calls\. Risk: high.*# amount ran from 12.5 to 437\./s);
    expect(parse(read("checkrein.yaml")).agents).toEqual({
      shop: { declared_tools: { get_order: {}, issue_refund: { max_amount: 440, needs_approval: true } } },
    });
    expect((await run("learn -", "[]")).stderr).toMatch(/nothing to learn/);
  });
});
