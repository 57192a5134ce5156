import { expect } from "vitest";
import { IDENTITY, type Suite } from "./fixture.ts";
import { APPROVAL_RULES, ELIGIBLE_APPROVAL, pauseRefund } from "./pauses.ts";
import { issueRefund } from "./tools.ts";

const ACME = { identity: { ...IDENTITY, tenant: "acme" } };
const GLOBEX = { identity: { ...IDENTITY, tenant: "globex" } };

export function registerTenantTests({ test, createFixture }: Suite): void {
  test("the tenant reaches rules and events", [], async () => {
    const fixture = await createFixture({
      rules: { issue_refund: { require: [{ that: 'tenant == "acme"' }] } },
    });
    for (const options of [ACME, GLOBEX]) await fixture.runScenario([[issueRefund(5)]], options);
    expect(await fixture.getDecisions()).toMatchObject([
      { tenant: "acme", verdict: "allow" },
      { tenant: "globex", rule: "require" },
    ]);
  });

  test(
    "a paused call keeps its tenant, and another tenant's message does not void it",
    ["pause"],
    async () => {
      const fixture = await createFixture({ rules: APPROVAL_RULES });
      const { paused, approvalId } = await pauseRefund(fixture, ACME);
      await fixture.runScenario([], GLOBEX);
      expect(await fixture.admin.approval(approvalId)).toMatchObject({ tenant: "acme", status: "pending" });
      await paused.resume(ELIGIBLE_APPROVAL, await fixture.createGuard({}));
      expect(await fixture.getDecisions()).toMatchObject([{ tenant: "acme", verdict: "allow" }]);
    },
  );

  test("a new message voids its own tenant's approval", ["pause", "follow-up messages"], async () => {
    const fixture = await createFixture({ rules: APPROVAL_RULES });
    const { paused, approvalId } = await pauseRefund(fixture, ACME);
    await paused.sendMessage?.("No, leave it.");
    expect(await fixture.admin.approval(approvalId)).toMatchObject({ status: "voided" });
  });
}
