import { createAdmin, definePolicy, memoryStore } from "@checkrein/core";
import { expect, test, vi } from "vitest";
import { createFixture, createRefund, LOOK_UP_CALL, policy, waitUntil } from "./fixture.ts";

const DAY = 86_400_000;

test("two gateways prune a store once in each interval, and record it", async () => {
  let time = Date.now();
  const store = memoryStore();
  const options = { store, now: () => time, prune: { olderThan: "30d", every: "100ms" } };
  const gateways = [await createFixture(options), await createFixture(options)];
  const admin = createAdmin({ store });
  const listRuns = async () => (await admin.events()).filter(({ action }) => action === "pruned");
  await gateways[0].preCheck(LOOK_UP_CALL);
  time += 29 * DAY;
  await waitUntil(async () => expect(await listRuns()).toHaveLength(2));
  await gateways[1].preCheck(LOOK_UP_CALL);
  expect(await admin.events({ type: "before" })).toHaveLength(2);

  time += 2 * DAY;
  await waitUntil(async () => expect((await listRuns()).at(-1)?.time).toBe(time));
  expect(await admin.events({ type: "before" })).toHaveLength(1);
  const lastRun = (await listRuns()).at(-1);
  expect(lastRun).toMatchObject({ by: "gateway", data: { before: time - 30 * DAY } });
  expect(await admin.verify()).toMatchObject({ ok: true });

  const metrics = await Promise.all(
    gateways.map(async ({ reviewer }) => (await reviewer("GET /metrics")).text),
  );
  const sumMetric = (pattern: RegExp) =>
    metrics.reduce((sum, text) => sum + Number(pattern.exec(text)?.[1] ?? 0), 0);
  expect(sumMetric(/checkrein_prune_runs_total{outcome="done"} (\d+)/)).toBe(3);
  expect(sumMetric(/checkrein_pruned_total{kind="events"} (\d+)/)).toBe(lastRun?.data?.events);
});

test("a failed run is logged and counted, and the next one runs", async () => {
  const store = memoryStore();
  const prune = vi.spyOn(store, "prune").mockRejectedValueOnce(new Error("The disk is full."));
  const { reviewer, logLines } = await createFixture({ store, prune: { olderThan: "1d", every: "50ms" } });
  await waitUntil(() => expect(prune.mock.calls.length).toBeGreaterThan(1));
  expect(logLines).toEqual([expect.stringMatching(/Scheduled pruning failed.*The disk is full/)]);
  expect((await reviewer("GET /metrics")).text).toContain('checkrein_prune_runs_total{outcome="failed"} 1');
});

test("nothing is pruned without the option", async () => {
  const store = memoryStore();
  const prune = vi.spyOn(store, "prune");
  await (await createFixture({ store })).close();
  expect(prune).not.toHaveBeenCalled();
});

test.each([
  [{ olderThan: "6m" }, "minutes or months"],
  [{ olderThan: "0d" }, '"0d"'],
  [{ olderThan: 90 }, "expected a duration"],
  [{}, "expected a duration"],
  [{ olderThan: "90d", every: "daily" }, '"daily"'],
  [{ olderThan: "90d", evry: "1d" }, "evry"],
])("the option %j is rejected", async (prune, message) => {
  await expect(createFixture({ prune: prune as never })).rejects.toThrow(message);
});

test("a policy's retention applies to the calls that a gateway checks", async () => {
  let time = Date.now();
  const { preCheck, agent, localAdmin, store } = await createFixture({
    policy: definePolicy({ ...policy.definition, retention: { keys: "1d" } }),
    now: () => time,
  });
  const call = createRefund(5, { idempotencyKey: "k1" });
  await agent("POST /v1/post-check", { ...call, id: (await preCheck(call)).id, result: "done" });
  await localAdmin.prune({ before: time, by: "test" });
  expect(await preCheck(call)).toMatchObject({ rule: "replay" });
  time += 2 * DAY;
  await createAdmin({ store, now: () => time }).prune({ before: time, by: "test" });
  expect(await preCheck(call)).toMatchObject({ verdict: "allow" });
});
