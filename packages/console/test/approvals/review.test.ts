import { describe, expect, test } from "vitest";
import { isBrowserMissing } from "../browser.ts";
import {
  CUSTOMER,
  expectPolled,
  expectText,
  getButton,
  PHONE,
  POLICY,
  REVIEWER,
  useConsole,
} from "../fixture.ts";

const REFUND = { order_id: "O-1001", amount: 400 };
const MANAGER = { kind: "reviewer", name: "mia", roles: ["manager"] } as const;
const STAGED_POLICY = `${POLICY}      staged_refund:
        needs_approval: true
        approvers:
          - { name: customer, that: approver.id == user }
          - { name: manager, when: amount > 100, that: '"manager" in approver.roles' }
`;

describe.skipIf(isBrowserMissing())("reviewing an approval", () => {
  const createFixture = useConsole();

  test("an edit over the cap is rejected with its reason, and the call stays pending as it was", async () => {
    const { visit, requestApproval, admin } = await createFixture();
    const { outcome, path, id } = await requestApproval("issue_refund", REFUND);
    const page = await visit(path, REVIEWER, { expected: /400/ });
    await getButton(page, "Edit").click();
    await page.getByLabel("amount").fill("1500");
    await getButton(page, "Approve as edited").click();
    await expectText(page.getByRole("alert")).toBe(
      "The policy would block this edit, so the call is still pending as it was. The amount is over the cap of 1000.",
    );
    expect(await admin.approval(id)).toMatchObject({
      status: "pending",
      args: REFUND,
      revision: 0,
      answers: [],
    });

    await page.getByLabel("amount").fill("300");
    await page.getByLabel("order_id").press("End");
    await page.getByLabel("order_id").press("Enter");
    await getButton(page, "Approve as edited").click();
    expect((await outcome).result).toEqual({ order_id: "O-1001", amount: 300 });
  });

  test("a second approver sees the original, the edit, its editor and the earlier notes", async () => {
    const { visit, requestApproval, admin } = await createFixture();
    const { path, id } = await requestApproval("bank.transfer", REFUND);
    const roles = ["finance"];
    await admin.approve(id, { by: "dana", roles, note: "Matches the invoice." });
    await admin.approve(id, { by: "eli", roles, note: "Add the freight.", args: { ...REFUND, amount: 990 } });
    const page = await visit(path, { ...REVIEWER, roles });
    await expectText(page.getByRole("region", { name: "Changed from the original request by eli" })).toMatch(
      /amount\s+400 → 990$/,
    );
    await expectText(page.getByRole("region", { name: "1 of 2 approvals" })).toMatch(
      /dana\s+Approved before the edit.*Matches the invoice.*eli\s+Edited.*Add the freight/s,
    );
  });

  test("stages show who is still needed, and a reviewer takes an approval back", async () => {
    const { visit, requestApproval, admin } = await createFixture(STAGED_POLICY);
    const { path, id, outcome } = await requestApproval("staged_refund", REFUND);
    const page = await visit(path, MANAGER, PHONE);
    const stages = page.getByRole("region", { name: "Stages" });
    await getButton(page, "Approve").click();
    await expectText(stages).toMatch(/customer\s+Needs 1 more.*manager\s+Met\s+by mia/s);

    const colleaguePage = await visit(path, { ...MANAGER, name: "max" });
    await colleaguePage.getByText("Each stage that max may approve is met already.").waitFor();
    expect(await getButton(colleaguePage, "Approve").isDisabled()).toBe(true);

    await getButton(page, "Take back my approval").click();
    await expectText(stages).toMatch(/manager\s+Needs 1 more/);
    expect((await admin.approve(id, { by: CUSTOMER.user })).status).toBe("pending");
    await getButton(colleaguePage, "Approve").click();
    expect((await outcome).verdict).toBe("allow");
  });

  test("an approved call that has not run can be taken back", async () => {
    const { visit, url, agentKey, admin } = await createFixture();
    const body = JSON.stringify({ tool: "issue_refund", args: REFUND, ...CUSTOMER, defer: "return" });
    const headers = { authorization: `Bearer ${agentKey}` };
    const { approval } = await (await fetch(`${url}/v1/pre-check`, { method: "POST", headers, body })).json();
    const page = await visit(`/approvals/${approval.id}`, REVIEWER);
    await getButton(page, "Approve").click();
    await page.getByText("Approved. The call has not run yet.").waitFor();
    await getButton(page, "Take back my approval").waitFor();
    await getButton(page, "Take back my approval").click();
    await page.getByText("Took their approval back").waitFor();
    expect((await admin.approval(approval.id)).status).toBe("pending");
  });

  test("a request that hangs ends with a message, and the buttons work again", async () => {
    const { visit, requestApproval } = await createFixture();
    const { path, outcome } = await requestApproval("issue_refund", REFUND);
    const page = await visit("/approvals", REVIEWER);
    await page.clock.install();
    await page.goto(path);
    await page.route(/approve$/, () => {}, { times: 1 });
    await getButton(page, "Approve").click();
    await expectPolled(() => getButton(page, "Reject").isDisabled()).toBe(true);
    await page.clock.fastForward(20_000);
    await page.getByText("did not respond in time. The request may have been applied").waitFor();
    await getButton(page, "Approve").click();
    expect((await outcome).verdict).toBe("allow");
  });

  test("the queue shows the amount and the unmet stages on a phone", async () => {
    const { visit, requestApproval } = await createFixture(STAGED_POLICY);
    const args = { order_id: "O-1001", reason: "It arrived broken. ".repeat(12), amount: 123456.78 };
    await requestApproval("staged_refund", args, { tenant: "acme", input: "It arrived broken." });
    const row = (await visit("/approvals", REVIEWER, PHONE)).getByRole("list", { name: "Pending" });
    await expectText(row).toMatch(
      /amount: 123456\.78.*in acme · 0 of 2 approvals · needs customer, manager/s,
    );
    const isClipped = (element) => element.scrollWidth > element.clientWidth;
    for (const line of [".call", ".details"]) expect(await row.locator(line).evaluate(isClipped)).toBe(false);
  });
});
