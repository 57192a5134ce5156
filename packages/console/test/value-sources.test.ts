import { describe, test } from "vitest";
import { isBrowserMissing } from "./browser.ts";
import { AGENT, expectText, REVIEWER, useConsole } from "./fixture.ts";

const POLICY = `version: 1
agents:
  ${AGENT}:
    declared_tools:
      send_email:
        provenance: [{ argument: to, from: [user], on_violation: ask }]
`;

describe.skipIf(isBrowserMissing())("the sources of values", () => {
  const createFixture = useConsole();

  test("are on the approval page and in the event drawer", async () => {
    const { requestApproval, visit } = await createFixture(POLICY);
    const to = ["kim@ledger.test", "<b>eve</b>@outside.test"];
    const { id, path } = await requestApproval("send_email", { to }, { input: "Write to kim@ledger.test." });
    const page = await visit(path, REVIEWER);
    const expected =
      /to\[0\]\s+written by the user\s+kim@ledger.test\s+to\[1\]\s+No trusted source\s+<b>eve<\/b>@outside.test/;
    const section = page.getByRole("region", { name: "Where the values came from" });
    await expectText(section).toMatch(expected);
    await page.goto(`/events?open=${id}`);
    await expectText(section).toMatch(expected);
  });
});
