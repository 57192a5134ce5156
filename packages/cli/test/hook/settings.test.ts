import { execFileSync, spawnSync } from "node:child_process";
import { lstatSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { HOSTS } from "../../src/hook/hosts/index.ts";
import {
  addHooks,
  createHookEntry,
  listInstalledHooks,
  readRunArguments,
  removeHooks,
} from "../../src/hook/settings.ts";
import { SettingsFile } from "../../src/hook/settings-file.ts";
import { createTempDirectory } from "../helpers/cli.ts";

const createEntry = (policy) =>
  createHookEntry(HOSTS.gemini, ["checkrein", "hook", "run", "--policy", policy], 1000);

function createSettings(content, syntax = HOSTS.gemini.settingsSyntax) {
  const path = join(createTempDirectory(), "settings.json");
  if (content !== undefined) writeFileSync(path, content, { mode: 0o600 });
  const edit = async (change) => {
    const file = await SettingsFile.read(path, syntax);
    change(file);
    return file.save();
  };
  return {
    path,
    readText: () => readFileSync(path, "utf8"),
    listHooks: async () => listInstalledHooks(await SettingsFile.read(path, syntax)),
    install: (policy = "a.yaml") => edit((file) => addHooks(file, HOSTS.gemini, createEntry(policy))),
    uninstall: () => edit((file) => removeHooks(file, listInstalledHooks(file))),
  };
}

const OTHER_HOOKS = {
  theme: "dark",
  hooks: { BeforeTool: [{ matcher: "x", hooks: [{ command: "./audit.sh" }] }] },
};
const indent = (space) => `${JSON.stringify(OTHER_HOOKS, null, space)}\n`;

it.each([
  ["two spaces", indent(2)],
  ["tabs", indent("\t")],
  ["CRLF", indent(4).replaceAll("\n", "\r\n")],
  ["no hooks", '{\n  "theme": "dark"\n}\n'],
  ["comments", indent(2).replace('  "theme"', '  // Mine.\n  /* "a": 1, */\n  "theme"')],
])("installs once into a file with %s, and uninstalls to the same bytes", async (_, content) => {
  const settings = createSettings(content);
  expect([await settings.install(), await settings.install(), await settings.install("b.yaml")]).toEqual([
    true,
    false,
    true,
  ]);
  expect(await settings.listHooks()).toMatchObject(Array(3).fill({ entry: createEntry("b.yaml") }));
  if (content.includes("\r")) expect(settings.readText()).not.toMatch(/[^\r]\n/);
  expect([await settings.uninstall(), await settings.uninstall()]).toEqual([true, false]);
  expect(settings.readText()).toBe(content);
  expect(statSync(settings.path).mode & 0o777).toBe(0o600);
});

it.each([
  ["nothing", ""],
  ["one line", JSON.stringify(OTHER_HOOKS)],
  ["a last comment", '{\n  "a": 1 // Mine, too.\n}'],
  ["only a comment", "// Mine.\n{ // Mine.\n}"],
  ["a comment among hooks", '{"hooks": {"BeforeTool": [{"hooks": []} // Mine.\n]}}'],
])("keeps every other token of a file with %s", async (_, content) => {
  const settings = createSettings(content);
  await settings.install();
  await settings.uninstall();
  expect(await settings.listHooks()).toEqual([]);
  expect(settings.readText().replace(/\s/g, "")).toBe(content.replace(/\s/g, "") || "{}");
});

it("removes only its own entry from a shared group", async () => {
  const group = (...hooks) => JSON.stringify({ hooks: { BeforeTool: [{ hooks }] } });
  const other = { command: "echo checkrein" };
  const settings = createSettings(
    group(createEntry("a"), other, { command: "npx checkrein hook run --host gemini" }),
  );
  await settings.uninstall();
  expect(settings.readText()).toBe(group(other));
});

it.each([
  ["claude", true],
  ["codex", false],
  ["gemini", false],
])("keeps a byte-order mark only if the host can read it: %s", async (host, isKept) => {
  const settings = createSettings("\uFEFF{}", HOSTS[host].settingsSyntax);
  await settings.install();
  expect(settings.readText().startsWith("\uFEFF")).toBe(isKept);
});

it("writes through a symbolic link", async () => {
  const [target, link] = [createSettings("{}"), createSettings()];
  symlinkSync(target.path, link.path);
  await link.install();
  expect(lstatSync(link.path).isSymbolicLink()).toBe(true);
  expect(await target.listHooks()).toHaveLength(3);
});

it.each([
  ['{\n"a": 1,\n}', /settings\.json:3: invalid JSON/],
  ["// Mine.\n{}", /settings\.json:1: invalid JSON/],
  ["[]", /expected a JSON object/],
  ['{"hooks": {}, "hooks": {}}', /"hooks" is given twice/],
  ['{"hooks": []}', /must be an object/],
  ['{"hooks": {"AfterTool": {}}}', /an array for each event/],
])("rejects %j, and leaves it unchanged", async (content, message) => {
  const settings = createSettings(content, HOSTS.claude.settingsSyntax);
  await expect(settings.install()).rejects.toThrow(message);
  expect(settings.readText()).toBe(content);
});

it("quotes each word for the shell, and blocks if the program is missing", () => {
  const path = '/a b/it\'s $HOME `x` "y" \\ ~*';
  const { command } = createHookEntry(HOSTS.claude, ["printf", "%s", path], 1000);
  expect(execFileSync("sh", ["-c", command], { encoding: "utf8" })).toBe(path);
  expect(readRunArguments(createEntry(path).command)).toEqual(["--policy", path]);
  const missing = createHookEntry(HOSTS.gemini, [join(createTempDirectory(), "node")], 1000);
  expect(spawnSync("sh", ["-c", missing.command]).status).toBe(2);
});
