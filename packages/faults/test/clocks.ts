import { expect, onTestFinished } from "vitest";
import { isBlockedBy } from "../src/load.ts";

export const HOUR = 3_600_000;
export const DAY = 24 * HOUR;

/** Under load, moves a gateway's clock by each offset, and an agent's own clock as far the other way. */
export async function moveClocks(deployment, offsets: number[]) {
  const gateway = await deployment.startGateway();
  const guards = [await deployment.openGuard(), await deployment.connect(gateway.url)];
  const realNow = Date.now;
  onTestFinished(() => {
    Date.now = realNow;
  });

  await deployment.runScenario(guards, async (load) => {
    for (const offset of [...offsets, 0]) {
      const { outcome } = await load.injectDuringCall(async () => {
        Date.now = () => realNow() - offset;
        expect(await gateway.moveClock(offset)).toBeCloseTo(realNow() + offset, -6);
      });
      expect(outcome.verdict).toBe("allow");
      await load.waitUntilHealthy();
      await load.waitForAttempts("calls blocked by exhausted budgets", isBlockedBy("limits"), 10);
    }
  });
}
