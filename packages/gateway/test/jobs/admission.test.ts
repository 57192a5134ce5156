import { setImmediate } from "node:timers/promises";
import { expect, test } from "vitest";
import { Admission } from "../../src/jobs/admission.ts";

test("jobs that arrive together start over several iterations, and a backlog does not delay other lanes", async () => {
  const admission = new Admission();
  const started: string[] = [];
  const start = async (name: string, caller: string, bytes: number) => {
    await admission.admit(caller, bytes);
    started.push(name);
  };
  const jobs = Array.from({ length: 100 }, () => start("backlog", "a", 60_000));
  jobs.push(start("smaller", "a", 200), start("other caller", "b", 60_000));
  for (let iteration = 0; iteration < 3; iteration++) await setImmediate();
  expect(started).toEqual(["backlog", "backlog", "smaller", "other caller", "backlog"]);
  await Promise.all(jobs);
});
