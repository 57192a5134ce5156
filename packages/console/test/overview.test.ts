import { writeFile } from "node:fs/promises";
import { createGuard, parsePolicy } from "@checkrein/core";
import type { Page } from "playwright-core";
import { describe, expect, test, vi } from "vitest";
import { isBrowserMissing } from "./browser.ts";
import { AGENT, expectPolled, expectText, getButton, POLICY, useConsole, VIEWER } from "./fixture.ts";

const HOUR = 3_600_000;
const DAY = 24 * HOUR;
const RULES_POLICY = `${POLICY}      close_ticket:
        require:
          - { name: has-reason, that: has(args.reason), mode: warn }
          - { name: has-id, that: has(args.id) }
`;

/** Returns each count of the statistics with its link's path, if it has one. Shares and axes are not counts. */
const readCounts = (page: Page) =>
  page.getByRole("main").evaluate((main) => {
    const sections = main.querySelectorAll(".totals strong, section:not(.pair:last-child > *) :is(li, td)");
    return Array.from(sections).flatMap((section) => {
      const walker = document.createTreeWalker(section, NodeFilter.SHOW_TEXT);
      const counts: { count: number; path?: string }[] = [];
      while (walker.nextNode()) {
        const { textContent, parentElement } = walker.currentNode;
        const [, digits] = /^\s*(\d+)(?![\d.]*%)/.exec(textContent) ?? [];
        const path = parentElement.closest("a")?.getAttribute("href");
        if (digits && !parentElement.closest(".tip strong")) counts.push({ count: Number(digits), path });
      }
      return counts;
    });
  });

/** Opens each path without a page load, and returns its number of rows. */
const countRows = (page: Page, paths: string[]) =>
  page.evaluate(async (paths) => {
    async function openPath(path: string, selector: string) {
      history.pushState(null, "", path);
      while (!document.querySelector(selector)) await new Promise((resolve) => setTimeout(resolve, 5));
    }
    const rowCounts: Record<string, number> = {};
    for (const path of new Set(paths)) {
      // Unmounts the table, so that the previous path's rows are never counted.
      await openPath("/missing", "main .empty a");
      await openPath(path, "main .card :is(tbody, footer)");
      rowCounts[path] = document.querySelectorAll("tbody tr").length;
    }
    return rowCounts;
  }, paths);

describe.skipIf(isBrowserMissing())("the overview", () => {
  const createFixture = useConsole();

  test("every number opens exactly the events that it counts, in the same 7 days as Events", async () => {
    const { visit, store, admin } = await createFixture(RULES_POLICY);
    let ageMs = 0;
    const guard = createGuard({ policy: parsePolicy(RULES_POLICY), store, now: () => Date.now() - ageMs });
    const refund = (amount: number) => ({ tool: "issue_refund", args: { amount }, user: "customer-17" });
    // The first is outside the range. The second is before the midnight six days ago.
    for (ageMs of [7 * DAY + HOUR, 7 * DAY - HOUR / 6, 2 * DAY]) {
      await guard.run(refund(5000), () => "refunded");
      await guard.preCheck(refund(300));
    }
    ageMs = 0;
    await guard.run(refund(40), () => "refunded");
    await guard.observe({ ...refund(5000), user: "customer-9" }, { result: "refunded" });
    for (const args of [{}, { id: 1 }]) await guard.run({ tool: "close_ticket", args }, () => "closed");
    await guard.preCheck(refund(400));
    await admin.reject((await admin.approvals())[0].id, { by: "lead" });
    await guard.preCheck(refund(500));

    const page = await visit("/?last=7d", VIEWER, { timezoneId: "Asia/Kolkata" });
    await expectText(page.locator(".totals")).toMatch(
      /Calls\s+9\s.*Blocked\s+6\s.*Warned\s+1\s.*Withheld\s+1\s.*Pending\s+1\s/s,
    );
    const counts = await readCounts(page);
    expect(counts.length).toBeGreaterThan(17);
    expect(counts.filter(({ path }) => !path)).toEqual([]);
    counts.push({ count: 9, path: "/events?statistic=calls&last=7d" });
    const rowCounts = await countRows(
      page,
      counts.map(({ path }) => path),
    );
    expect(counts.map(({ path }) => ({ count: rowCounts[path], path }))).toEqual(counts);
  });

  test("budgets show the current maximum and the fullest first, and can be looked up", async () => {
    const { visit, store, policyFile } = await createFixture();
    const guard = createGuard({ policy: parsePolicy(POLICY), store, agent: AGENT });
    const refund = (user: string, amount: number) =>
      guard.run({ tool: "issue_refund", args: { amount }, user }, () => "ok");
    await Promise.all(
      Array.from({ length: 150 }, (_, i) => refund(`customer-${i}`, i === 77 ? 99 : 1 + i / 10)),
    );
    const page = await visit("/", VIEWER);
    await writeFile(policyFile, POLICY.replace("max: 2000", "max: 100"));
    await expectPolled(async () => (await page.request.get("/v1/policy")).text()).toContain("max: 100 ");
    await page.reload();
    const rows = page.getByRole("region", { name: "Budgets" }).getByRole("listitem");
    await expectText(rows.first()).toMatch(/customer-77 .*99 of 100 /s);
    await page.getByLabel("Find a budget").fill("customer-1");
    await expectPolled(() => rows.allInnerTexts()).toEqual([
      expect.stringMatching(/customer-1 .*1\.1 of 100 /s),
    ]);
  });

  test("a failed verification has a banner on every page, which links to the event", async () => {
    const { visit, call, store } = await createFixture();
    await call("unknown", {}, { input: "O-1001" });
    const readEvents = store.events.bind(store);
    vi.spyOn(store, "events").mockImplementation(async (query) =>
      (await readEvents(query)).map((event) => ({ ...event, text: event.text.replace("O-1001", "O-2002") })),
    );
    const page = await visit("/", VIEWER);
    await getButton(page, "Verify now").click();
    await expectText(page.getByRole("region", { name: "Audit log" })).toContain("The log does not verify.");
    await page.goto("/approvals");
    await page.getByRole("alert").getByRole("link", { name: "Open the event" }).click();
    await expectPolled(() => page.getByRole("dialog").textContent()).toContain("O-2002");
  });
});
