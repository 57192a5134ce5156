import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { createAdmin, createGuard, loadPolicy, memoryStore } from "@checkrein/core";
import { startGateway } from "@checkrein/gateway";
import { sqliteStore } from "@checkrein/store-sqlite";
import { Ajv } from "ajv";
import { describe, expect, it } from "vitest";
import { createProject } from "./helpers/project.ts";
import { formatVerdict, replayRecords } from "./helpers/replay.ts";

const formatAgent = (name: string, scope = "scope: policy,") =>
  `agents:\n  ${name}:\n    declared_tools:\n      pay:\n        limits: [{ name: daily, ${scope} sum: variables.total, max: 100 }]\n`;
const FILES = {
  "root.yaml": "version: 1\ninclude: [team-*.yaml]\nvariables: { total: args.amount }\n",
  "team-a.yaml": formatAgent("a"),
  "team-b.yaml": formatAgent("b"),
};

async function recordPayments(policy, store) {
  const guard = createGuard({ policy, store, agent: "a" });
  for (const agent of ["a", "b"]) await guard.run({ agent, tool: "pay", args: { amount: 60 } }, () => "paid");
  return createAdmin({ store }).events();
}

describe("a policy in several files", () => {
  it("is checked as a whole, with each warning in its own file", async () => {
    const { run } = createProject({
      ...FILES,
      "team-a.yaml": formatAgent("a", ""),
      "team-b.yaml": formatAgent("b", ""),
    });
    const { code, stdout } = await run("check team-a.yaml root.yaml team-b.yaml");
    expect(code).toBe(0);
    expect(stdout).toMatch(
      /^team-b.yaml:5: warning: .*"daily".*\n +5 \| +limits.*\n.*\n\nroot.yaml is valid, with 1 warning.\n$/,
    );
  });

  it("has its unreached rules listed by file, also when a case file embeds it", async () => {
    const steps = "[{ call: pay, args: { amount: 101 }, expect: block }]";
    const policy = "{ version: 1, include: [team-*.yaml], variables: { total: amount } }";
    const { run } = createProject({
      ...FILES,
      "c.yaml": `policy: ${policy}\nagent: a\ncases: [{ name: n, steps: ${steps} }]`,
    });
    const { passed, unreached } = JSON.parse((await run("test --json c.yaml")).stdout);
    expect([passed, unreached]).toMatchObject([1, [{ file: "team-b.yaml", line: 5 }]]);
  });

  it("is replayed with one total, which an incomplete record of any agent makes uncertain", async () => {
    const policy = await loadPolicy(join(createProject(FILES).cwd, "root.yaml"));
    const events = await recordPayments(policy, memoryStore());
    const replay = async (records) =>
      (await replayRecords(policy, records)).map(({ decision }) => formatVerdict(decision));
    expect(await replay(events)).toEqual(["allow", "block limits"]);
    const redacted = { ...events[0], args: { amount: "[redacted]" }, scrubbed: ["args"] };
    expect(await replay(events.with(0, redacted))).toEqual(["unknown", "unknown"]);
  });

  it("is printed by its digest, and by the line that decided a call", async () => {
    const { cwd, run } = createProject(FILES);
    const policy = await loadPolicy(join(cwd, "root.yaml"));
    const store = await sqliteStore(join(cwd, "s.db"));
    await (await startGateway({ policy, store, port: 0 })).close();
    const { call } = (await recordPayments(policy, store)).at(-1);
    await store.close();
    const [line, text, unknown] = await Promise.all(
      [`--call ${call}`, policy.digest, "0000"].map((input) => run(`policy --store s.db ${input}`)),
    );
    expect(line.stdout).toMatch(/team-b.yaml:5 in the policy .*\n> {4}5 \| +limits: /s);
    expect(text.stdout).toContain(`team-a.yaml\n${FILES["team-a.yaml"]}`);
    expect(unknown).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('no text for the policy "0000"'),
    });
  });

  it("is valid in the JSON Schema, file by file", () => {
    const isValid = new Ajv().compile(
      JSON.parse(readFileSync(new URL("../dist/policy.schema.json", import.meta.url), "utf8")),
    );
    const documents = [
      { version: 1, include: ["a.yaml"] },
      { variables: { cap: 5 } },
      { version: 1 },
      { mode: "warn", agents: {} },
    ];
    expect(documents.map((document) => isValid(document))).toEqual([true, true, false, false]);
  });
});

describe("check of a module", () => {
  const formatDefinition = (rules: string) =>
    `{ version: 1, agents: { a: { declared_tools: { pay: { ${rules} } } } } }`;
  const formatModule = (rules: string) =>
    `import { definePolicy } from "@checkrein/core";\nenum Cap { Low = 1 }\nconsole.log("noise");\nexport const policy = definePolicy(${formatDefinition(rules)});`;

  it("reports a policy's errors and warnings by their paths", async () => {
    const { cwd, run } = createProject({
      "error.ts": formatModule("max_amont: Cap.Low"),
      "warning.ts": formatModule('max_amount: Cap.Low, needs_approval: "amount > 5"'),
      "plain.cjs": `module.exports = ${formatDefinition("")};`,
      "none.mjs": "export const cap = 1;",
    });
    mkdirSync(join(cwd, "node_modules/@checkrein"), { recursive: true });
    symlinkSync(
      fileURLToPath(new URL("../../core", import.meta.url)),
      join(cwd, "node_modules/@checkrein/core"),
    );
    const [{ code, stdout }, none] = await Promise.all([
      run("check error.ts warning.ts plain.cjs"),
      run("check none.mjs"),
    ]);
    expect(code).toBe(1);
    expect(stdout).toMatch(
      /^error.ts: error: Unknown key "max_amont".\n +at agents.a.declared_tools.pay.max_amont\n/,
    );
    expect(stdout).toMatch(
      /warning.ts: warning: Nobody.*\n +at agents.a.declared_tools.pay.needs_approval\n/,
    );
    expect(stdout).toContain("plain.cjs is valid.");
    expect(none).toMatchObject({ code: 2, stderr: expect.stringContaining("exports no policy") });
  });
});
