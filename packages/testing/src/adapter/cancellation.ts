import { expect, vi } from "vitest";
import { waitForApproval } from "./approvals.ts";
import type { Capability } from "./driver.ts";
import type { Fixture, Suite } from "./fixture.ts";
import { APPROVAL_RULES, ELIGIBLE_APPROVAL, pauseRefund } from "./pauses.ts";
import { issueRefund } from "./tools.ts";

export function registerCancellationTests({ test, createFixture }: Suite): void {
  for (const subAgentTask of [undefined, "Refund order O-1."]) {
    const subject = subAgentTask ? "a sub-agent's pending approval" : "a pending approval";
    const pauseRequirements: Capability[] = subAgentTask ? ["sub-agents", "sub-agent pause"] : [];
    const stopRequirements: Capability[] = subAgentTask ? ["sub-agents"] : [];

    test(
      `a new user message voids ${subject}`,
      ["pause", "follow-up messages", ...pauseRequirements],
      async () => {
        const fixture = await createFixture({ rules: APPROVAL_RULES });
        const { paused, approvalId } = await pauseRefund(fixture, { subAgentTask });
        await paused.sendMessage?.("No, leave it.");
        await expectVoided(fixture, approvalId);

        // The framework may have discarded the pause. If it delivers a result, that must report the block.
        const { toolResults } = await paused.resume(ELIGIBLE_APPROVAL, fixture.guard);
        for (const text of toolResults.flat()) expect(text).toMatch(/did not run|not run|cancel/i);
        await expectVoided(fixture, approvalId);
      },
    );

    test(
      `stopping the run voids ${subject}`,
      ["approvals", "cancellation", "final cancellation", ...stopRequirements],
      async () => {
        const fixture = await createFixture({ rules: APPROVAL_RULES, hooks: { approver: "queue" } });
        const controller = new AbortController();
        const options = { signal: controller.signal, subAgentTask };
        // Some frameworks reject a stopped run, and some never settle it.
        fixture.runScenario([[issueRefund(400)]], options).catch(() => undefined);
        const { id } = await waitForApproval(fixture.admin, 400);
        controller.abort();
        await vi.waitUntil(async () => (await fixture.admin.approvals()).length === 0, 20_000);
        await expectVoided(fixture, id);
      },
    );
  }
}

/** Asserts that the approval is voided with a reason, that a late approval is rejected, and that nothing ran. */
async function expectVoided({ admin, executedCalls }: Fixture, approvalId: string): Promise<void> {
  expect(await admin.approval(approvalId)).toMatchObject({ status: "voided", voided: expect.any(String) });
  await expect(admin.approve(approvalId, { by: "dana" })).rejects.toThrow(/voided/);
  expect(executedCalls).toEqual([]);
}
