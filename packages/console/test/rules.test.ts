import { expect, test } from "vitest";
import { expectPolled, expectText, useConsole, VIEWER } from "./fixture.ts";

const start = useConsole();
const POLICY = `version: 1
agents:
  support-assistant:
    declared_tools:
      issue_refund:
        require:
          - { name: has-reason, that: has(args.reason), mode: warn }
          - { name: within-cap, that: amount <= context.cap }
`;

test("a rule's count opens its events, which show its name and values", async () => {
  const { call, visit } = await start(POLICY);
  for (const args of [
    { amount: 5 },
    { amount: 520 },
    { amount: 521, reason: "late" },
    { amount: 522, reason: "late" },
  ])
    await call("issue_refund", args, { context: { cap: 500 } });
  const page = await visit("/", VIEWER);
  const rows = page.locator("table.events tbody tr");
  const warnCard = page.getByRole("region", { name: "Would be blocked" });
  await expectText(warnCard).toMatch(/has-reason issue_refund of support-assistant\s+2, of which 1 allowed/);

  await page.getByRole("region", { name: "by named rule" }).getByRole("link", { name: "3" }).click();
  await expectPolled(() => rows.count()).toBe(3);
  await page.goBack();
  await warnCard.getByRole("link", { name: "2" }).click();
  await expectPolled(() => rows.count()).toBe(2);
  expect(await rows.locator(".reason").allInnerTexts()).toEqual(["within-cap", "has-reason"]);

  await rows.first().getByRole("link").click();
  await expectText(page.locator(".timeline")).toMatch(
    /require: within-cap.*amount\s+520\s+"?context.cap"?\s+500.*require: has-reason/s,
  );
});
