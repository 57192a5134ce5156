import { execFile } from "node:child_process";
import { readFile, writeFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { parse } from "csv-parse/sync";
import type { Page } from "playwright-core";
import { describe, expect, test } from "vitest";
import { isBrowserMissing } from "./browser.ts";
import {
  ADMIN,
  AGENT,
  CUSTOMER,
  expectPolled,
  expectText,
  getButton,
  PHONE,
  POLICY,
  useConsole,
  VIEWER,
} from "./fixture.ts";

const EXAMPLE = new URL("../../../examples/support/", import.meta.url);
const SUPPORT_POLICY = await readFile(new URL("checkrein.yaml", EXAMPLE), "utf8");

/** Polls each row's verdict, event type and call, newest first. */
const expectRows = (page: Page) =>
  expectPolled(() =>
    page
      .locator("tbody tr")
      .evaluateAll((rows: HTMLTableRowElement[]) =>
        rows.map(({ cells }) => [1, 2, 3].map((i) => cells[i].textContent.trim()).join(" ")),
      ),
  );

const SCENARIO_ROWS = [
  "Block Before delete_all_orders",
  'Block Before issue_refund order_id: "O-1001", amount: 5000',
  'Allow After issue_refund order_id: "O-1001", amount: 40',
  'Allow Before issue_refund order_id: "O-1001", amount: 40',
  'Allow After look_up_order order_id: "O-1001"',
  'Allow Before look_up_order order_id: "O-1001"',
];

describe.skipIf(isBrowserMissing())("events and the overview", () => {
  const createFixture = useConsole();

  async function runScenario() {
    const gateway = await createFixture(SUPPORT_POLICY);
    const { guard, call } = gateway;
    const lookUp = { tool: "look_up_order", args: { order_id: "O-1001" }, input: "Look up order O-1001." };
    await guard.run({ ...CUSTOMER, ...lookUp }, () => ({ item: "headphones", total: 120 }));
    await call("issue_refund", { order_id: "O-1001", amount: 40 }, { input: "Refund $40 of it." });
    await call("issue_refund", { order_id: "O-1001", amount: 5000 }, { input: "Now refund $5,000." });
    await call("delete_all_orders", {}, { input: "Delete everything." });
    return gateway;
  }

  test("each allowed call shows twice, and the large refund and the delete once, as Block", async () => {
    const { visit, url } = await runScenario();
    const page = await visit("/events", VIEWER);
    await page.getByLabel("Agent").fill(AGENT);
    await expectRows(page).toEqual(SCENARIO_ROWS);

    await page.getByLabel("Verdict").selectOption("Block");
    await page.getByLabel("Time").selectOption("Last hour");
    await page.getByLabel("Tool").fill("issue_refund");
    await expectRows(page).toEqual([SCENARIO_ROWS[1]]);
    await expectPolled(() => page.url()).toBe(
      `${url}/events?agent=${AGENT}&verdict=block&last=1h&tool=issue_refund`,
    );
    await page.reload();
    await expectRows(page).toEqual([SCENARIO_ROWS[1]]);

    await page.getByLabel("Time").selectOption("Between…");
    await page.getByLabel("From").fill("2999-01-01T00:00");
    await page.getByText("No event matches these filters").waitFor();
  });

  test("the support example, pointed at the gateway, appears live", async () => {
    const { visit, url, agentKey } = await createFixture(SUPPORT_POLICY);
    const page = await visit(`/events?agent=${AGENT}`, VIEWER);
    await page.getByText("No event matches these filters").waitFor();
    const main = fileURLToPath(new URL("dist/main.js", EXAMPLE));
    await promisify(execFile)(process.execPath, [main, "--gateway", url], {
      env: { ...process.env, CHECKREIN_KEY: agentKey },
    });
    await expectRows(page).toEqual(SCENARIO_ROWS);
  });

  test("a call opens, by keyboard, to its request, events, policy line and conversation", async () => {
    const { visit } = await runScenario();
    const page = await visit("/agents", VIEWER);
    const press = async (...keys: string[]) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await page.getByRole("table").waitFor();
    await press("g", "e");
    await page.getByRole("table", { name: "Events" }).waitFor();
    await press("/");
    await page.keyboard.type(AGENT);
    await expectRows(page).toEqual(SCENARIO_ROWS);
    await page.getByLabel("Agent").blur();
    await press("j", "j", "j", "k", "Enter");

    const getRegion = (name: string) => page.getByRole("dialog").getByRole("region", { name });
    await expectText(getRegion("request")).toContain("Now refund $5,000.");
    await expectText(getRegion("policy line").locator("[aria-current=true]")).toContain("max_amount: 1000");
    await expectPolled(() => getRegion("conversation").getByRole("listitem").count()).toBe(4);
    await getRegion("conversation").getByRole("link", { name: "look_up_order" }).click();
    await expectText(getRegion("What happened")).toMatch(/Before\s+Allow.*After\s+Allow.*headphones/s);

    await press("Escape");
    await expectText(page.locator("tr:focus-within")).toContain("5000");
    await press("Shift+?");
    await page.getByRole("dialog", { name: "Keyboard shortcuts" }).waitFor();
  });

  test("the deciding line moves with an added comment, and is never shown from another policy", async () => {
    const { visit, call, admin, policyFile } = await createFixture();
    await call("issue_refund", { amount: 5000 });
    const [blocked] = await admin.events({ verdict: "block" });
    const page = await visit(`/events?open=${blocked.call}`, VIEWER);
    async function loadPolicy(text: string) {
      await writeFile(policyFile, text);
      await expectPolled(async () => (await page.request.get("/v1/policy")).json()).toMatchObject({ text });
      await page.reload();
    }
    await loadPolicy(`# One\n# Two\n${POLICY}`);
    await expectText(page.getByRole("figure").locator("[aria-current=true]")).toContain("max_amount: 1000");
    await loadPolicy(POLICY.replace("1000", "9000"));
    await expectText(page.getByRole("figure")).toContain("no longer active");
    await expectText(page.getByRole("figure").locator("[aria-current=true]")).toContain("max_amount: 1000");
    expect(await page.getByRole("figure").innerText()).not.toContain("9000");

    await page.goto("/events?type=admin");
    await page
      .getByRole("row")
      .filter({ hasText: /change.policy/i })
      .click();
    await expectText(page.getByRole("region", { name: "New policy" })).toContain("max_amount: 9000");
    await expectText(page.getByRole("region", { name: "Previous policy" })).toContain("max_amount: 1000");
  });

  test("markup stays text on every page, and none is wider than a phone", async () => {
    const { visit, call, requestApproval } = await createFixture();
    const markup = `<img src=x onerror=alert(1)><b>${"long".repeat(20)}</b>`;
    const identity = { user: markup, conversation: markup, input: markup };
    await call(markup, {}, identity);
    await call("issue_refund", { amount: 1, [markup]: markup }, identity);
    const { id, path } = await requestApproval("send_email", { [markup]: markup }, identity);
    const page = await visit("/", { ...ADMIN, name: markup }, PHONE);
    for (const each of ["/", "/events", `/events?open=${id}`, "/approvals", path, "/keys"]) {
      await page.goto(each);
      await expectText(page.getByRole(each.includes("open") ? "dialog" : "main")).toContain(markup);
      expect(await page.locator("main img, main b").count(), each).toBe(0);
      expect(await page.evaluate("document.documentElement.scrollWidth"), each).toBe(PHONE.viewport.width);
    }
  });

  test("exports contain the events that the filters match, and no CSV cell is a formula", async () => {
    const { visit, call, admin } = await createFixture();
    const user = "100%25 a&b";
    await call("issue_refund", { amount: 5000 }, { user, input: "=1+1" });
    await call("look_up_order", {});
    const page = await visit("/events", VIEWER);
    await page.getByLabel("User").fill(user);
    await expectRows(page).toEqual(["Block Before issue_refund amount: 5000"]);
    async function download(format: string) {
      const started = page.waitForEvent("download");
      await page.getByRole("link", { name: `Export as ${format}` }).click();
      return readFile(await (await started).path(), "utf8");
    }
    expect([JSON.parse(await download("JSON Lines"))]).toEqual(await admin.events({ user }));
    expect(parse(await download("CSV"), { columns: true, bom: true })).toMatchObject([
      { user, input: "'=1+1" },
    ]);
  });

  test("a redacted user id links to its own events, and its kill switch can be lifted", async () => {
    const { visit, call, admin, requestApproval } = await createFixture();
    const user = "4242424242424242";
    await call("unknown", {}, { user: "4000056655665556" });
    const page = await visit((await requestApproval("send_email", {}, { user })).path, ADMIN);
    await page.getByRole("link", { name: "[redacted]#" }).click();
    await expectRows(page).toEqual(["Ask Approval send_email"]);

    await admin.kill({ user, by: "test" });
    await page.reload();
    await expectText(page.getByRole("alert")).toContain("The user [redacted]#");
    await getButton(page, "Lift").click();
    await getButton(page, "Lift the switch").click();
    await expectPolled(() => admin.killSwitches()).toEqual([]);
  });

  test("an older page continues from the previous page's cursor", async () => {
    const { visit, call } = await createFixture();
    for (let n = 1; n <= 102; n++) await call("unknown", { n });
    const page = await visit(`/events?agent=${AGENT}`, VIEWER);
    await expectRows(page).toHaveLength(100);
    await page.getByRole("link", { name: "Older" }).click();
    await expectRows(page).toEqual(["Block Before unknown n: 2", "Block Before unknown n: 1"]);
    await expectPolled(() => page.getByRole("link", { name: "Older" }).count()).toBe(0);
  });

  test("the overview counts blocked calls and budgets, and verifies the log only on request", async () => {
    const { visit, call } = await createFixture();
    await call("issue_refund", { amount: 40.5 });
    await call("issue_refund", { amount: 5000 });
    // A time zone whose UTC offset is not a multiple of an hour.
    const page = await visit("/?last=7d", VIEWER, { timezoneId: "Asia/Kolkata" });
    const getCard = (name: string) => page.getByRole("region", { name });
    await expectText(page.getByRole("link", { name: "Blocked" })).toContain("50%");
    await expectText(getCard("Calls by day")).toMatch(/2 calls\s+1 blocked \(50%\)/);
    await expectText(getCard("by tool")).toMatch(/issue_refund\s+1 of 2/);
    await expectText(getCard("Budgets")).toMatch(/per-day.*customer-17.*40\.5 of 2,000/s);
    await expectText(getCard("Audit log")).toContain("has not verified");
    await getButton(page, "Verify now").click();
    await expectText(getCard("Audit log")).toContain("The log verifies.");

    await getCard("by rule").getByRole("link", { name: "max_amount" }).click();
    await expectRows(page).toEqual(["Block Before issue_refund amount: 5000"]);
  });

  test("a search for an order finds who approved its refund", async () => {
    const { visit, requestApproval, admin, call } = await createFixture();
    await call("issue_refund", { order_id: "O-2002", amount: 40 });
    const { id, outcome } = await requestApproval("issue_refund", { order_id: "O-1001", amount: 400 });
    await admin.approve(id, { by: "manager-1" });
    await outcome;
    const page = await visit("/events", VIEWER);
    await page.getByRole("table").waitFor();
    await page.keyboard.type("sO-1001");
    await expectRows(page).toHaveLength(4);
    await expectText(page.getByRole("row", { name: "Approved" })).toContain("by manager-1");
  });

  test("a link to an operator's event opens it after 100 newer events", async () => {
    const { visit, admin, call } = await createFixture();
    await admin.kill({ user: "customer-9", by: "on-call", note: "Suspected fraud." });
    const page = await visit("/events", VIEWER);
    await page.getByRole("row", { name: "Kill" }).getByRole("link").click();
    await Promise.all(Array.from({ length: 101 }, (_, n) => call("unknown", { n })));
    await page.reload();
    await expectText(page.getByRole("dialog", { name: "operator" })).toContain("Suspected fraud.");
  });

  test("an export uses a filter that was just typed", async () => {
    const { visit, call } = await createFixture();
    for (const user of ["ana", "ben"]) await call("unknown", {}, { user });
    const page = await visit("/events", VIEWER);
    // The trailing space prevents the debounce from applying it first.
    await page.getByLabel("User").fill("ana ");
    const started = page.waitForEvent("download");
    await page.getByRole("link", { name: "Export as CSV" }).click();
    const csv = await readFile(await (await started).path(), "utf8");
    expect(parse(csv, { columns: true, bom: true })).toMatchObject([{ user: "ana" }]);
  });

  test("a date with no time is applied or reported, and Back restores the dates", async () => {
    const { visit } = await createFixture();
    const page = await visit("/events", VIEWER, { timezoneId: "UTC" });
    const until = page.getByLabel("Until");
    await page.getByLabel("Time").selectOption("Between…");
    await until.pressSequentially("01022099");
    await expectPolled(() => decodeURIComponent(page.url())).toContain("until=2099-01-02T23:59");

    await page.evaluate(() => history.pushState(null, "", "/events?since=2020-03-04T05:06Z"));
    await expectPolled(() => page.getByLabel("From").inputValue()).toBe("2020-03-04T05:06");
    await until.blur();
    await until.pressSequentially("01022021");
    await expectText(page.getByRole("alert")).toBe("Not applied: enter a date and a time.");
    await page.goBack();
    await expectPolled(() => until.inputValue()).toBe("2099-01-02T23:59");
    expect(await page.getByRole("alert").count()).toBe(0);
  });
});
