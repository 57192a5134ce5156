import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { definePolicy, evaluate, loadPolicy, parsePolicy } from "../../../src/index.ts";
import { findPolicyWarnings } from "../../../src/internal/authoring.ts";

const ROOT = "version: 1\ninclude: [teams/*.yaml]\n";
const formatAgent = (name, rules = "{}") => `agents:\n  ${name}:\n    declared_tools:\n      pay: ${rules}\n`;

/** Returns the path of `root.yaml`, in a directory whose name is not a valid glob for itself. */
function writeFiles(files) {
  const directory = mkdtempSync(join(tmpdir(), "checkrein [include] "));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  for (const [name, text] of Object.entries({ "root.yaml": ROOT, ...files })) {
    mkdirSync(dirname(join(directory, name)), { recursive: true });
    writeFileSync(join(directory, name), text);
  }
  return join(directory, "root.yaml");
}

async function listErrorLines(files) {
  const root = writeFiles(files);
  const error = await loadPolicy(root).catch((thrown) => thrown);
  return error.message.replaceAll(`${dirname(root)}/`, "").split("\n");
}

test("agents, workflows and variables are merged, and each rule keeps its file and line", async () => {
  const root = writeFiles({
    "root.yaml": `${ROOT}deny_tools: [drop]\n${formatAgent("sales")}`,
    "teams/billing.yaml": formatAgent("billing", "{ max_amount: variables.cap }"),
    "teams/shared.yaml":
      "version: 1\nvariables: { cap: 5 }\nworkflows: { po: { initial: a, transitions: { a: [b] } } }",
    "teams/.#billing.yaml": "an editor's lock file",
  });
  const policy = await loadPolicy(pathToFileURL(root));
  expect(policy.agents).toEqual(["sales", "billing"]);
  expect(policy.getWorkflow("po").initial).toBe("a");
  const locate = (tool) => evaluate(policy, { agent: "billing", tool, args: { amount: 6 } }).place;
  expect(locate("pay")).toMatchObject({ file: join(dirname(root), "teams/billing.yaml"), line: 4 });
  expect(locate("drop")).toMatchObject({ file: root, line: 3 });
});

test("the digest covers every file, and not how the rules are divided among files", async () => {
  const getDigest = async (cap) =>
    (await loadPolicy(writeFiles({ "teams/a.yaml": formatAgent("a", `{ max_amount: ${cap} }`) }))).digest;
  expect(await getDigest(1)).not.toBe(await getDigest(2));
  expect(await getDigest(1)).toBe(parsePolicy(`version: 1\n${formatAgent("a", "{ max_amount: 1 }")}`).digest);
});

test("a file is included once, and the root file never", async () => {
  const root = writeFiles({
    "root.yaml": `version: 1\ninclude: ["**/*.yaml", ./teams/a.yaml, 'teams\\a.yaml']`,
    "teams/a.yaml": formatAgent("a"),
  });
  expect((await loadPolicy(root)).files.map(({ file }) => file)).toEqual([
    root,
    join(dirname(root), "teams/a.yaml"),
  ]);
});

test.each([
  ["agent", formatAgent("x")],
  ["variable", "variables:\n  x: 1\n"],
  ["workflow", "workflows:\n  x: { initial: a, transitions: { a: [b] } }\n"],
])("the same %s in two files is an error that names both", async (noun, text) => {
  const files = { "teams/a.yaml": text, "teams/b.yaml": `#\n${text}`, "teams/c.yaml": formatAgent("c") };
  expect(await listErrorLines(files)).toEqual([
    `teams/b.yaml:3: The ${noun} "x" is already defined at teams/a.yaml:2. Keep one, or rename one.`,
  ]);
});

test.each([
  ["", "teams/a.yaml:1: The file defines nothing."],
  ["version: 1\n# To do", "teams/a.yaml:1: The file defines nothing."],
  ["agents:", 'teams/a.yaml:1: "agents" has no value.'],
  ["agnets: {}", 'teams/a.yaml:1: Unknown key "agnets". Did you mean "agents"?'],
  [`${formatAgent("a")}mode: "off"`, 'teams/a.yaml:5: Only the root file can set "mode".'],
  [`include: [b.yaml]\n${formatAgent("a")}`, 'teams/a.yaml:1: Only the root file can set "include".'],
  ["agents: { a: ", "teams/a.yaml:1: This is not valid YAML"],
  [Buffer.from([0x61, 0xe9, 0x3a]), "teams/a.yaml: The file is not UTF-8"],
  [formatAgent("__proto__"), 'teams/a.yaml:2: "__proto__" cannot be a name.'],
  [formatAgent("a", "{ max_amount: variables.cap }"), "teams/a.yaml:4: variables.cap is not defined."],
])("the included file %j is a load error", async (text, message) => {
  expect(await listErrorLines({ "teams/a.yaml": text })).toEqual([expect.stringContaining(message)]);
});

test.each([
  ["[teams/*.yaml, taems/*.yaml]", '"taems/*.yaml" matches no file'],
  ["[teams]", '"teams" matches no file'],
  ["teams/a.yaml", '"include" must be a list'],
])("include: %s is a load error", async (include, message) => {
  const files = { "root.yaml": `version: 1\ninclude: ${include}`, "teams/a.yaml": formatAgent("a") };
  expect(await listErrorLines(files)).toEqual([expect.stringContaining(`root.yaml:2: ${message}`)]);
});

test("equal errors and warnings on the same line of two files are both reported", async () => {
  const createFiles = (rules) => ({
    "teams/a.yaml": formatAgent("a", rules),
    "teams/b.yaml": formatAgent("b", rules),
  });
  expect(await listErrorLines(createFiles("{ max_amont: 1 }"))).toHaveLength(2);
  const policy = await loadPolicy(writeFiles(createFiles("{ max_amount: 1, needs_approval: amount > 2 }")));
  expect(findPolicyWarnings(policy)).toHaveLength(2);
});

test("limits that conflict across files name both", async () => {
  const formatLimit = (per) => `{ limits: [{ name: daily, scope: policy, per: ${per}, max: 1 }] }`;
  const files = {
    "teams/a.yaml": formatAgent("a", formatLimit("1d")),
    "teams/b.yaml": formatAgent("b", formatLimit("1h")),
  };
  expect(await listErrorLines(files)).toEqual([expect.stringMatching(/^teams\/b.yaml:4: .*teams\/a.yaml:4/)]);
});

test("a policy that is not loaded from a file cannot include", () => {
  expect(() => parsePolicy(`${ROOT}${formatAgent("a")}`)).toThrow("Load it with loadPolicy");
  expect(() => definePolicy({ version: 1, include: ["a.yaml"], agents: {} })).toThrow(
    "Load it with loadPolicy",
  );
});
