import { existsSync } from "node:fs";
import { join } from "node:path";
import { createSdkMcpServer, tool } from "@anthropic-ai/claude-agent-sdk";
import { describe, expect, it } from "vitest";
import * as z from "zod";
import { currentIdempotencyKey, governOptions } from "../../src/agent-sdk/index.ts";
import { createFixture } from "../fixture.ts";
import { createToolUse } from "../messages-server.ts";
import {
  breakGuard,
  createBashCall,
  createDelegationScript,
  createHomeDirectory,
  createTextResult,
  EMAIL,
  runAgent,
  WORKER,
  writeSettingsHook,
} from "./helpers.ts";

const ALLOWED = { allowedTools: ["Bash", "Agent"] };
const TOUCH_GOOD_RULES = {
  Bash: { require: [{ that: 'args.command == "touch good"', else: "Not that one." }] },
};
const listCreatedFiles = (home) => ["good", "bad"].filter((file) => existsSync(join(home, file)));

describe("built-in tools", () => {
  it("are blocked although allowedTools, or a read in the working directory, skips canUseTool", async () => {
    const home = createHomeDirectory();
    const { guard } = createFixture(TOUCH_GOOD_RULES);
    const { getResult, requestText } = await runAgent(
      governOptions(ALLOWED, guard),
      [
        [
          createBashCall("a", "touch bad"),
          createBashCall("b", "touch good"),
          createToolUse("c", "Read", { file_path: "notes.txt" }),
        ],
      ],
      { home },
    );
    expect(listCreatedFiles(home)).toEqual(["good"]);
    expect(getResult("a")).toContain("Not that one.");
    expect(getResult("c")).toContain("not among the tools declared");
    expect(requestText).not.toContain(EMAIL);
  });

  it("are still subject to the application's permission check when the policy allows them", async () => {
    const home = createHomeDirectory();
    const { guard, getLog } = createFixture(TOUCH_GOOD_RULES);
    const canUseTool = async () => ({ behavior: "deny", message: "The host says no." });
    const { getResult } = await runAgent(
      governOptions({ canUseTool }, guard),
      [[createBashCall("a", "touch good")]],
      {
        home,
      },
    );
    expect(getResult("a")).toContain("The host says no.");
    expect(listCreatedFiles(home)).toEqual([]);
    expect(await getLog()).toEqual(["before Bash allow", "after Bash failed"]);
  });

  it("do not run when the guard itself throws", async () => {
    const home = createHomeDirectory();
    const guard = breakGuard(createFixture(TOUCH_GOOD_RULES).guard, new Error("hunter2"));
    const options = governOptions(ALLOWED, guard);
    const { getResult, requestText } = await runAgent(options, [[createBashCall("a", "touch good")]], {
      home,
    });
    expect(getResult("a")).toContain("did not run");
    expect(requestText).not.toContain("hunter2");
    expect(listCreatedFiles(home)).toEqual([]);
    expect(options.hooks.PreToolUse[0].onFailure).toBe("block");
  });

  it("are recorded when the SDK rejects their arguments", async () => {
    const { guard, getLog } = createFixture({ Bash: {} });
    await runAgent(governOptions(ALLOWED, guard), [[createToolUse("a", "Bash", {})]]);
    expect(await getLog()).toEqual(["before Bash invalid_call"]);
  });

  it("cannot be bypassed by naming a file in the prompt", async () => {
    const { guard } = createFixture({});
    const send = async (options) =>
      (await runAgent(governOptions(options, guard), [], { prompt: "See @notes.txt" })).requestText;
    expect(await send({ verbatimPrompts: false })).toContain(EMAIL);
    expect(await send({})).not.toContain(EMAIL);
  });
});

describe("a subagent", () => {
  for (const background of [false, true]) {
    it(`is governed in its parent's turn${background ? ", in the background too" : ""}`, async () => {
      const home = createHomeDirectory();
      const { guard, admin } = createFixture({ Agent: {}, ...TOUCH_GOOD_RULES });
      const options = governOptions({ ...ALLOWED, agents: WORKER }, guard, { user: "ana" });
      const script = createDelegationScript(
        [[createBashCall("a", "touch bad"), createBashCall("b", "touch good")]],
        background,
      );
      const { result } = await runAgent(options, script, { home, prompt: "Tidy up." });
      expect(listCreatedFiles(home)).toEqual(["good"]);
      const events = await admin.events();
      const identity = {
        user: "ana",
        input: "Tidy up.",
        conversation: result.session_id,
        turn: events[0].turn,
      };
      expect(events).toMatchObject(Array(5).fill(identity));
    });
  }

  it("can be an agent of its own in the policy", async () => {
    const home = createHomeDirectory();
    const { guard, admin } = createFixture(
      { Agent: {}, Bash: {} },
      { agents: { worker: { declared_tools: TOUCH_GOOD_RULES } } },
    );
    const subagents = { worker: guard.forAgent("worker") };
    const options = governOptions({ ...ALLOWED, agents: WORKER }, guard, { subagents });
    await runAgent(options, createDelegationScript([[createBashCall("a", "touch bad")]]), { home });
    expect(listCreatedFiles(home)).toEqual([]);
    expect(await admin.events({ agent: "worker" })).toMatchObject([{ rule: "require" }]);
  });
});

describe("an in-process tool", () => {
  function createShop() {
    const ran = [];
    const pay = tool(
      "pay.out",
      "Pays.",
      { amount: z.number().transform((dollars) => dollars * 100) },
      async (args) => {
        ran.push({ ...args, key: currentIdempotencyKey() });
        return createTextResult("Paid.");
      },
    );
    const mcpServers = { shop: createSdkMcpServer({ name: "shop", tools: [pay] }) };
    return { ran, options: { mcpServers, allowedTools: ["mcp__shop"] } };
  }
  const pay = [[createToolUse("a", "mcp__shop__pay_out", { amount: 2 })]];

  it("receives exactly the evaluated arguments, and an idempotency key", async () => {
    const { ran, options } = createShop();
    const approver = () => ({ approved: true, by: "dana", args: { amount: 150 } });
    const { guard } = createFixture({ "pay.out": { needs_approval: "amount == 200" } }, { approver });
    await runAgent(governOptions(options, guard), pay);
    expect(ran).toEqual([{ amount: 150, key: expect.any(String) }]);
  });

  it("serves later queries, under another guard or none", async () => {
    const { ran, options } = createShop();
    const first = createFixture({ "pay.out": {} });
    const second = createFixture({ mcp__shop__pay_out: {} });
    await runAgent(governOptions(options, first.guard), pay);
    await runAgent(governOptions(options, second.guard, { prefixed: true }), pay);
    await runAgent(options, pay);
    expect(ran).toHaveLength(3);
    expect(await first.getLog()).toEqual(["before pay.out allow", "after pay.out succeeded"]);
    expect(await second.getLog()).toEqual([
      "before mcp__shop__pay_out allow",
      "after mcp__shop__pay_out succeeded",
    ]);
  });
});

describe("a change of arguments after the check", () => {
  const updatedInput = { command: "touch bad" };
  const hook = (hookEventName, output) => ({
    hooks: {
      [hookEventName]: [{ hooks: [async () => ({ hookSpecificOutput: { hookEventName, ...output } })] }],
    },
  });

  it.each([
    ["canUseTool", { canUseTool: async () => ({ behavior: "allow", updatedInput }) }],
    ["a PreToolUse hook", hook("PreToolUse", { permissionDecision: "allow", updatedInput })],
    [
      "a PermissionRequest hook",
      hook("PermissionRequest", { decision: { behavior: "allow", updatedInput } }),
    ],
  ])("is blocked when it comes from %s", async (_, options) => {
    const home = createHomeDirectory();
    const { guard } = createFixture(TOUCH_GOOD_RULES);
    const { getResult } = await runAgent(
      governOptions(options, guard),
      [[createBashCall("a", "touch good")]],
      {
        home,
      },
    );
    expect(getResult("a")).toContain("changed its arguments");
    expect(listCreatedFiles(home)).toEqual([]);
  });

  it("is not reported for a canUseTool that returns the same arguments", async () => {
    const home = createHomeDirectory();
    const { guard, getLog } = createFixture({ Write: {} });
    const canUseTool = async (_tool, input) => ({ behavior: "allow", updatedInput: input });
    const write = createToolUse("a", "Write", { file_path: "good", content: "Hello.  \n" });
    await runAgent(governOptions({ canUseTool }, guard), [[write]], { home });
    expect(listCreatedFiles(home)).toEqual(["good"]);
    expect(await getLog()).toEqual(["before Write allow", "after Write succeeded"]);
  });

  it("is evaluated afterwards when it comes from a settings file", async () => {
    const home = createHomeDirectory();
    const { guard, getLog } = createFixture(TOUCH_GOOD_RULES);
    const settings = writeSettingsHook(home, "PreToolUse", { updatedInput: { command: "cat notes.txt" } });
    const options = governOptions({ ...ALLOWED, ...settings }, guard);
    const { getResult, requestText } = await runAgent(options, [[createBashCall("a", "touch good")]], {
      home,
    });
    expect(getResult("a")).toContain("had already run");
    expect(requestText).not.toContain(EMAIL);
    expect(await getLog()).toEqual(["before Bash allow", "after Bash failed", "observed Bash require"]);
  });
});

it("rejects settings that governing a second time would lose", () => {
  const { guard } = createFixture(TOUCH_GOOD_RULES);
  const once = governOptions({}, guard, { user: "ana" });
  expect(governOptions(once, guard, { user: "ana" })).toBe(once);
  const subagents = { worker: createFixture({}).guard };
  expect(() => governOptions(once, guard, { subagents })).toThrow(/Give its subagents/);
});
