import type { Admin, Approval, GuardHooks } from "@checkrein/core";
import { expect, vi } from "vitest";
import type { Fixture, Suite } from "./fixture.ts";
import { issueRefund, toSequentialSteps } from "./tools.ts";

export function registerApprovalTests({ test, createFixture }: Suite): void {
  const createApprovalFixture = (approver?: GuardHooks["approver"]): Promise<Fixture> =>
    createFixture({
      rules: { issue_refund: { max_amount: 1000, needs_approval: "amount > 100" } },
      hooks: approver ? { approver } : {},
    });

  test("an approver decides each call that requires approval, and no other", ["approvals"], async () => {
    const requestedAmounts: unknown[] = [];
    const fixture = await createApprovalFixture(({ args }) => {
      requestedAmounts.push(args.amount);
      return { approved: args.amount === 200, by: "dana" };
    });
    const { resultTexts } = await fixture.runScenario(
      toSequentialSteps(issueRefund(40), issueRefund(200), issueRefund(300), issueRefund(5000)),
    );
    expect(requestedAmounts).toEqual([200, 300]);
    expect(fixture.executedCalls).toEqual([issueRefund(40), issueRefund(200)]);
    expect(await fixture.getVerdicts()).toEqual(["allow", "allow", "needs_approval", "max_amount"]);
    expect(resultTexts[2]).toContain("did not run");
  });

  test("an approver that throws blocks the call", ["approvals"], async () => {
    const { runScenario, executedCalls } = await createApprovalFixture(() =>
      Promise.reject(new Error("pager is down")),
    );
    expect((await runScenario([[issueRefund(200)]])).resultTexts[0]).toContain("did not run");
    expect(executedCalls).toEqual([]);
  });

  test("a call waits in the queue until a reviewer decides", ["approvals"], async () => {
    const { runScenario, executedCalls, admin } = await createApprovalFixture("queue");
    const running = runScenario(toSequentialSteps(issueRefund(200), issueRefund(300)));
    const first = await waitForApproval(admin, 200);
    expect(executedCalls).toEqual([]);
    await admin.approve(first.id, { by: "dana" });
    await admin.reject((await waitForApproval(admin, 300)).id, { by: "dana" });
    const { resultTexts } = await running;
    expect(executedCalls).toEqual([issueRefund(200)]);
    expect(resultTexts).toEqual([
      expect.stringContaining("Paid back 200."),
      expect.stringContaining("did not run"),
    ]);
  });

  test("a reviewer's edit runs, and the model is notified", ["approvals", "edits"], async () => {
    const { runScenario, executedCalls } = await createApprovalFixture(() => ({
      approved: true,
      by: "dana",
      args: issueRefund(150).args,
    }));
    const { resultTexts } = await runScenario([[issueRefund(200)]]);
    expect(executedCalls).toEqual([issueRefund(150)]);
    expect(resultTexts[0]).toContain("Paid back 150.");
    expect(resultTexts[0]).toMatch(/edited|changed/);
  });

  for (const [defect, amount] of [
    ["exceeds max_amount", 5000],
    ["fails schema validation", "lots"],
  ] as const) {
    test(`an edit that ${defect} runs nothing`, ["approvals", "edits"], async () => {
      const { runScenario, executedCalls } = await createApprovalFixture(() => ({
        approved: true,
        by: "dana",
        args: issueRefund(amount).args,
      }));
      expect((await runScenario([[issueRefund(200)]])).resultTexts[0]).toContain("did not run");
      expect(executedCalls).toEqual([]);
    });
  }

  test("a call is blocked when its approval cannot be requested", ["approval unavailable"], async () => {
    const fixture = await createApprovalFixture();
    const { resultTexts, finished } = await fixture.runScenario(
      toSequentialSteps(issueRefund(200), issueRefund(40)),
      { cannotPause: true },
    );
    expect(await fixture.getVerdicts()).toEqual(["needs_approval", "allow"]);
    expect(resultTexts[0]).toMatch(/approv/);
    expect(await fixture.admin.approvals()).toEqual([]);
    fixture.expectOnlyExecuted(issueRefund(40));
    expect(finished).toBe(true);
  });
}

export function waitForApproval(admin: Admin, amount: number): Promise<Approval> {
  const findApproval = async (): Promise<Approval | undefined> =>
    (await admin.approvals()).find(({ args }) => args.amount === amount);
  return vi.waitUntil(findApproval, { timeout: 50_000, interval: 20 });
}
