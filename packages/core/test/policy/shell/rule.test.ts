import { describe, expect, test } from "vitest";
import { summarizeTool } from "../../../src/policy/tool-summary.ts";
import { findPolicyWarnings } from "../../../src/policy/warnings.ts";
import { createFixture, createPolicy, getVerdict, SECRET } from "../../fixture.ts";

const RULE = { argument: "command", allow: ["ls"], ask: ["git push"], deny: ["rm"] };
const createTools = (rule = {}, rules = {}) => ({ Bash: { shell: { ...RULE, ...rule }, ...rules } });

function setUp(rule, { rules, ...options } = {}) {
  const fixture = createFixture(createTools(rule, rules), options);
  return { ...fixture, run: (command) => fixture.call("Bash", { command }) };
}

describe("approval", () => {
  test("a request names each command, and the approved call runs", async () => {
    const requests = [];
    const approver = (approval) => {
      requests.push(approval);
      return { approved: true, by: "kim" };
    };
    const { run } = setUp({ otherwise: "ask", name: "commands" }, { approver });
    expect(await getVerdict(run("ls; git push; make install"))).toBe("allow");
    expect(requests).toMatchObject([
      { ruleName: "commands", reason: expect.stringMatching(/`git push`.*`make install`/) },
    ]);
  });

  test("a later rule blocks before anyone is asked", async () => {
    const rules = { limits: [{ name: "none", max: 0 }] };
    const { run } = setUp({}, { rules, approver: () => expect.unreachable() });
    expect(await getVerdict(run("git push"))).toBe("block limits");
  });

  test("a request has the explanations of both `provenance` and `shell`", async () => {
    const rules = { provenance: [{ argument: "command", from: ["user"], on_violation: "ask" }] };
    const { guard } = setUp({}, { rules });
    const { approval } = await guard.preCheck({ tool: "Bash", args: { command: "git push" }, user: "ana" });
    expect(approval.reason).toMatch(/command.*`git push`/);
  });

  test("a reviewer's edit is evaluated", async () => {
    const { guard, admin } = setUp();
    const { approval } = await guard.preCheck({ tool: "Bash", args: { command: "git push" }, user: "ana" });
    await expect(admin.approve(approval.id, { by: "kim", args: { command: "rm x" } })).rejects.toThrow(
      "`rm`",
    );

    const { run, ran } = setUp(
      {},
      { approver: () => ({ approved: true, by: "kim", args: { command: "rm x" } }) },
    );
    expect(await getVerdict(run("git push"))).toBe("block shell");
    expect(ran).toEqual([]);
  });
});

test.each([
  ["the rule's warn mode", { mode: "warn" }, {}],
  ["the policy's warn mode", {}, { mode: "warn" }],
])("%s records a violation and runs the call", async (_, rule, policy) => {
  const { run, ran, admin } = setUp(rule, { policy });
  await run("rm x");
  await run("git push");
  expect(ran).toHaveLength(2);
  expect((await admin.stats()).warned).toBe(2);
});

test("the rules of `every_tool` and of the tool both apply", async () => {
  const every_tool = { shell: { argument: "command", allow: ["ls", "cat"], deny: ["ls -R"] } };
  const { run } = setUp({}, { policy: { clerk: { every_tool } } });
  const verdicts = await Promise.all(["ls", "cat", "ls -R"].map((script) => getVerdict(run(script))));
  expect(verdicts).toEqual(["allow", "block shell", "block shell"]);
});

test("a reason has no operand of the command", async () => {
  const { reason } = await setUp().run(`curl ${SECRET} kim@ledger.test`);
  expect(reason).toBe("The call to Bash did not run. The command `curl` is not one that the policy allows.");
});

test("no event or approval quotes a word of a redacted script", async () => {
  for (const options of [{}, { mode: "warn" }, { otherwise: "ask" }]) {
    const approver = () => ({ approved: false, by: "kim" });
    const { run, admin } = setUp(options, { rules: { redact: [{ field: "command" }] }, approver });
    await run("unlock swordfish now");
    const records = JSON.stringify([await admin.events(), await admin.approvals()]);
    expect(records).toContain("not one that the policy allows");
    expect(records).not.toMatch(/unlock|swordfish/);
  }
});

test("a reason names a command that `redact` leaves in the script", async () => {
  const { run } = setUp({}, { rules: { redact: ["email"] } });
  expect((await run("git config user.email kim@ledger.test")).reason).toContain("`git config`");
});

test.each([
  ["git clean -fdx push", "`git clean` has the words of `git push`"],
  ["git push > notes.txt", "also redirects output to a file"],
  ["PATH=. git push", "also assigns a variable"],
])("the request for %j says how it differs from the entry", async (command, expected) => {
  const { approval } = await setUp().guard.preCheck({ tool: "Bash", args: { command }, user: "ana" });
  expect(approval.reason).toContain(expected);
});

test.each(["ls (", "ls ( a", "ls \\\n (\nls", "ls `ls \\`ls ( a\\``", "ls <<E\n`ls (`\nE"])(
  "%j does not parse",
  async (script) => expect((await setUp().run(script)).reason).toContain("not valid Bash"),
);

test("`deny` matches a program with the suffix `.exe`", async () => {
  expect((await setUp({ otherwise: "ask" }).run("RM.exe x")).reason).toContain("denies the command `rm`");
});

test("a tool's summary covers the rule", () => {
  const summarize = (rule, schema) =>
    summarizeTool(createPolicy(createTools(rule)), "clerk", { name: "Bash", schema }, {});
  expect([summarize().mayAsk, summarize({ ask: [] }).mayAsk]).toEqual([true, false]);
  expect(summarize({ argument: "input.script" }).readsArgument(["input", "script"])).toBe(true);
  expect(summarize().readsArgument(["description"])).toBe(false);
  expect(() => summarize({}, { properties: { cmd: {} } })).toThrow("args.command");
});

test.each(["git *", "ls; rm", "ls > x", "$TOOL", "X=1 ls", "ls # x", " ", "'ls"])(
  "the entry %j is a load error",
  (entry) => expect(() => createPolicy(createTools({ deny: [entry] }))).toThrow("leading words"),
);

test.each([
  [{ allow: ["find", "rg"], ask: ["find -exec", "find -execdir", "find -ok", "rg --pre"] }, ["find", "rg"]],
  [{ allow: ["rg"], ask: ["rg --pre cat", "rg --hostname-bin"] }, ["rg"]],
  [{ allow: ["rg"], ask: ["rg --pre"], deny: ["rg --hostname-bin"] }, []],
  [{ allow: ["sed -n", "sort", "make test", "npx tsc", "uv run pytest"] }, []],
  ...["sed", "sort -u", "make", "npx", "npx -y", "npx node", "pnpm exec bash", "uv run python"].map(
    (entry) => [{ allow: [entry] }, [entry]],
  ),
])("`check` of %j warns of %j", (rule, expected) => {
  const warnings = findPolicyWarnings(createPolicy(createTools(rule), { workflows: {} }));
  expect(warnings.map(({ message }) => message.split('"')[1])).toEqual(expected);
});

test.each([
  ["allow", ["sed -n '1,200p;$=' a src/*.ts", "sed -n -E '/^a[[:space:]]\\/b/,+3p' a", "sort -rn -k2 a"]],
  ["allow", ["uniq", "uniq -c a", "git grep -n --only-matching a src/*", "make test -j4"]],
  ["block shell", ["sed -n '1e id' a", "sed -n wb a", "sed -n 's/a/b/w c' a", "sed -n '/a/p;/b/e' a"]],
  [
    "block shell",
    ["sed -n 1p -i.bak a", "sed -n 1p a --expr=e", "sed -n -f a", 'sed -n "$S" a', "sed -n 1p *"],
  ],
  ["block shell", ["sort -uo b a", "sort -ob a", "sort --out=b", "sort --compress=sh a", 'sort "-u$X" a']],
  [
    "block shell",
    ["uniq a b", "uniq - b", "uniq -- -a -b", "uniq a*", "git grep -nOsh a", "git grep --op=sh a"],
  ],
  ["block shell", ["make test deploy", "make test SHELL=./a", "make test --eval=a", "make test -j$N"]],
])("a program's own arguments give %s: %j", async (expected, commands) => {
  const { run } = setUp({ allow: ["sed -n", "sort", "uniq", "git grep", "make test"] });
  for (const command of commands) expect(await getVerdict(run(command)), command).toBe(expected);
});

test("`check` warns of an entry that can run other programs, or that allows nothing", () => {
  const expected = ["find", "xargs", "env", "bash", "git", "node -e", "find .", "./run.sh", "export"];
  const allow = [...expected, "git status", "npm test", "ls", "command -v"];
  const warnings = findPolicyWarnings(createPolicy(createTools({ allow }), { workflows: {} }));
  expect(warnings.map(({ message }) => message.split('"')[1])).toEqual(expected);
});
