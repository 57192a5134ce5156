import { expect, it } from "vitest";
import { createWorkerStore } from "../../src/workers/worker-store.ts";

it("fetches the many reads of a decision together, and commits only the run that had them all", () => {
  const results = new Map();
  const methods = [];
  const commits = [];
  const host = {
    beginTransaction: () => ({ now: 0, results: new Map() }),
    read: (read) => results.set(read, "1").get(read),
    readAll(reads) {
      for (const read of reads) results.set(read, "1");
      return new Map(results);
    },
    commit: (commit) => void commits.push(commit),
  };
  const store = createWorkerStore(
    (method, argument) => methods.push(method) && host[method](argument),
    false,
  );

  const total = store.transact((tx) => {
    let sum = 0;
    for (let index = 0; index < 200; index++) sum += tx.get(`fact/${index}`) ?? 0;
    tx.set("total", sum, "always");
    return sum;
  });
  expect(total).toBe(200);
  expect(methods).toEqual(["beginTransaction", ...Array(8).fill("read"), "readAll", "commit"]);
  expect(commits).toMatchObject([{ reads: { length: 200 }, writes: [{ key: "total", json: "200" }] }]);
});
