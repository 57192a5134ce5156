import { createSdkMcpServer, tool } from "@anthropic-ai/claude-agent-sdk";
import { expect, it, vi } from "vitest";
import * as z from "zod";
import { governOptions, SetupError } from "../../src/agent-sdk/index.ts";
import { createFixture } from "../fixture.ts";
import { createToolUse } from "../messages-server.ts";
import { createTextResult, runAgent } from "./helpers.ts";

const PAY_SCRIPT = [[createToolUse("a", "mcp__shop__pay", { amount: 400 })]];

/** A server whose one tool needs approval, and whose reviewer edits the amount to 150. */
function createShop() {
  const handler = vi.fn(async () => createTextResult("Paid."));
  const shop = createSdkMcpServer({
    name: "shop",
    tools: [tool("pay", "Pays.", { amount: z.number() }, handler)],
  });
  const approver = () => ({ approved: true, by: "dana", args: { amount: 150 } });
  const { guard } = createFixture({ pay: { needs_approval: true } }, { approver });
  const govern = () => governOptions({ mcpServers: { shop }, allowedTools: ["mcp__shop"] }, guard);
  return { handler, govern, server: shop.instance, registration: shop.instance._registeredTools.pay };
}

it.each([
  ["server", "_registeredTools"],
  ["registration", "handler"],
  ["registration", "inputSchema"],
])("a %s whose %s is renamed is a SetupError", (owner, member) => {
  const shop = createShop();
  shop[owner].renamed = shop[owner][member];
  delete shop[owner][member];
  expect(shop.govern).toThrow(SetupError);
  expect(shop.govern).toThrow(member);
});

it("a call without claudecode/toolUseId does not run", async () => {
  const { handler, govern, server } = createShop();
  const executeToolHandler = server.executeToolHandler.bind(server);
  server.executeToolHandler = (registration, args, extra) =>
    executeToolHandler(registration, args, { ...extra, _meta: {} });
  expect((await runAgent(govern(), PAY_SCRIPT)).result.terminal_reason).toBe("hook_stopped");
  expect(handler).not.toHaveBeenCalled();
});

it("a handler that is replaced after governOptions receives the reviewer's edit", async () => {
  const { handler, govern, registration } = createShop();
  const options = govern();
  registration.update({ callback: (args) => handler(args) });
  await runAgent(options, PAY_SCRIPT);
  expect(handler.mock.calls).toEqual([[{ amount: 150 }]]);
});
