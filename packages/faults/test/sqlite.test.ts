import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { Deployment, TEST_OPTIONS } from "../src/deployment.ts";
import { isBlockedBy } from "../src/load.ts";
import { DAY, HOUR, moveClocks } from "./clocks.ts";

// Only Linux can change the limits of a running process.
const cannotLimit = process.env.CHECKREIN_NO_SKIP !== "1" && spawnSync("prlimit").error !== undefined;

describe("on SQLite", TEST_OPTIONS, () => {
  it.skipIf(cannotLimit)("recovers from a full disk, with and without a crash", async () => {
    const deployment = new Deployment();
    let gateway = await deployment.startGateway();
    const { balancer, url } = await deployment.startBalancer([gateway]);
    const full = isBlockedBy("unavailable", /disk .*full/);
    // Slightly above the WAL's size, so that a commit is torn. Above 4 MiB, the WAL could be reset first.
    const pickSizeLimit = () =>
      Math.min(statSync(`${deployment.location}-wal`).size, 4 * 2 ** 20) +
      Math.floor(deployment.random() * 200_000);

    await deployment.runScenario([await deployment.connect(url)], async (load) => {
      await gateway.limitFileSize(pickSizeLimit());
      await load.waitForAttempts("the disk full", full, 10);
      await gateway.limitFileSize("unlimited");
      await load.waitUntilHealthy();

      const { outcome } = await load.injectDuringCall(() => gateway.limitFileSize(0));
      expect(outcome).toMatchObject({ verdict: "withhold", reason: expect.stringMatching(/disk .*full/) });
      await gateway.limitFileSize(pickSizeLimit());
      await load.waitForAttempts("the disk full", full, 10);
      await gateway.kill("SIGKILL");
      gateway = await deployment.startGateway();
      balancer.gateways.add(gateway.url);
    });
  });

  it("survives clocks that move both ways, by less than a window", async () => {
    const deployment = new Deployment();
    const start = Date.now();
    await moveClocks(deployment, [8 * HOUR, -8 * HOUR]);
    const times = (await (await deployment.openAdmin()).events()).map(({ time }) => time);
    expect([7, -7].map((hours) => times.some((time) => (time - start) / (hours * HOUR) > 1))).toEqual([
      true,
      true,
    ]);
  });

  it("renews a budget once for a clock that jumps past its window, and keeps every idempotency key", async () => {
    const guard = await new Deployment().openGuard();
    const start = Date.now();
    onTestFinished(() => void vi.useRealTimers());
    const handler = vi.fn();
    const refund = (idempotencyKey?: string) =>
      guard.run({ tool: "refund", args: { amount: 100 }, user: "ana", idempotencyKey }, handler);

    const paid = [];
    for (const days of [0, -2, 2, 0, 2]) {
      vi.setSystemTime(start + days * DAY);
      for (const key of ["first", ...Array(6)]) await refund(key);
      paid.push(handler.mock.calls.length * 100);
    }
    expect(paid).toEqual([500, 500, 1000, 1000, 1000]);
    expect(await refund("first")).toMatchObject({ replayed: true });
  });
});
