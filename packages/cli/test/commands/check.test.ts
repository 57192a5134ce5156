import { describe, expect, it } from "vitest";
import { createProject, formatPolicy } from "../helpers/project.ts";

describe("check", () => {
  it("reports every error with its line and a fix", async () => {
    const { run } = createProject({
      "p.yaml": formatPolicy('a: { max_amont: 1 }\nb: { max_amount: "1,000" }'),
    });
    const { code, stdout } = await run("check p.yaml");
    expect(code).toBe(1);
    expect(stdout).toMatch(
      /^p.yaml:5:\d+: error: Unknown key.*\n +5 \| +a: { max_amont: 1 }\n +Did you mean "max_amount"/,
    );
    expect(stdout).toMatch(/p.yaml:6:.*a string, not a number.*has 2 mistakes/s);
    expect(await run("check none.yaml")).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("no such file"),
    });
  });

  it("fails on a warning only when strict, and loads the libraries that rules need", async () => {
    const rule = `require: [{ that: 'args.to.matches("^a+$") && domains("a@b.test") != []' }]`;
    const { run } = createProject({
      "p.yaml": formatPolicy(`a: { max_amount: 1, needs_approval: amount > 5, ${rule} }`),
    });
    const { code, stdout } = await run("check --json p.yaml");
    expect([code, JSON.parse(stdout)]).toMatchObject([
      0,
      { ok: true, findings: [{ severity: "warning", line: 5 }] },
    ]);
    expect((await run("check --strict p.yaml")).code).toBe(1);
  });
});
