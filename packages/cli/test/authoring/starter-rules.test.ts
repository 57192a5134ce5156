import { createGuard, parsePolicy } from "@checkrein/core";
import { expect, it, onTestFinished } from "vitest";
import { createStarterPolicy } from "../../src/authoring/starter.ts";
import { readTool } from "../../src/authoring/tool-discovery.ts";

const READ_ONLY = { readOnlyHint: true };
const DESTRUCTIVE = { readOnlyHint: false, destructiveHint: true };
const properties = { url: {}, filename: { description: "Where to save it." } };

it.each([
  ["browser_snapshot", READ_ONLY, {}, "allow"],
  ["browser_snapshot", READ_ONLY, { filename: "a.md" }, "require"],
  ["browser_hover", DESTRUCTIVE, {}, "allow"],
  ["browser_navigate", DESTRUCTIVE, { url: "https://shop.test" }, "allow"],
  ["browser_navigate", DESTRUCTIVE, { url: "file:///notes?https://" }, "require"],
  ["browser_click", DESTRUCTIVE, {}, "needs_approval"],
  ["close", DESTRUCTIVE, {}, "needs_approval"],
  ["delete_notes", READ_ONLY, {}, "needs_approval"],
  ["get_notes", { readOnlyHint: false }, {}, "needs_approval"],
  ["toggle_logging", { destructiveHint: false, openWorldHint: false }, {}, "allow"],
  ["toggle_logging", { destructiveHint: false }, {}, "needs_approval"],
  ["snapshot", undefined, {}, "needs_approval"],
])("the draft for %s, annotated %j, with %j: %s", async (name, annotations, args, expected) => {
  const tool = readTool({ name, annotations, inputSchema: { properties } }, "");
  const policy = parsePolicy(createStarterPolicy("checkrein.yaml", "assistant", [tool]));
  const guard = createGuard({ policy, approver: () => ({ approved: false, by: "reviewer" }) });
  onTestFinished(() => guard.close());
  const { rule, verdict } = await guard.run({ tool: name, args }, () => "Done.");
  expect(rule ?? verdict).toBe(expected);
});
