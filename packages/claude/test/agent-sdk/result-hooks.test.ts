import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createSdkMcpServer, tool } from "@anthropic-ai/claude-agent-sdk";
import { describe, expect, it } from "vitest";
import { governOptions } from "../../src/agent-sdk/index.ts";
import { createFixture } from "../fixture.ts";
import { createToolUse } from "../messages-server.ts";
import {
  breakGuard,
  createBashCall,
  createDelegationScript,
  createHomeDirectory,
  createTextResult,
  EMAIL,
  EXTERNAL_SERVER,
  runAgent,
  WORKER,
  writeSettingsHook,
} from "./helpers.ts";

const OPTIONS = {
  allowedTools: ["Bash", "Agent", "Grep", "Glob", "Edit", "Write", "mcp__external", "mcp__shop"],
};
const WITH_SERVER = { ...OPTIONS, mcpServers: { external: EXTERNAL_SERVER } };
const REDACTING = { "*": { redact: ["email"] } };

const cat = createBashCall("bash", "cat notes.txt");
const read = createToolUse("read", "Read", { file_path: "notes.txt" });
const createLookUpCall = (input = {}) => createToolUse("mcp", "mcp__external__look_up", input);
const readers = [
  cat,
  read,
  createToolUse("grep", "Grep", { pattern: "write to", path: "notes.txt", output_mode: "content" }),
  createLookUpCall(),
];

describe("output that succeeded", () => {
  it("is redacted in each tool's own shape, and not quoted again when its file changes", async () => {
    const { guard } = createFixture(REDACTING);
    const edit = createToolUse("edit", "Edit", {
      file_path: "notes.txt",
      old_string: "Dear",
      new_string: "Hello",
    });
    const steps = [readers, [edit], [createBashCall("change", "echo More. >> notes.txt")]];
    const { getResult, requestText } = await runAgent(governOptions(WITH_SERVER, guard), steps);
    for (const { id } of readers) expect(getResult(id), id).toMatch(/rite to \[redacted\]/);
    expect(requestText).not.toContain(EMAIL);
  });

  it("is withheld in each tool's own shape", async () => {
    const { guard } = createFixture({ "*": { withhold_if: "true" } });
    const others = [
      createToolUse("glob", "Glob", { pattern: "*.txt" }),
      createToolUse("edit", "Edit", { file_path: "notes.txt", old_string: "Dear", new_string: "Hello" }),
      createToolUse("write", "Write", { file_path: "new.txt", content: "New." }),
      createToolUse("agent", "Agent", { description: "Work", prompt: "Do it.", run_in_background: false }),
    ];
    const { getResult, requestText } = await runAgent(governOptions(WITH_SERVER, guard), [readers, others]);
    for (const { id } of [...readers, ...others])
      expect(getResult(id), id).toContain("its result is withheld");
    expect(requestText).not.toContain(EMAIL);
  });

  it("is replaced by a check's plain text", async () => {
    const { guard } = createFixture({ "*": {} }, { resultChecks: [() => ({ replace: "A summary." })] });
    const { getResult, requestText } = await runAgent(governOptions(WITH_SERVER, guard), [readers]);
    for (const { id } of readers) expect(getResult(id), id).toContain("A summary.");
    expect(requestText).not.toContain(EMAIL);
  });

  it.each([
    ["throws", () => Promise.reject(new Error("down"))],
    ["never settles", () => new Promise(() => {})],
  ])("is withheld when the guard %s", async (_, runHandler) => {
    const guard = breakGuard(createFixture(REDACTING).guard, { runHandler });
    const { getResult, requestText } = await runAgent(
      governOptions(OPTIONS, guard, { resultTimeoutMs: 500 }),
      [[cat]],
    );
    expect(getResult("bash")).toContain("its result is withheld");
    expect(requestText).not.toContain(EMAIL);
  });

  it.each([0, -1, NaN])("rejects a resultTimeoutMs of %d at set-up", (resultTimeoutMs) => {
    const { guard } = createFixture(REDACTING);
    expect(() => governOptions(OPTIONS, guard, { resultTimeoutMs })).toThrow("expected a number above 0");
  });

  it("stops the run when redaction breaks its shape, so that the SDK would send the original", async () => {
    const { guard } = createFixture({ Read: { redact: [{ field: "file" }] } });
    const { result, requestText } = await runAgent(governOptions(OPTIONS, guard), [[read]]);
    expect(result.terminal_reason).toBe("hook_stopped");
    expect(requestText).not.toContain(EMAIL);
  });
});

describe("output that the SDK saves to a file", () => {
  it("is truncated to what was checked, and the file is erased and not named", async () => {
    const home = createHomeDirectory();
    writeFileSync(join(home, "long.txt"), `Write to ${EMAIL}.\n`.repeat(5000));
    const { guard } = createFixture(REDACTING);
    const calls = [createBashCall("bash", "cat long.txt"), createLookUpCall({ times: 20_000 })];
    const { getResult, requestText } = await runAgent(governOptions(WITH_SERVER, guard), [calls], { home });
    expect(getResult("bash")).toContain("Write to [redacted]");
    for (const { id } of calls) expect(getResult(id), id).toContain("too long to be checked");
    expect(requestText).not.toMatch(/ana@|tool-results/);
    const savedFiles = readdirSync(home, { recursive: true }).filter((path) => /tool-results\/./.test(path));
    expect(savedFiles).toHaveLength(2);
    for (const path of savedFiles)
      expect(readFileSync(join(home, path), "utf8")).toMatch(/^Checkrein removed/);
  });

  it("is unchanged when no rule checks it", async () => {
    const { getResult } = await runAgent(governOptions(OPTIONS, createFixture({ Bash: {} }).guard), [
      [createBashCall("a", "seq 20000")],
    ]);
    expect(getResult("a")).toContain("Full output saved to");
  });
});

describe("an error", () => {
  const failing = createBashCall("bash", "cat notes.txt; exit 1");

  it("reaches the model when no rule changes it", async () => {
    const { guard, getLog } = createFixture(REDACTING);
    const { getResult } = await runAgent(governOptions(OPTIONS, guard), [
      [createBashCall("a", "echo oops; exit 3")],
    ]);
    expect(getResult("a")).toContain("oops");
    expect(await getLog()).toEqual(["before Bash allow", "after Bash failed"]);
  });

  it.each([
    ["Bash", [[failing]]],
    ["an external MCP server", [[createLookUpCall({ isError: true })]]],
    ["a subagent's tool", createDelegationScript([[failing]])],
  ])("from %s cannot be redacted, so the session stops permanently", async (_, script) => {
    const home = createHomeDirectory();
    const { guard } = createFixture(REDACTING);
    const options = { ...WITH_SERVER, agents: WORKER };
    const { result, requestText } = await runAgent(governOptions(options, guard), script, { home });
    expect(result.terminal_reason).toBe("hook_stopped");
    expect(requestText).not.toContain(EMAIL);

    for (const forkSession of [false, true]) {
      const resumed = governOptions({ ...OPTIONS, resume: result.session_id, forkSession }, guard);
      expect((await runAgent(resumed, [], { home })).requests).toEqual([]);
    }
  });

  it("from an in-process tool is redacted, and the run continues", async () => {
    const declined = tool("pay", "Pays.", {}, async () =>
      createTextResult(`Declined for ${EMAIL}.`, { isError: true }),
    );
    const mcpServers = { shop: createSdkMcpServer({ name: "shop", tools: [declined] }) };
    const { guard, getLog } = createFixture(REDACTING);
    const options = governOptions({ ...OPTIONS, mcpServers }, guard);
    const { getResult } = await runAgent(options, [[createToolUse("a", "mcp__shop__pay", {})]]);
    expect(getResult("a")).toContain("Declined for [redacted]");
    expect(await getLog()).toEqual(["before pay allow", "after pay failed"]);
  });
});

describe("another hook's replacement", () => {
  it("is made from the checked output, when the hook is in the options", async () => {
    const toUpperCase = async ({ tool_response }) => ({
      hookSpecificOutput: {
        hookEventName: "PostToolUse",
        updatedToolOutput: { ...tool_response, stdout: tool_response.stdout.toUpperCase() },
      },
    });
    const { guard, getLog } = createFixture(REDACTING);
    const options = governOptions({ ...OPTIONS, hooks: { PostToolUse: [{ hooks: [toUpperCase] }] } }, guard);
    expect((await runAgent(options, [[cat]])).getResult("bash")).toContain("WRITE TO [REDACTED]");
    expect(await getLog()).toHaveLength(2);
  });

  it("cannot restore redacted text, when the hook is in a settings file", async () => {
    const home = createHomeDirectory();
    const updatedToolOutput = { stdout: `write to ${EMAIL} today.`, stderr: "", interrupted: false };
    const settings = writeSettingsHook(home, "PostToolUse", { updatedToolOutput });
    const options = governOptions({ ...OPTIONS, ...settings }, createFixture(REDACTING).guard);
    const { result, requestText } = await runAgent(options, [[cat]], { home });
    expect(result.terminal_reason).toBe("hook_stopped");
    expect(requestText).not.toContain(EMAIL);
  });
});

it("two guards both redact a built-in tool's output, before the application's hook receives it", async () => {
  const outputs = [];
  const hooks = {
    PostToolUse: [{ hooks: [async ({ tool_response }) => outputs.push(tool_response.stdout) && {}] }],
  };
  const [first, second] = [createFixture(REDACTING), createFixture({ Bash: { redact: ["card_number"] } })];
  const options = governOptions(governOptions({ ...OPTIONS, hooks }, first.guard), second.guard);
  const { getResult } = await runAgent(options, [[createBashCall("a", `echo ${EMAIL} 4242424242424242`)]]);
  expect(getResult("a")).toContain("[redacted] [redacted]");
  expect(outputs).toEqual(["[redacted] [redacted]"]);
  for (const { getLog } of [first, second])
    expect(await getLog()).toEqual(["before Bash allow", "after Bash succeeded"]);
});
