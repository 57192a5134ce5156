import { expect, it } from "vitest";
import { createHook, readDecision, SECRET } from "../helpers/hook.ts";

const formatNotification = (tag, text) =>
  `<task-notification>\n<${tag}>${text}</${tag}>\n</task-notification>`;
const TOOLS = { "*": { redact: ["secret"] } };

it.each([
  [TOOLS, formatNotification("event", SECRET), "block"],
  [TOOLS, formatNotification("result", SECRET), "block"],
  [TOOLS, formatNotification("event", "Built."), "allow"],
  [TOOLS, `Why is <event>${SECRET}</event> rejected?`, "allow"],
  [{ Monitor: { withhold_if: "true" } }, formatNotification("event", "Built."), "block"],
  [{ Monitor: { withhold_if: "true" } }, formatNotification("status", "completed"), "allow"],
])("checks a background task's notification under %j: %j", async (tools, text, expected) => {
  const hook = await createHook("claude", { declared_tools: tools });
  for (const agent_id of [undefined, "a1"])
    expect(readDecision(await hook.send(hook.createPrompt(text, { agent_id })))).toBe(expected);
  expect(await hook.send(hook.createPrompt("Go on."))).toBeUndefined();
});
