import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { sqliteStore } from "@checkrein/store-sqlite";
import { expect, it, onTestFinished } from "vitest";
import { createAdmin } from "../src/index.ts";

const WORKER = fileURLToPath(new URL("worker.mjs", import.meta.url));

async function runWorkers(directory, ...tasks) {
  const workers = tasks.map((task) =>
    spawn(process.execPath, [WORKER, directory, task], { stdio: ["pipe", "pipe", "inherit"] }),
  );
  const exits = workers.map((worker) => once(worker, "exit"));
  await Promise.all(workers.map(({ stdout }, index) => Promise.race([once(stdout, "data"), exits[index]])));
  for (const { stdin } of workers) stdin.end();
  expect((await Promise.all(exits)).map(([code]) => code)).toEqual(tasks.map(() => 0));
  return (await readFile(join(directory, "effects"), "utf8")).trim().split("\n");
}

it.each([
  ["after a restart", ["resume"]],
  ["when two processes resume together", ["resume", "resume"]],
])("an allowed email and an approved refund each run once %s", async (_, tasks) => {
  const directory = await mkdtemp(join(tmpdir(), "checkrein-"));
  onTestFinished(() => rm(directory, { recursive: true, force: true }));
  expect(await runWorkers(directory, "start")).toEqual(["send_email"]);
  expect(await runWorkers(directory, ...tasks)).toEqual(["send_email", "issue_refund"]);

  const store = await sqliteStore(join(directory, "checkrein.db"));
  const admin = createAdmin({ store });
  expect(await admin.events({ type: "before" })).toMatchObject([{ verdict: "allow" }, { verdict: "allow" }]);
  expect((await admin.verify()).ok).toBe(true);
  await store.close();
});
