import { mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createAdmin, createGuard, definePolicy, memoryStore } from "@checkrein/core";
import { expect, test } from "vitest";
import { formatVerdict, replayRecords } from "../helpers/replay.ts";

test("a replay uses the recorded symbolic links, after they are gone", async () => {
  const directory = mkdtempSync(join(tmpdir(), "checkrein-paths-"));
  symlinkSync("..", join(directory, "out"));
  symlinkSync("cycle", join(directory, "cycle"));
  const read = { require: [{ that: `within(args.path, "${directory}")` }] };
  const policy = definePolicy({ version: 1, agents: { shop: { declared_tools: { read } } } });
  const store = memoryStore();
  const guard = createGuard({ policy, store });
  for (const name of ["file", "out/file", "cycle"])
    await guard.run({ tool: "read", args: { path: join(directory, name) } }, () => "done");
  rmSync(directory, { recursive: true });

  const calls = await replayRecords(policy, await createAdmin({ store }).events());
  expect(calls.map(({ decision }) => formatVerdict(decision))).toEqual([
    "allow",
    "block require",
    "block require",
  ]);
});
