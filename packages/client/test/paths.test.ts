import { mkdtempSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { definePolicy } from "@checkrein/core";
import { afterAll, expect, test } from "vitest";
import { createFixture } from "./fixture.ts";

const directory = realpathSync(mkdtempSync(join(tmpdir(), "checkrein-paths-")));
afterAll(() => rmSync(directory, { recursive: true }));
symlinkSync("..", join(directory, "out"));
const [INSIDE, OUTSIDE] = [join(directory, "file"), join(directory, "out/file")];

const read = {
  require: [{ that: `within(args.path, "${directory}")` }],
  withhold_if: `!within(result, "${directory}")`,
};
const policy = definePolicy({ version: 1, agents: { support: { declared_tools: { read } } } });
const createCall = (path) => ({ tool: "read", args: { path } });

test("a connected guard resolves the paths of calls, results and observed calls", async () => {
  const { connect, admin } = await createFixture({ policy });
  const guard = await connect();
  expect(await guard.run(createCall(INSIDE), () => INSIDE)).toMatchObject({ verdict: "allow" });
  expect(await guard.run(createCall(INSIDE), () => OUTSIDE)).toMatchObject({ rule: "withhold_if" });
  expect(await guard.run(createCall(OUTSIDE), () => INSIDE)).toMatchObject({ rule: "require" });
  expect(await guard.observe(createCall(INSIDE), { result: INSIDE })).toMatchObject({ verdict: "allow" });
  expect(await guard.observe(createCall(OUTSIDE), { result: INSIDE })).toMatchObject({ rule: "require" });
  const events = await admin.events({ verdict: "block" });
  expect(events.map(({ resolvedPaths }) => resolvedPaths)).toEqual([
    { [OUTSIDE]: join(directory, "../file") },
  ]);
});

test("an HTTP caller is blocked unless it resolves the paths that the gateway requests", async () => {
  const { url, key } = await createFixture({ policy });
  const preCheck = async (resolvedPaths) => {
    const headers = { authorization: `Bearer ${key}`, "content-type": "application/json" };
    const body = JSON.stringify({ ...createCall(INSIDE), resolvedPaths });
    return (await fetch(`${url}/v1/pre-check`, { method: "POST", headers, body })).json();
  };
  expect(await preCheck(undefined)).toMatchObject({ verdict: "block", rule: "require" });
  expect(await preCheck({})).toEqual({ verdict: "resolve", paths: [INSIDE, directory] });
  expect(await preCheck({ [INSIDE]: null, [directory]: directory })).toMatchObject({ verdict: "block" });
  expect(await preCheck({ [INSIDE]: INSIDE, [directory]: directory })).toMatchObject({ verdict: "allow" });
});
