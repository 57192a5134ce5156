import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, it } from "vitest";
import { createTempDirectory, runCli } from "../helpers/cli.ts";

const resolveFromRoot = (path: string) => fileURLToPath(new URL(`../../../../${path}`, import.meta.url));
const CASES = resolveFromRoot("../shared/cases");
const CONVERSATIONS = resolveFromRoot("../shared/airline/conversations.jsonl");

const parseVerdicts = (text: string) =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .map(({ conversation, tool, verdict }) => ({ conversation, tool, verdict }));

it.each([
  ["checkrein.yaml", "expected.jsonl"],
  ["provenance.yaml", "expected-provenance.jsonl"],
])("replay with %s gives the airline's 572 verdicts", async (policyFile, expectedFile) => {
  const policy = resolveFromRoot(`examples/airline/${policyFile}`);
  const { stdout } = await runCli([
    "replay",
    "--policy",
    policy,
    "--now",
    "2024-05-15T15:00:00Z",
    "--json",
    CONVERSATIONS,
  ]);
  expect(parseVerdicts(stdout)).toHaveLength(572);
  expect(parseVerdicts(stdout)).toEqual(
    parseVerdicts(readFileSync(resolveFromRoot(`../shared/airline/${expectedFile}`), "utf8")),
  );
});

it("learn drafts a policy that passes check, and blocks none of them", async () => {
  const cwd = createTempDirectory();
  await runCli(["learn", "--out", "checkrein.yaml", CONVERSATIONS], { cwd });
  expect((await runCli(["check", "--strict"], { cwd })).code).toBe(0);
  const { stdout } = await runCli(["replay", "--json", CONVERSATIONS], { cwd });
  expect(new Set(parseVerdicts(stdout).map(({ verdict }) => verdict))).toEqual(new Set(["allow", "ask"]));
});

it("test passes every case file", async () => {
  const files = readdirSync(CASES).filter((name) => name.endsWith(".yaml"));
  const { code, stdout } = await runCli(["test", ...files], { cwd: CASES });
  expect([code, stdout.match(/^pass /gm).length]).toEqual([0, files.length]);
});

it("test fails each when its policy is loosened", async () => {
  const cwd = createTempDirectory();
  const files = readdirSync(CASES).filter((name) => name.endsWith(".yaml"));
  for (const name of files) {
    const text = readFileSync(join(CASES, name), "utf8");
    writeFileSync(join(cwd, name), text.replace(/^( +)version: 1$/m, "$&\n$1mode: warn"));
  }
  const { code, stdout } = await runCli(["test", "--json", ...files], { cwd });
  expect(code).toBe(1);
  expect(JSON.parse(stdout).files.map(({ cases }) => cases.some(({ passed }) => !passed))).toEqual(
    files.map(() => true),
  );
});
