import { betaZodTool } from "@anthropic-ai/sdk/helpers/beta/zod";
import { expect, it, vi } from "vitest";
import * as z from "zod";
import { governTools, runUntilDone, SetupError } from "../src/index.ts";
import { createFixture } from "./fixture.ts";
import { createToolUse } from "./messages-server.ts";
import { createScriptedClient, PARAMS } from "./runner-helpers.ts";

const createTool = (run) =>
  betaZodTool({ name: "pay", description: "Pays.", inputSchema: z.object({}), run });

async function runScript(tools, responses, guard, identity) {
  const { client } = await createScriptedClient(responses);
  return runUntilDone(client.beta.messages.toolRunner({ ...PARAMS, tools, thread: false }), guard, identity);
}

it("rejects a runner with an ungoverned tool", async () => {
  const { guard } = createFixture({ pay: {} });
  await expect(runScript([createTool(() => "")], [], guard)).rejects.toThrow(SetupError);
});

it("voids the approval that an earlier run of the conversation waits for", async () => {
  const { guard, admin } = createFixture({ pay: { needs_approval: true } }, { approver: "queue" });
  const run = vi.fn(() => "Paid.");
  const tools = governTools([createTool(run)], guard);
  const identity = { user: "ana", conversation: "ticket-7" };
  const firstRun = runScript(tools, [[createToolUse("a", "pay", {})]], guard, identity);
  const { id } = await vi.waitUntil(async () => (await admin.approvals())[0], 20_000);
  await runScript(tools, [], guard, identity);
  await expect(admin.approve(id, { by: "dana" })).rejects.toThrow(/voided/);
  await firstRun;
  expect(run).not.toHaveBeenCalled();
});

it("still blocks a repeated read whose latest result was not cleared", async () => {
  const { guard, getLog } = createFixture({ pay: { read_only: true } });
  const cleared = { type: "clear_tool_uses_20250919", cleared_tool_uses: 1, cleared_input_tokens: 1 };
  const responses = ["a", "b", "c", "d", "e"].map((id, step) => ({
    content: [createToolUse(id, "pay", {})],
    context_management: { applied_edits: step >= 2 ? [cleared] : [] },
  }));
  await runScript(governTools([createTool(() => "Paid.")], guard), responses, guard);
  expect((await getLog()).slice(-2)).toEqual(Array(2).fill("before pay repeats"));
});
