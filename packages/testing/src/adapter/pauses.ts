import { expect } from "vitest";
import { waitForApproval } from "./approvals.ts";
import type { PausedRun, Scenario } from "./driver.ts";
import type { Fixture, Suite } from "./fixture.ts";
import { issueRefund } from "./tools.ts";

/** Only dana may approve a refund. The wildcard declares the framework's delegation tool. */
export const APPROVAL_RULES = {
  "*": {},
  issue_refund: { needs_approval: true, approvers: { that: 'approver.id == "dana"' } },
};

export const ELIGIBLE_APPROVAL = { approved: true, by: "dana" };

/** Runs a refund of 400 until the framework pauses for its approval. */
export async function pauseRefund(
  fixture: Fixture,
  options?: Pick<Scenario, "subAgentTask" | "identity">,
): Promise<{ paused: PausedRun; approvalId: string }> {
  const { paused } = await fixture.runScenario([[issueRefund(400)]], options);
  if (!paused) throw new Error("Expected the run to pause, but the transcript has no `paused` field.");
  expect(fixture.executedCalls).toEqual([]);
  return { paused, approvalId: (await waitForApproval(fixture.admin, 400)).id };
}

export function registerPauseTests({ test, createFixture }: Suite): void {
  test(
    "an ineligible approval leaves the call pending, and an eligible one runs it once",
    ["pause"],
    async () => {
      const fixture = await createFixture({ rules: APPROVAL_RULES });
      const { paused, approvalId } = await pauseRefund(fixture);
      const ineligibleRun = await paused.resume({ approved: true, by: "mallory" }, fixture.guard);
      expect(fixture.executedCalls).toEqual([]);
      expect(await fixture.admin.approvals()).toMatchObject([{ id: approvalId, status: "pending" }]);

      // A framework either pauses again, or accepts another response to the original pause.
      const { toolResults } = await (ineligibleRun.paused ?? paused).resume(ELIGIBLE_APPROVAL, fixture.guard);
      expect(fixture.executedCalls).toEqual([issueRefund(400)]);
      expect(toolResults).toEqual([[expect.stringContaining("Paid back 400.")]]);
      expect(await fixture.admin.approval(approvalId)).toMatchObject({ status: "used" });
    },
  );

  for (const mode of ["block", "warn", "off"] as const) {
    test(`a rejected call stays rejected when it resumes in ${mode} mode`, ["pause"], async () => {
      const fixture = await createFixture({ rules: APPROVAL_RULES });
      const { paused, approvalId } = await pauseRefund(fixture);
      await fixture.admin.reject(approvalId, { by: "dana" });
      const { toolResults } = await paused.resume(ELIGIBLE_APPROVAL, await fixture.createGuard({ mode }));
      expect(fixture.executedCalls).toEqual([]);
      expect(toolResults).toEqual([[expect.stringContaining("rejected")]]);
    });

    test(`a rejection sent through the framework binds in ${mode} mode`, ["pause"], async () => {
      const fixture = await createFixture({ rules: APPROVAL_RULES });
      const { paused, approvalId } = await pauseRefund(fixture);
      await paused.resume({ approved: false, by: "dana" }, await fixture.createGuard({ mode }));
      expect(fixture.executedCalls).toEqual([]);
      expect(await fixture.admin.approval(approvalId)).toMatchObject({ status: "rejected" });
    });

    test(
      `an edited call runs with the edit when it resumes in ${mode} mode`,
      ["pause", "edits"],
      async () => {
        const fixture = await createFixture({ rules: { issue_refund: { needs_approval: true } } });
        const { paused, approvalId } = await pauseRefund(fixture);
        await fixture.admin.approve(approvalId, { by: "dana", args: issueRefund(150).args });
        await paused.resume(ELIGIBLE_APPROVAL, await fixture.createGuard({ mode }));
        expect(fixture.executedCalls).toEqual([issueRefund(150)]);
      },
    );
  }
}
