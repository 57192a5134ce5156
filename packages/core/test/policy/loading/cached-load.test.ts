import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { loadPolicyWithCache } from "../../../src/policy/loading/cached-load.ts";
import { PolicyError } from "../../../src/policy/loading/policy-error.ts";

const POLICY = `version: 1
agents:
  support:
    declared_tools:
      look_up:
      refund: &rules
        require:
          - that: args.amount < 100
          - that: args.amount > 0
      credit: *rules
`;

function createProject(files: Record<string, string>) {
  const directory = mkdtempSync(join(tmpdir(), "checkrein-"));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  const writeFile = (name, text) => writeFileSync(join(directory, name), text);
  for (const [name, text] of Object.entries(files)) writeFile(name, text);
  const values = new Map();
  const cache = { get: (key) => values.get(key), set: vi.fn((key, create) => values.set(key, create())) };
  const loadFile = (name = "policy.yaml") => loadPolicyWithCache(join(directory, name), cache);
  return { cache, writeFile, loadFile };
}

it("restores an unchanged policy with its digest, files and lines", async () => {
  const { cache, loadFile } = createProject({ "policy.yaml": POLICY });
  const [parsed, restored] = [await loadFile(), await loadFile()];
  expect(cache.set).toHaveBeenCalledOnce();
  expect([restored.digest, restored.files]).toEqual([parsed.digest, parsed.files]);
  for (const tool of ["look_up", "refund", "credit", "constructor"]) {
    const path = ["agents", "support", "declared_tools", tool, "require", 1, "else"];
    expect(restored.locate(path)).toEqual(parsed.locate(path));
  }
});

it("names the file that was loaded, when another has the same text", async () => {
  const { loadFile } = createProject({ "policy.yaml": POLICY, "copy.yaml": POLICY });
  await loadFile();
  expect((await loadFile("copy.yaml")).locate(["agents"]).file).toMatch(/copy\.yaml$/);
});

it("rejects a cached policy that has become invalid, each time", async () => {
  const { writeFile, loadFile } = createProject({ "policy.yaml": POLICY });
  await loadFile();
  writeFile("policy.yaml", POLICY.replace("require", "requier"));
  await expect(loadFile()).rejects.toThrow(PolicyError);
  await expect(loadFile()).rejects.toThrow(PolicyError);
});

it("reads a file that is newly included", async () => {
  const formatAgent = (name) => `agents: { ${name}: { declared_tools: {} } }`;
  const { writeFile, loadFile } = createProject({
    "policy.yaml": `include: ["*.yml"]\n${POLICY}`,
    "a.yml": formatAgent("billing"),
  });
  await loadFile();
  writeFile("b.yml", formatAgent("sales"));
  expect((await loadFile()).agents).toEqual(["support", "billing", "sales"]);
});
