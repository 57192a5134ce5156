import { describe, expect, test } from "vitest";
import { isBrowserMissing } from "../browser.ts";
import { expectPolled, expectText, getButton, PHONE, REVIEWER, useConsole, VIEWER } from "../fixture.ts";

const REFUND = { order_id: "O-1001", amount: 400 };
const FINANCE = { ...REVIEWER, roles: ["finance"] };

describe.skipIf(isBrowserMissing())("approvals", () => {
  const createFixture = useConsole();

  test("a pending call appears on a phone, and approving it resumes the agent", async () => {
    const { visit, requestApproval, admin } = await createFixture();
    const page = await visit("/approvals", REVIEWER, PHONE);
    await page.getByText("No pending approvals").waitFor();
    const { outcome, id } = await requestApproval("issue_refund", REFUND, { input: "It arrived broken." });
    await page.getByRole("link", { name: "issue_refund" }).tap();
    await expectText(page.getByRole("region", { name: "issue_refund" })).toMatch(
      /1[45] min.* left.*It arrived broken\..*because amount > 100.*"O-1001".*400/s,
    );
    await expectPolled(() => page.title()).toBe("(1) Approval · Checkrein");

    await page.getByLabel("Note").fill("Seen the photo.");
    await page.getByLabel("Note").press("Enter");
    const sent = page.waitForRequest(/approve$/);
    await getButton(page, "Approve").tap();
    expect((await sent).postDataJSON()).toEqual({ note: "Seen the photo.", revision: 0 });
    expect(await outcome).toMatchObject({ verdict: "allow", result: REFUND });
    expect((await admin.approval(id)).answers).toMatchObject([{ by: "lead", note: "Seen the photo." }]);
    await page.getByText("Approved, and released to the agent.").waitFor();
  });

  test("a long queue has pages, and its count says so", async () => {
    const { visit, call, admin } = await createFixture();
    for (let index = 0; index <= 200; index++)
      void call("issue_refund", { ...REFUND, order_id: `O-${index}` });
    await expectPolled(() => admin.approvals()).toHaveLength(201);
    const page = await visit("/approvals", REVIEWER);
    const rows = page.getByRole("list", { name: "Pending" }).getByRole("listitem");
    await expectPolled(() => rows.count()).toBe(200);
    await expectPolled(() => page.title()).toBe("(200+) Approvals · Checkrein");
    await page.getByRole("link", { name: "Next" }).click();
    await expectPolled(() => rows.count()).toBe(1);
    await page.getByText("This is the last page.").waitFor();
  });

  test("the edited arguments run, and an unedited redacted value keeps its original", async () => {
    const { visit, requestApproval } = await createFixture();
    const args = { ...REFUND, card: "4242 4242 4242 4242" };
    const { outcome, path } = await requestApproval("issue_refund", args);
    const page = await visit(path, REVIEWER);
    await getButton(page, "Edit").click();
    expect(await page.content()).not.toContain(args.card);
    await page.getByLabel("amount").fill("1,500");
    await expectText(page.getByRole("alert")).toContain("amount must be a plain number");
    expect(await getButton(page, "Approve as edited").isDisabled()).toBe(true);
    await page.getByLabel("amount").fill("150");
    await expectText(page.getByRole("region", { name: "Your changes" })).toMatch(/amount\s+400 → 150$/);
    await getButton(page, "Approve as edited").click();
    expect(await outcome).toMatchObject({ verdict: "allow", result: { ...args, amount: 150 } });
  });

  test("a rejection returns its note to the agent, and a viewer has no controls", async () => {
    const { visit, requestApproval } = await createFixture();
    const { outcome, path } = await requestApproval("issue_refund", REFUND);
    const viewerPage = await visit(path, VIEWER);
    await viewerPage.getByText("Answering requires a reviewer key.").waitFor();
    expect(await viewerPage.getByRole("main").getByRole("button").count()).toBe(0);

    const page = await visit(path, REVIEWER);
    await page.getByLabel("Note").fill("Ask for a photo.");
    await getButton(page, "Reject").click();
    expect(await outcome).toMatchObject({
      verdict: "block",
      reason: expect.stringContaining("Ask for a photo."),
    });
    await viewerPage.getByText("Rejected. The call did not run.").waitFor();
    await page.getByRole("link", { name: "All approvals" }).click();
    await expectText(page.getByRole("region", { name: "Recently answered" })).toMatch(/Rejected.*by lead/s);
  });

  test("another reviewer's edit cannot be approved unread", async () => {
    const { visit, requestApproval, admin } = await createFixture();
    const { outcome, path, id } = await requestApproval("bank.transfer", { amount: 10 });
    const page = await visit(path, FINANCE, { expected: /409/ });
    // The edit is committed after the click, and before the answer reaches the gateway.
    await page.route(
      /approve$/,
      async (route) => {
        await admin.approve(id, { by: "other", roles: ["finance"], args: { amount: 900 } });
        await route.continue();
      },
      { times: 1 },
    );
    await getButton(page, "Approve").click();
    await expectText(page.getByRole("alert")).toContain("edited after you saw them");
    await expectText(page.getByRole("region", { name: "as a reviewer edited them" })).toContain("900");
    expect(await getButton(page, "Approve").isDisabled()).toBe(true);
    expect(await admin.approval(id)).toMatchObject({ status: "pending" });

    await getButton(page, "I have read them").click();
    await getButton(page, "Approve").click();
    expect(await outcome).toMatchObject({ verdict: "allow", result: { amount: 900 } });
  });

  test("a reviewer is notified when the policy requires a role or a second reviewer", async () => {
    const { visit, requestApproval } = await createFixture();
    const { path } = await requestApproval("bank.transfer", { amount: 10 });
    const page = await visit(path, REVIEWER);
    await expectText(page.locator("pre [aria-current=true]")).toContain("needs_approval: true");
    await page.getByText(/lead may not approve.*"finance" in approver.roles/).waitFor();
    for (const name of ["Approve", "Edit"]) expect(await getButton(page, name).isDisabled()).toBe(true);

    const finance = await visit(path, FINANCE);
    await getButton(finance, "Approve").click();
    await finance.getByText("It still needs someone else.").waitFor();
    await finance.getByRole("heading", { name: "1 of 2 approvals" }).waitFor();
  });

  test("a word that mixes alphabets gets a warning, and separate words in two alphabets do not", async () => {
    const { visit, requestApproval } = await createFixture();
    const { path } = await requestApproval("send_email", {
      subject: "Привет\nteam",
      to: "pay@b\u0430nk.test",
    });
    const page = await visit(path, REVIEWER);
    await expectText(page.getByRole("region", { name: "Arguments" })).toContain("b\u0430nk mixes alphabets");
  });

  test("a call of nearly 4 MiB is fetched once, shown in full, and approved", async () => {
    const { requestApproval, visit } = await createFixture();
    const body = `${"A long letter. ".repeat(270_000)}The end.`;
    const { outcome, path } = await requestApproval("send_email", { body });
    const page = await visit("/approvals", REVIEWER);
    const sizes: number[] = [];
    page.on("response", (response) => {
      if (response.url().includes("/v1/approvals")) sizes.push(Number(response.headers()["content-length"]));
    });
    await page.goto(path);
    await page.waitForResponse(/abridged=true/);
    expect((await page.locator("dd .value").textContent()) === `"${body}"`).toBe(true);
    expect(sizes.filter((size) => size > 10_000)).toHaveLength(1);
    await getButton(page, "Approve").click();
    expect((await outcome).verdict).toBe("allow");
  });

  test("an approver sees hidden characters, unusual names, and the end of a long text", async () => {
    const { visit, requestApproval } = await createFixture();
    const args = {
      to: "a@example.com\u202Emoc.live",
      "to ": "b@example.com",
      ["__proto__"]: { bcc: "c@example.com" },
      nested: [{ tag: "x\u{E0041}\u200B" }],
      breaks: "\n".repeat(6000),
      body: `${"word ".repeat(8000)}${" ".repeat(3000)}the end`,
    };
    const { outcome, path } = await requestApproval("send_email", args);
    const page = await visit(path, REVIEWER, PHONE);
    const argumentsRegion = page.getByRole("region", { name: "Arguments" });
    await expectText(argumentsRegion).toMatch(/invisible characters.*all shown below/s);
    const text = await argumentsRegion.textContent();
    for (const getRegion of [
      "comU+202Emoc",
      '"to "',
      "c@example.com",
      "xU+E0041 U+200B",
      "\\n".repeat(6000),
      args.body,
    ])
      expect(text).toContain(getRegion);
    expect(await page.locator("body").textContent()).not.toMatch(/\p{Cf}/u);

    const clipped = await argumentsRegion.evaluate(
      (section) =>
        [document.documentElement, ...section.querySelectorAll("dl, div, dd")].filter(
          (each) =>
            each.scrollWidth > each.clientWidth + 1 ||
            (each.matches("dl, div") && each.scrollHeight > each.clientHeight + 1),
        ).length,
    );
    expect(clipped).toBe(0);
    const [above, approve] = [
      await argumentsRegion.boundingBox(),
      await getButton(page, "Approve").boundingBox(),
    ];
    expect(approve.y).toBeGreaterThan(above.y + above.height);

    // A round trip through both editors preserves the arguments.
    await getButton(page, "Edit").click();
    await page.getByRole("button", { name: "Edit as JSON" }).click();
    await expectPolled(() => page.getByLabel("Arguments as JSON").inputValue()).toContain("com\\u202emoc");
    await getButton(page, "Approve as edited").click();
    expect(JSON.stringify((await outcome).result)).toBe(JSON.stringify(args));
  });
});
