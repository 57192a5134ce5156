import { expect } from "vitest";
import { IDENTITY, type Suite } from "./fixture.ts";
import { APPROVAL_RULES } from "./pauses.ts";
import { issueRefund, lookUpOrder, toSequentialSteps } from "./tools.ts";

const IDENTITY_IN_TENANT = { ...IDENTITY, tenant: "acme" };

export function registerDeferralTests({ test, createFixture }: Suite): void {
  test(
    "a deferred call does not pause, outlives the user's next message, and runs once",
    ["approvals"],
    async () => {
      const fixture = await createFixture({ rules: APPROVAL_RULES, hooks: { approver: "defer" } });
      const { admin, executedCalls } = fixture;
      const runTurn = (input: string, ...calls: Parameters<typeof toSequentialSteps>) =>
        fixture.runScenario(toSequentialSteps(...calls), { identity: { ...IDENTITY_IN_TENANT, input } });

      const firstRun = await runTurn("Refund me.", issueRefund(400), lookUpOrder());
      expect(firstRun).toMatchObject({ finished: true, paused: undefined });
      expect(firstRun.resultTexts[0]).toContain("pending review");
      await runTurn("Any news?", issueRefund(400));
      const [approval, ...others] = await admin.approvals({ status: "all" });
      expect([approval, others, executedCalls]).toMatchObject([
        { status: "pending", tenant: "acme" },
        [],
        [lookUpOrder()],
      ]);

      await admin.approve(approval?.id ?? "", { by: "dana" });
      const { resultTexts } = await runTurn("Try again.", issueRefund(400), issueRefund(400));
      expect(resultTexts).toEqual(Array(2).fill(expect.stringContaining("Paid back 400.")));
      expect(executedCalls).toEqual([lookUpOrder(), issueRefund(400)]);
    },
  );
}
