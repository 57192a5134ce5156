import { memoryStore } from "@checkrein/core";
import { expect, test } from "vitest";
import { createStepReader, listInSteps } from "../../src/jobs/stepped-list.ts";

test("a page is complete, and each large record ends a step, even if the store ignores `maxLength`", async () => {
  const store = memoryStore();
  store.transact((tx) => {
    for (const id of "abcdefghij")
      tx.set(`approval/${id}`, "cd".includes(id) ? "x".repeat(2 ** 20) : id, "always");
  });
  const readStep = createStepReader(store);
  const stepSizes: number[] = [];
  const list = listInSteps(async (prefix, page) => {
    const step = await readStep(prefix, page);
    stepSizes.push(step.length);
    return step;
  });
  expect(await list("approval/", { limit: 8 })).toEqual(await store.list("approval/", { limit: 8 }));
  expect(stepSizes).toEqual([3, 1, 4]);
  expect(await list("approval/", { after: "approval/b", limit: 99 })).toHaveLength(8);
});
