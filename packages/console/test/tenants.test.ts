import { describe, expect, test } from "vitest";
import { isBrowserMissing } from "./browser.ts";
import { ADMIN, expectPolled, expectText, getButton, useConsole } from "./fixture.ts";

describe.skipIf(isBrowserMissing())("tenants", () => {
  const createFixture = useConsole();

  test("a session with a tenant sees and stops only that tenant, and makes no request that is denied", async () => {
    const { visit, call, requestApproval, admin } = await createFixture();
    await call("issue_refund", { amount: 5000, order: "ACME-1" }, { tenant: "acme" });
    const foreign = await requestApproval("send_email", { order: "GLOBEX-1" }, { tenant: "globex" });
    const manager = { ...ADMIN, tenants: ["acme"] };

    const page = await visit("/", manager);
    await expectText(page.getByRole("banner")).toContain("acme");
    await page.getByRole("link", { name: "Events", exact: true }).click();
    await expectText(page.getByRole("table")).toContain("ACME-1");
    expect(await page.getByRole("main").innerText()).not.toMatch(/globex/i);
    await page.getByRole("link", { name: "issue_refund" }).click();
    await expectText(page.getByRole("dialog")).toContain("max_amount");
    await page.keyboard.press("Escape");

    await page.getByRole("link", { name: "Kill switches" }).click();
    await getButton(page, "Kill switch").click();
    await getButton(page, "Stop the tenant").click();
    await expectText(page.getByRole("main")).toContain("The tenant acme is stopped.");
    expect(await admin.approval(foreign.id)).toMatchObject({ status: "pending" });
    await getButton(page, "Lift").click();
    await getButton(page, "Lift the switch").click();
    await expectPolled(() => admin.killSwitches()).toEqual([]);

    await page.getByRole("link", { name: "Keys" }).click();
    await getButton(page, "New key").click();
    await page.getByLabel("Name").fill("mia");
    await getButton(page, "Create the key").click();
    await getButton(page, "Done").click();
    await expectText(page.getByRole("listitem").filter({ hasText: "mia" })).toContain("Tenants: acme");

    const other = await visit(foreign.path, manager, { expected: /404/ });
    await expectText(other.getByRole("main")).toContain(`There is no approval ${foreign.id}`);
  });

  test("an operator filters events by tenant, and stops one tool in one tenant", async () => {
    const { visit, call, admin } = await createFixture();
    for (const tenant of ["acme", "globex"]) await call("look_up_order", {}, { tenant });
    const page = await visit("/events", ADMIN);
    await expectText(page.getByRole("table")).toContain("globex");
    await page.getByLabel("Tenant").fill("acme");
    await expectText(page.getByRole("table")).toSatisfy((text) => /acme/.test(text) && !/globex/.test(text));

    await page.getByRole("link", { name: "Agents" }).click();
    await getButton(page, "Kill switch").click();
    await page.getByLabel("What to stop").selectOption("tool");
    await page.getByLabel("The tool’s exact name").fill("look_up_order");
    await page.getByLabel("Tenant").fill("acme");
    await getButton(page, "Stop the tool").click();
    await expectText(page.getByRole("main")).toContain(
      "The tool look_up_order in the tenant acme is stopped.",
    );
    expect(await admin.killSwitches()).toMatchObject([{ tenant: "acme", tool: "look_up_order" }]);
  });
});
