import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createGuard, memoryStore, parsePolicy } from "@checkrein/core";
import { postgresStore } from "@checkrein/store-postgres";
import { isPostgresMissing, startPostgres } from "@checkrein/testing/postgres";
import { expect, it, onTestFinished } from "vitest";
import { createTempDirectory, runCli } from "../helpers/cli.ts";
import { createTranscript, toJsonLines } from "../helpers/replay.ts";

const POLICY = `version: 1
agents:
  shop:
    declared_tools:
      zahlé: { max_amount: 10, withhold_if: result == "secret" }
`;

async function runReplay(args: string[], files: Record<string, string | Buffer> = {}, env = {}) {
  const cwd = createTempDirectory();
  for (const [name, content] of Object.entries({ "checkrein.yaml": POLICY, ...files }))
    writeFileSync(join(cwd, name), content);
  const { stdout, stderr } = await runCli(["replay", "--json", ...args], { cwd, env });
  expect(stderr).toBe("");
  return stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

it("replay reads files in PowerShell's encodings", async () => {
  const saved = (text: string) => Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`, "utf16le");
  const calls = createTranscript("Zoë 🐎", [["zahlé", { amount: 11, memo: "🐎".repeat(20_000) }, "ok"]]);
  const files = { "checkrein.yaml": saved(POLICY), calls: saved(toJsonLines([calls])) };
  expect(await runReplay(["calls"], files)).toEqual([
    {
      conversation: "Zoë 🐎",
      tool: "zahlé",
      verdict: "block",
      rule: "max_amount",
      reason: expect.any(String),
    },
  ]);
});

it("replay keeps output in call order when a result comes much later", async () => {
  const calling = (conversation: string, length: number, name: string) => ({
    conversation,
    role: "assistant",
    tool_calls: Array.from({ length }, () => ({ name, args: { amount: 1 } })),
  });
  const others = Array.from({ length: 22 }, (_, i) => ({
    id: i,
    messages: [calling("", 1000, "other")],
  }));
  const result = { conversation: "slow", role: "tool", content: "secret" };
  const lines = await runReplay(["calls"], {
    calls: toJsonLines([calling("slow", 1, "zahlé"), ...others, result]),
  });
  expect(lines[0]).toMatchObject({ conversation: "slow", verdict: "withhold" });
  expect(lines.slice(1).map(({ conversation }) => conversation)).toEqual(
    others.flatMap(({ id }) => Array(1000).fill(`${id}`)),
  );
});

it("replay charges a pending call with --assume-approved", async () => {
  const held = "      pay: { needs_approval: true, limits: [{ name: once, max: 1 }] }\n";
  const calls = toJsonLines([
    createTranscript(
      "c",
      [1, 2].map((n) => ["pay", { n }, "ok"]),
    ),
  ]);
  const lines = await runReplay(["--assume-approved", "calls"], { "checkrein.yaml": POLICY + held, calls });
  expect(lines).toMatchObject([{ verdict: "ask" }, { verdict: "block", rule: "limits" }]);
});

it("replay gives unknown for a call whose facts were evicted to stay within --memory", async () => {
  const text = `${POLICY}      look: { remember: { as: orders, key: args.id } }
      pay: { require: [{ that: args.id in facts.orders }] }
`;
  const events = [];
  const guard = createGuard({
    policy: parsePolicy(text),
    store: memoryStore(),
    onEvent: (event) => events.push(event),
  });
  const run = (tool, conversation) => guard.run({ tool, args: { id: "O-1" }, conversation }, () => "ok");
  for (let i = 0; i < 1500; i++) await run("look", `c-${i}`);
  await run("pay", "c-0");
  await guard.close();
  const files = { "checkrein.yaml": text, log: toJsonLines(events) };
  expect((await runReplay(["log"], files)).at(-1)).toMatchObject({ tool: "pay", verdict: "allow" });
  expect((await runReplay(["--memory", "1", "log"], files)).at(-1)).toMatchObject({
    verdict: "unknown",
    reason: expect.stringContaining("Raise --memory"),
  });
});

it.skipIf(isPostgresMissing())("replay reads a PostgreSQL store", async () => {
  const postgres = await startPostgres();
  onTestFinished(() => postgres.close());
  const url = await postgres.createDatabase();
  const store = await postgresStore(url);
  const guard = createGuard({ policy: parsePolicy(POLICY), store });
  for (const [amount, result] of [
    [1, "ok"],
    [11, "ok"],
    [2, "secret"],
  ])
    await guard.run({ tool: "zahlé", args: { amount } }, () => result);
  await guard.close();
  await store.close();
  const lines = await runReplay([], {}, { CHECKREIN_STORE: url });
  expect(lines.map(({ verdict }) => verdict)).toEqual(["allow", "block", "withhold"]);
});
