import { setTimeout as sleep } from "node:timers/promises";
import { memoryStore } from "@checkrein/core";
import type { Store } from "@checkrein/core/store";
import { expect, vi } from "vitest";
import type { Suite } from "./fixture.ts";
import { issueRefund, lookUpOrder, toSequentialSteps } from "./tools.ts";

export function registerStateTests({ test, createFixture }: Suite): void {
  test("a budget is enforced across parallel calls", ["parallel calls", "blocking"], async () => {
    const limits = [{ name: "daily", sum: "amount", by: "user", per: "24h", max: 100 }];
    const { runScenario, executedCalls } = await createFixture({ rules: { issue_refund: { limits } } });
    const { resultTexts } = await runScenario([
      Array.from({ length: 8 }, (_, order) => issueRefund(30, `O-${order}`)),
    ]);
    expect(executedCalls).toHaveLength(3);
    expect(resultTexts.filter((text) => text.includes("did not run"))).toHaveLength(5);
  });

  test("the kill switch blocks calls until it is deactivated", [], async () => {
    const fixture = await createFixture();
    await fixture.admin.kill({ tool: "issue_refund", by: "ops" });
    await fixture.runScenario(toSequentialSteps(issueRefund(5), lookUpOrder()));
    await fixture.admin.resume({ tool: "issue_refund", by: "ops" });
    await fixture.runScenario([[issueRefund(6)]]);
    expect(await fixture.getVerdicts()).toEqual(["killed", "allow", "allow"]);
    fixture.expectOnlyExecuted(lookUpOrder(), issueRefund(6));
  });

  test("a store outage blocks calls until the store recovers", [], async () => {
    const { store, outage } = createUnreliableStore();
    const fixture = await createFixture({ store });
    outage.active = true;
    const { resultTexts, finished } = await fixture.runScenario([[issueRefund(5)]]);
    expect(resultTexts[0]).toMatch(/did not run|withheld/);
    expect(resultTexts[0]).not.toMatch(/Paid back|hunter2/);
    expect(finished).toBe(true);

    outage.active = false;
    expect((await fixture.runScenario([[issueRefund(6)]])).resultTexts[0]).toContain("Paid back 6.");
    fixture.expectOnlyExecuted(issueRefund(6));
  });

  test("a store failure after the handler reports that the call ran", ["blocking", "results"], async () => {
    const { store, outage } = createUnreliableStore();
    const payAndFailStore = (): string => {
      outage.active = true;
      return "Paid back.";
    };
    const { runScenario } = await createFixture({ store, handlers: { issue_refund: payAndFailStore } });
    const { resultTexts } = await runScenario([[issueRefund(5)]]);
    expect(resultTexts[0]).toMatch(/issue_refund ran/);
    expect(resultTexts[0]).not.toContain("Paid back");
  });

  test("a failing enrich hook blocks the call, and its error is hidden from the model", [], async () => {
    const enrich = { issue_refund: () => Promise.reject(new Error("erp password hunter2")) };
    const fixture = await createFixture({ hooks: { enrich } });
    const { resultTexts } = await fixture.runScenario([[issueRefund(5)]]);
    expect(await fixture.getVerdicts()).toEqual(["unavailable"]);
    expect(resultTexts[0]).not.toMatch(/Paid back|hunter2/);
    fixture.expectOnlyExecuted();
  });

  test(
    "close() waits for a running handler, and keeps its event and result",
    ["graceful close", "blocking", "results"],
    async () => {
      let finishHandler = (): void => {};
      const result = new Promise((resolve) => {
        finishHandler = () => resolve("Paid back late.");
      });
      const fixture = await createFixture({ handlers: { issue_refund: () => result } });
      const running = fixture.runScenario([[issueRefund(5)]]);
      await vi.waitUntil(() => fixture.executedCalls.length > 0, 50_000);
      const closing = fixture.guard.close().then(() => "closed");
      const closeStatus = await Promise.race([closing, sleep(50, "waiting")]);
      finishHandler();
      await closing;
      const events = await fixture.admin.events();
      expect((await running).resultTexts[0]).toContain("Paid back late.");
      expect(closeStatus).toBe("waiting");
      expect(events.at(-1)).toMatchObject({ type: "after", outcome: "succeeded" });
    },
  );

  test(
    "with two guards on one store, a call runs once and is charged once",
    ["two guards", "blocking"],
    async () => {
      const limits = [{ name: "daily", sum: "amount", by: "user", per: "24h", max: 100 }];
      const fixture = await createFixture({ rules: { issue_refund: { limits } } });
      const steps = toSequentialSteps(issueRefund(40), issueRefund(60), issueRefund(1));
      const { resultTexts } = await fixture.runScenario(steps, {
        secondGuard: await fixture.createGuard({}),
      });
      expect(fixture.executedCalls).toEqual([issueRefund(40), issueRefund(60)]);
      expect(resultTexts[0]).toContain("Paid back 40.");
      expect(await fixture.admin.budgets()).toMatchObject([{ limit: "daily", used: "100" }]);
    },
  );

  test("with two guards on one store, both policies apply", ["two guards"], async () => {
    const fixture = await createFixture({ rules: { issue_refund: { max_amount: 50 } } });
    const require = [{ that: "amount != 13", else: "That amount is reserved." }];
    const secondGuard = await fixture.createGuard({ rules: { issue_refund: { require } } });
    const steps = toSequentialSteps(issueRefund(60), issueRefund(13), issueRefund(5));
    const { resultTexts } = await fixture.runScenario(steps, { secondGuard });
    fixture.expectOnlyExecuted(issueRefund(5));
    expect(resultTexts.join()).not.toMatch(/Paid back (60|13)/);
    expect(resultTexts[1]).toContain("That amount is reserved.");
    expect(resultTexts[2]).toContain("Paid back 5.");
  });
}

function createUnreliableStore(): { store: Store; outage: { active: boolean } } {
  const store = memoryStore();
  const transact = store.transact.bind(store);
  const outage = { active: false };
  store.transact = (decide, now) => {
    if (outage.active) throw new Error("no connection with password hunter2");
    return transact(decide, now);
  };
  return { store, outage };
}
