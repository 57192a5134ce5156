import { appendFile } from "node:fs/promises";
import { connectGuard } from "@checkrein/client";
import { listKeys } from "@checkrein/gateway";
import { describe, expect, test } from "vitest";
import { isBrowserMissing } from "./browser.ts";
import {
  ADMIN,
  AGENT,
  expectPolled,
  expectText,
  getButton,
  POLICY,
  REVIEWER,
  useConsole,
  VIEWER,
} from "./fixture.ts";

describe.skipIf(isBrowserMissing())("access and agents", () => {
  const createFixture = useConsole();

  test("the first link signs in once, and its admin creates a key for later sessions", async () => {
    const { visit, signInLink, url } = await createFixture();
    const page = await visit(signInLink);
    await page.getByRole("link", { name: "Create a key" }).click();
    await expectPolled(() => page.url()).toBe(`${url}/keys`);
    await getButton(page, "New key").click();
    await page.getByLabel("Name").fill("operator");
    await getButton(page, "Create the key").click();
    const key = await page.getByLabel("The key").inputValue();
    await getButton(page, "Done").click();
    await expectText(page.getByRole("region", { name: "People" })).toContain("operator");
    await expectPolled(() => page.content()).not.toContain(key);

    await getButton(page, "Sign out").click();
    await page.getByLabel("Your key").fill(` ${key} `);
    await page.keyboard.press("Enter");
    await expectText(page.getByRole("banner")).toContain("operator");

    const second = await visit(signInLink, undefined, { expected: /401/ });
    await expectText(second.getByRole("alert")).toBe("That link has been used or has expired.");
  });

  test("an approval's link opens it after sign-in, and approves nothing", async () => {
    const { visit, requestApproval, issueKey, agentKey, admin } = await createFixture();
    const { path, id } = await requestApproval("issue_refund", { amount: 400 });
    const page = await visit(path, undefined, { expected: /40[13]/ });
    const signIn = async (key: string) => {
      await page.getByLabel("Your key").fill(key);
      await getButton(page, "Sign in").click();
    };
    await signIn("ckr_wrong");
    await expectText(page.getByRole("alert")).toContain("unknown or revoked");
    await signIn(agentKey);
    await expectText(page.getByRole("alert")).toContain("cannot sign in");
    await signIn((await issueKey(REVIEWER)).key);
    await getButton(page, "Approve").waitFor();
    expect(await admin.approval(id)).toMatchObject({ status: "pending", answers: [] });
  });

  test("each role sees only the controls that it can use", async () => {
    const { visit, admin } = await createFixture();
    await admin.kill({ tool: "send_email", by: "test" });
    const getControls = async (role) => {
      const page = await visit("/agents", role);
      await page.getByText("The tool send_email is stopped.").waitFor();
      await page.getByRole("table").waitFor();
      const keysPage = await page.getByRole("link", { name: "Keys" }).allTextContents();
      const buttons = await page.getByRole("main").getByRole("button").allTextContents();
      return [...keysPage, ...buttons].map((text) => text.trim());
    };
    expect(await getControls(VIEWER)).toEqual([]);
    expect(await getControls(REVIEWER)).toEqual(["Kill switch", "Stop"]);
    expect(await getControls(ADMIN)).toEqual(["Keys", "Lift", "Kill switch", "New key", "Stop", "Revoke"]);
  });

  test("the kill switch stops an agent and voids its approvals, until it is lifted", async () => {
    const { visit, call, requestApproval, admin } = await createFixture();
    const { outcome } = await requestApproval("issue_refund", { amount: 400 });
    const page = await visit("/agents", ADMIN);
    await getButton(page.getByRole("region", { name: AGENT }), "Stop").click();
    await page.getByLabel("Note").fill("It is looping.");
    await getButton(page, "Stop the agent").click();
    await expectText(page.getByRole("alert")).toContain(`The agent ${AGENT} is stopped.`);
    expect(await admin.killSwitches()).toMatchObject([
      { agent: AGENT, by: "operator", note: "It is looping." },
    ]);
    expect((await outcome).verdict).toBe("block");
    expect(await call("look_up_order", {})).toMatchObject({ verdict: "block", rule: "killed" });

    await getButton(page, "Lift").click();
    await getButton(page, "Lift the switch").click();
    await page.getByRole("alert").waitFor({ state: "detached" });
    expect((await call("look_up_order", {})).verdict).toBe("allow");
  });

  test("a kill switch for a blank name stops nothing", async () => {
    const { visit, admin } = await createFixture();
    const page = await visit("/agents", REVIEWER, { expected: /400/ });
    await getButton(page, "Kill switch").click();
    await page.getByLabel("What to stop").selectOption("user");
    await page.getByLabel("exact name").fill("  ");
    await getButton(page, "Stop the user").click();
    await page.getByRole("dialog").getByRole("alert").waitFor();
    await page.getByLabel("exact name").fill("customer-17");
    await getButton(page, "Stop the user").click();
    await page.getByText("The user customer-17 is stopped.").waitFor();
    expect(await admin.killSwitches()).toMatchObject([{ user: "customer-17" }]);
  });

  test("an agent's key is created and revoked, and revoking one's own signs out", async () => {
    const { visit, url } = await createFixture();
    const page = await visit("/agents", ADMIN, { expected: /401/ });
    const revoke = async (name: string) => {
      await getButton(page.getByRole("listitem").filter({ hasText: name }), "Revoke").click();
      await getButton(page, "Revoke the key").click();
      await page.getByRole("dialog").waitFor({ state: "detached" });
    };
    await getButton(page, "New key").click();
    await page.getByLabel("Name").fill("staging");
    await getButton(page, "Create the key").click();
    const key = await page.getByLabel("The key").inputValue();
    await getButton(page, "Done").click();
    await (await connectGuard({ url, key })).close();
    await revoke("staging");
    await expect(connectGuard({ url, key })).rejects.toThrow(/revoked/);

    await page.getByRole("link", { name: "Keys" }).click();
    await revoke("operator");
    await page.getByLabel("Your key").waitFor();
  });

  test("caps, the active policy, a reload error and a connection error are shown", async () => {
    const { visit, policyFile, close } = await createFixture();
    const page = await visit("/agents", VIEWER, { expected: /ERR_|503/ });
    await expectText(page.getByRole("row", { name: "issue_refund" })).toMatch(
      /1,000 a call.*per-day: 2,000 in 24h for each user.*amount > 100/s,
    );
    await appendFile(policyFile, "      close_ticket: { max_amuont: 5 }\n");
    await expectPolled(async () => (await page.request.get("/health")).json()).toMatchObject({
      policy: "stale",
    });
    await page.reload();
    await expectText(page.getByRole("status").filter({ hasText: "does not load" })).toContain("max_amuont");
    const inForce = await page.getByRole("region", { name: "Active policy" }).innerText();
    expect(inForce).toContain("max_amount: 1000");
    expect(inForce).not.toContain("close_ticket");

    await close();
    await page.getByText("What you see may be out of date.").waitFor();
  });

  test("a kill switch that matches no tool never says that it stopped one", async () => {
    const { visit } = await createFixture();
    const page = await visit("/agents", REVIEWER, { expected: /400/ });
    await getButton(page, "Kill switch").click();
    await page.getByLabel("What to stop").selectOption("tool");
    for (const [name, message] of [
      ["Issue_refund", /^Nothing was stopped.*Did you mean "issue_refund"/],
      ["issue_*", /^Nothing was stopped.*no wildcard/],
      ["issue_refnud", /^A kill switch has stopped nothing.*Did you mean "issue_refund"/],
    ] as const) {
      await page.getByLabel("exact name").fill(name);
      await getButton(page, "Stop the tool").click();
      await expectPolled(() => page.getByRole("alert").allInnerTexts()).toEqual([
        expect.stringMatching(message),
      ]);
    }
  });

  test("Agents distinguishes a budget from a call limit and marks a denied tool, and `off` warns of no record", async () => {
    const policy = `${POLICY}      ping: { limits: [{ name: pings, per: 1h, max: 5 }] }\nmode: off\ndeny_tools: [send_*]\n`;
    const page = await (await createFixture(policy)).visit("/agents", VIEWER);
    const getRow = (name: string) => page.getByRole("row", { name });
    await expectText(getRow("issue_refund")).toMatch(/Budget\s+per-day: 2,000 .*the sum of amount/);
    await expectText(getRow("ping")).toMatch(/Call limit\s+pings: 5 calls in 1h/);
    await expectText(getRow("send_email")).toMatch(/Denied\s+by deny_tools/);
    await expectText(page.getByRole("status").filter({ hasText: "is off" })).toContain("are not recorded");
  });

  test("a double click creates one key, the next defaults to Reviewer, and the last admin key has a warning", async () => {
    const { visit, store } = await createFixture();
    const page = await visit("/keys", ADMIN);
    const dialog = page.getByRole("dialog");
    const revokeOwnKey = () =>
      getButton(page.getByRole("listitem").filter({ hasText: "You" }), "Revoke").click();
    await revokeOwnKey();
    await expectText(dialog).toContain("This is the last admin key.");
    await getButton(page, "Cancel").click();

    await getButton(page, "New key").click();
    await page.getByLabel("Name").fill("Deputy");
    await page.getByLabel("Subject").fill("u-7");
    await page.getByLabel("Access").selectOption("admin");
    await page.getByLabel("Expires").selectOption("In 30 days");
    // Both clicks are in one task, before the button can be disabled.
    await getButton(page, "Create the key").evaluate((button: HTMLElement) => [
      button.click(),
      button.click(),
    ]);
    await getButton(page, "Done").click();
    await expectText(page.getByRole("listitem").filter({ hasText: "Deputy" })).toMatch(
      /Subject: u-7.*Expires/,
    );
    const created = (await listKeys(store)).filter(({ name }) => name === "Deputy");
    expect(
      created.map(({ createdAt, expiresAt }) => Math.round((expiresAt - createdAt) / 86_400_000)),
    ).toEqual([30]);

    await getButton(page, "New key").click();
    expect(await page.getByLabel("Access").inputValue()).toBe("reviewer");
    await getButton(page, "Cancel").click();
    await revokeOwnKey();
    await expectText(dialog).not.toContain("last admin key");
  });
});
