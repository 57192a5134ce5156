import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test, vi } from "vitest";
import { createEngine } from "../../src/engine/local.ts";
import { evaluate, memoryStore } from "../../src/index.ts";
import { createFixture, createPolicy, getVerdict, returns } from "../fixture.ts";

const root = realpathSync(mkdtempSync(join(tmpdir(), "checkrein-paths-")));
afterAll(() => rmSync(root, { recursive: true }));
for (const directory of ["docs/sub/deep", "private/inner"])
  mkdirSync(join(root, directory), { recursive: true });
writeFileSync(join(root, "private/key"), "");
for (const [link, target] of Object.entries({
  "docs/out": "../private",
  "docs/inner": join(root, "private/inner"),
  "docs/chain": "out/key",
  "docs/dangling": "../private/new",
  "docs/deep": "sub/deep",
  "docs/cycle": "cycle",
  alias: "docs",
}))
  symlinkSync(target, join(root, link));

const IN_DOCS = `within(args.path, "${root}/docs")`;
const TOOLS = {
  read: { require: [{ that: IN_DOCS }] },
  read_alias: { require: [{ that: `within(args.path, "${root}/alias")` }] },
  read_public: { require: [{ that: `!within(args.path, "${root}/private")` }] },
};

describe.each([
  ["a guard", (tool, args) => createFixture(TOOLS).call(tool, args)],
  ["evaluate", (tool, args) => evaluate(createPolicy(TOOLS), { tool, args })],
])("within() in %s", (_, checkCall) => {
  const listVerdicts = (path) =>
    Promise.all(Object.keys(TOOLS).map((tool) => getVerdict(checkCall(tool, { path: `${root}/${path}` }))));

  test.each([
    "docs",
    "docs/new/file",
    "alias/new",
    "docs/deep/file",
    "docs/deep/../file",
    "docs/sub/../file",
  ])("allows %s", async (path) => expect(await listVerdicts(path)).toEqual(["allow", "allow", "allow"]));

  test.each([
    "docs/out/key",
    "docs/out/new/file",
    "docs/chain",
    "docs/dangling",
    "docs/inner/../key",
    "docs/absent/../out/key",
    "docs/deep/../../private/key",
    "docs/cycle/file",
  ])("blocks %s, also under negation", async (path) => {
    expect(await listVerdicts(path)).toEqual(["block require", "block require", "block require"]);
  });
});

test("the decision is recorded once, with the links that it followed", async () => {
  const { call, admin } = createFixture(TOOLS);
  await call("read", { path: `${root}/docs/chain` });
  const events = await admin.events();
  expect(events.map(({ resolvedPaths }) => resolvedPaths)).toEqual([
    { [`${root}/docs/chain`]: `${root}/private/key` },
  ]);
});

test.each([
  `args.paths.all(path, within(path, "${root}/docs"))`,
  `args.paths.filter(path, !within(path, "${root}/docs")) == []`,
])("%s resolves a long list in one round", async (that) => {
  const store = memoryStore();
  const transact = vi.spyOn(store, "transact");
  const { guard } = createFixture({ read: { require: [{ that }] } }, { store });
  const paths = Array.from({ length: 500 }, (_, index) => `${root}/alias/${index}`);
  expect(await getVerdict(guard.preCheck({ tool: "read", args: { paths } }))).toBe("allow");
  expect(transact).toHaveBeenCalledTimes(2);
});

test("a release from approval resolves the path again", async () => {
  const path = `${root}/docs/swapped`;
  const approver = () => {
    symlinkSync("../private/key", path);
    return { approved: true, by: "dana" };
  };
  const { call, ran } = createFixture({ read: { ...TOOLS.read, needs_approval: true } }, { approver });
  expect([await getVerdict(call("read", { path })), ran]).toEqual(["block require", []]);
});

test.each([
  ["docs/out/key", "block require"],
  ["alias/other", "allow"],
])("a reviewer's edit to %s is resolved", async (path, expected) => {
  const approver = () => ({ approved: true, by: "dana", args: { path: `${root}/${path}` } });
  const { call } = createFixture({ read: { ...TOOLS.read, needs_approval: true } }, { approver });
  expect(await getVerdict(call("read", { path: `${root}/docs/file` }))).toBe(expected);
});

test("withhold_if resolves a result's path, and keeps a withheld one out of the log", async () => {
  const { call, admin } = createFixture({ find: { withhold_if: `within(result.path, "${root}/private")` } });
  expect(await getVerdict(call("find", {}, returns({ path: `${root}/docs/file` })))).toBe("allow");
  expect(await getVerdict(call("find", {}, returns({ path: `${root}/docs/chain` })))).toBe(
    "withhold withhold_if",
  );
  expect(JSON.stringify(await admin.events())).not.toMatch(/docs\/chain|private\/key/);
});

test("an engine uses only the caller's resolutions, and blocks a caller that sends none", async () => {
  const engine = createEngine({ policy: createPolicy(TOOLS), store: memoryStore() });
  const path = `${root}/docs/chain`;
  const call = { agent: "clerk", tool: "read", args: { path } };
  const authorize = (resolvedPaths) =>
    engine.authorize({ operation: "authorize", id: "a", call, resolvedPaths });
  expect(await authorize(undefined)).toMatchObject({
    verdict: "block",
    reason: expect.stringContaining("resolvedPaths"),
  });
  expect(await authorize({})).toEqual({ verdict: "resolve", paths: [path, `${root}/docs`] });
  expect(await authorize({ [path]: "/data/file", [`${root}/docs`]: "/data" })).toMatchObject({
    verdict: "allow",
  });
});

test("evaluate uses resolvedPaths in place of the file system", () => {
  const call = { tool: "read", args: { path: `${root}/docs/chain` } };
  const resolvedPaths = { [call.args.path]: "/data/file", [`${root}/docs`]: "/data" };
  expect(evaluate(createPolicy(TOOLS), { ...call, resolvedPaths }).verdict).toBe("allow");
  expect(evaluate(createPolicy(TOOLS), { ...call, resolvedPaths: {} }).verdict).toBe("block");
});
