import { expect, it } from "vitest";
import { createProject } from "../helpers/project.ts";
import { createTranscript, toJsonLines } from "../helpers/replay.ts";
import { parseJsonLines } from "../helpers/server.ts";

const POLICY = `version: 1
agents:
  clerk:
    declared_tools:
      pay:
        require:
          - { name: has-reason, that: has(args.reason), else: Give a reason., mode: warn }
          - { name: small, that: amount <= 10, else: Pay less. }
`;

it("replay reports a rule in warn mode beside the verdicts that change", async () => {
  const { run } = createProject({ "checkrein.yaml": POLICY });
  const calls = [{ amount: 5 }, { amount: 50 }, { amount: 5, reason: "late" }].map((args) => [
    "pay",
    args,
    1,
  ]);
  const transcripts = toJsonLines([createTranscript("c1", calls)]);
  const { stdout } = await run("replay -", transcripts);
  expect(stdout).toMatch(
    /^allow → block: require "small", checkrein.yaml:8 {2}\(1 call\).*\n +amount = 50\n/s,
  );
  expect(stdout).toContain('Warning: require "has-reason", checkrein.yaml:7  (2 calls)');
  expect(stdout).toContain("1 verdict would change, 2 calls would get a warning.");
  const lines = parseJsonLines((await run("replay --json -", transcripts)).stdout);
  expect(lines.map(({ verdict, ruleName, warnings }) => [verdict, ruleName, warnings])).toEqual([
    ["allow", "has-reason", ["has-reason"]],
    ["block", "small", ["has-reason"]],
    ["allow", undefined, undefined],
  ]);
});

it("test fails on another name, reason or set of warnings, and shows the values", async () => {
  const expectations = [
    "rule_name: big",
    "reason_contains: more",
    "warns: []",
    "rule_name: small, reason_contains: less, warns: [has-reason]",
  ];
  const cases = expectations.map(
    (expectation) => `  - { name: a case, steps: [{ call: pay, args: { amount: 50 }, ${expectation} }] }\n`,
  );
  const { run } = createProject({
    "checkrein.yaml": POLICY,
    "cases.yaml": `policy: checkrein.yaml\ncases:\n${cases.join("")}`,
  });
  const { stdout } = await run("test --strict cases.yaml");
  expect(stdout).toMatch(
    /expected +the rule named big\n +got +small\n +decided by +require "small", checkrein.yaml:8/,
  );
  expect(stdout).toMatch(/expected +a reason that contains "more"/);
  expect(stdout).toMatch(/expected +no warnings\n +got +warnings from has-reason/);
  expect(stdout).toMatch(/condition +amount <= 10\n +values +amount = 50\n +warnings +require "has-reason"/);
  expect(stdout).toContain("1 case passed, 3 failed.");
  expect(stdout).not.toContain("No case reached");
});
