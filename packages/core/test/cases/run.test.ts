import { readdirSync } from "node:fs";
import { mkdtemp, readFile, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { runCaseFile } from "../../src/cases.ts";

const directory = new URL("./", import.meta.url);

async function runCaseText(text) {
  const file = join(await mkdtemp(join(tmpdir(), "checkrein-cases-")), "cases.yaml");
  await writeFile(file, text);
  return runCaseFile(file);
}

const createCaseFile = (tool, steps) => `
policy: { version: 1, agents: { a: { declared_tools: { pay: ${tool} } } } }
cases:
  - name: one
    steps:
${steps.map((step) => `      - ${step}`).join("\n")}
`;

describe("case files", () => {
  it.each(readdirSync(directory).filter((name) => name.endsWith(".yaml")))("%s passes", async (name) => {
    const results = await runCaseFile(new URL(name, directory));
    expect(results.length).toBeGreaterThan(0);
    expect(results.filter(({ passed }) => !passed)).toEqual([]);
  });

  it("fails when a policy is loosened, and names the step", async () => {
    const text = await readFile(new URL("declared.yaml", directory), "utf8");
    const [first] = await runCaseText(text.replace("max_amount: 100 ", "max_amount: 9000 "));
    expect(first.failure).toMatchObject({
      step: 3,
      line: 22,
      call: "issue_refund",
      expected: "block",
      got: "allow",
    });
  });

  it.each([
    ["{ needs_approval: true }", "{ call: pay, expect: block }", "block"],
    ["{ needs_approval: true }", "{ call: pay }", "nobody to be asked"],
    ["{}", "{ call: pay, answer: approve, expect: allow }", "someone to be asked"],
    ["{ max_amount: 1 }", "{ call: pay, expect: block, rule: limits }", "rule limits"],
    ["{}", "{ call: pay, returns: 1, sees: 2 }", "to see 2"],
    ["{}", "{ call: pay, guidance: true }", "guidance"],
  ])("with %s, fails %s", async (tool, step, expected) => {
    const [{ failure }] = await runCaseText(createCaseFile(tool, [step]));
    expect(failure?.expected).toBe(expected);
  });

  it("accepts a list of approvals", async () => {
    const tool = `{ needs_approval: true, approvers: { count: 2, that: '"finance" in approver.roles' } }`;
    const [result] = await runCaseText(
      createCaseFile(tool, [
        "{ call: pay, answer: [{ by: a, roles: [finance] }, { by: b, roles: [finance] }], expect: allow }",
        "{ call: pay, answer: [{ by: a, roles: [finance] }, { by: a, roles: [finance] }], expect: ask }",
        "{ call: pay, answer: [{ by: a, roles: [finance] }, { by: b }], expect: block, rule: needs_approval }",
      ]),
    );
    expect(result.failure).toBeUndefined();
  });

  it("names the line of an error in a step", async () => {
    await expect(runCaseText(createCaseFile("{}", ["{ call: pay, expct: allow }"]))).rejects.toThrow(
      /:6: .*expct.*expect/,
    );
  });
});
