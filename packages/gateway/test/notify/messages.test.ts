import { expect, test } from "vitest";
import { formatEmailMessage, formatSlackMessage, formatTeamsMessage } from "../../src/notify/messages.ts";

test.each([formatEmailMessage, formatSlackMessage, formatTeamsMessage])(
  "%o has the values behind the request",
  (format) => {
    const values = { amount: 520, "context.cap": 500 };
    const approval = {
      agent: "support",
      tool: "refund",
      args: {},
      reason: "It needs approval.",
      values,
      expiresAt: 0,
    };
    expect(JSON.stringify(format({ approval, link: "/approvals/1" }))).toContain(
      "Values: amount = 520, context.cap = 500",
    );
  },
);

test("a message whose every field is long stays within Slack's limit on a text", () => {
  const text = "x".repeat(5000);
  const fields = Object.fromEntries(
    ["agent", "tool", "tenant", "user", "input", "reason"].map((name) => [name, text]),
  );
  const approval = { ...fields, values: { text }, args: { text }, abridged: true, expiresAt: 0 };
  const { blocks } = formatSlackMessage({ approval, link: "/approvals/1" });
  expect(blocks[1].elements[0].elements[0].text.length).toBeLessThan(3000);
});
