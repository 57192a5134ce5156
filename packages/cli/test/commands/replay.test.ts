import { readFileSync } from "node:fs";
import { join } from "node:path";
import { sqliteStore } from "@checkrein/store-sqlite";
import { describe, expect, it } from "vitest";
import { createProject, formatPolicy } from "../helpers/project.ts";
import { createTranscript, toJsonLines } from "../helpers/replay.ts";
import { parseJsonLines } from "../helpers/server.ts";
import { runTraffic, SHOP_POLICY } from "../helpers/traffic.ts";

const ESCAPE = "\u001b";

describe("replay", () => {
  const policy = formatPolicy("pay: { max_amount: 10 }");
  const chats = toJsonLines([
    createTranscript(`c${ESCAPE}[2J`, [
      ["pay", { amount: 5 }, 1],
      ["pay", { amount: 50, card: "4242 4242 4242 4242" }, 1],
    ]),
  ]);

  it("prints a line for each call, or the changes by rule", async () => {
    const { run } = createProject({ "checkrein.yaml": policy });
    const lines = await run("replay --json -", chats);
    const call = { conversation: `c${ESCAPE}[2J`, tool: "pay" };
    expect(parseJsonLines(lines.stdout)).toEqual([
      { ...call, verdict: "allow", rule: null, reason: null },
      { ...call, verdict: "block", rule: "max_amount", reason: expect.stringContaining("cap of 10") },
    ]);
    expect(parseJsonLines((await run("replay --json --changed -", chats)).stdout)).toMatchObject([
      { verdict: "block", was: "allow" },
    ]);
    const text = await run("replay --fail-on-change -", chats);
    expect([lines.code, text.code]).toEqual([0, 1]);
    expect(text.stdout).toMatch(
      /^allow → block: max_amount, checkrein.yaml:5 {2}\(1 call\).*\[redacted\].*1 verdict would change/s,
    );
    expect(lines.stdout + text.stdout).not.toContain(ESCAPE);
  });

  it.each([
    [`${chats}\n{"id": 1, "messages": [}\n`, /line 3: This is not valid JSON/],
    [`${chats}{"messages": [{"role": "bot"}]}`, /line 2: Message 1 .*"bot", is unknown/],
    [`${chats}{"turns": []}`, /line 2: This is not a transcript/],
    [`[${chats}`, /ends before the array that opens on line 1/],
    ["", /no tool calls/],
  ])("reports the error in a file: %#", async (text, message) => {
    const { code, stderr } = await createProject({ "checkrein.yaml": policy, "f.jsonl": text }).run(
      "replay --fail-on-change f.jsonl",
    );
    expect([code, stderr.trim().split("\n")]).toEqual([2, [expect.stringMatching(message)]]);
  });

  it("gives the same output for a store and its export, and writes nothing", async () => {
    const { cwd, run } = createProject({ "checkrein.yaml": SHOP_POLICY });
    const store = await sqliteStore(join(cwd, "shop.db"));
    await runTraffic(3, { store, steps: 200 });
    await store.close();
    const before = readFileSync(join(cwd, "shop.db"));
    const fromStore = await run("replay --json --fail-on-change --fail-on-unknown --store shop.db");
    expect(fromStore).toMatchObject({ code: 0, stderr: "" });
    expect(parseJsonLines(fromStore.stdout).length).toBeGreaterThan(50);
    expect(await run("replay --json shop.db")).toEqual(fromStore);
    expect(await run("replay --json -", (await run("events --json --store shop.db")).stdout)).toEqual(
      fromStore,
    );
    expect(readFileSync(join(cwd, "shop.db")).equals(before)).toBe(true);
  });
});
