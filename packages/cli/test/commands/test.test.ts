import { describe, expect, it } from "vitest";
import { createProject, formatPolicy } from "../helpers/project.ts";

describe("test", () => {
  const cases = (step: string) => `policy: p.yaml\ncases:\n  - name: big\n    steps:\n      - ${step}\n`;
  const files = {
    "p.yaml": formatPolicy("pay:\n  max_amount: 10\n  needs_approval: amount > 5"),
    "cap.yaml": cases("{ call: pay, args: { amount: 11 }, expect: block }"),
    "ask.yaml": cases("{ call: pay, args: { amount: 6 }, expect: ask }"),
    "wrong.yaml": cases("{ call: pay, args: { amount: 11 }, expect: allow }"),
    "typo.yaml": cases("{ call: pay, expct: allow }"),
  };

  it("lists the rules that none of the files reached", async () => {
    const { run } = createProject(files);
    expect(await run("test cap.yaml")).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/1 rule:\n {2}p.yaml:7 /),
    });
    expect((await run("test --strict cap.yaml")).code).toBe(1);
    expect(JSON.parse((await run("test --json --strict cap.yaml ask.yaml")).stdout)).toMatchObject({
      ok: true,
      passed: 2,
      unreached: [],
    });
  });

  it("shows the step, the expected verdict and the rule, and continues after an invalid file", async () => {
    const { code, stdout } = await createProject(files).run("test typo.yaml wrong.yaml");
    expect(code).toBe(1);
    expect(stdout).toMatch(
      /typo.yaml:5:.*expct.*wrong.yaml:5: step 1, pay\s+expected +allow\s+got +block\s+decided by +max_amount, p.yaml:6/s,
    );
    expect((await createProject(files).run("test absent.yaml")).code).toBe(2);
  });
});
