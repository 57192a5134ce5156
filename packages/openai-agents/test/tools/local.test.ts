import { applyPatchTool, run, shellTool } from "@openai/agents";
import { describe, expect, it, vi } from "vitest";
import { governAgent, governTools } from "../../src/index.ts";
import { CARD, createAgent, createGuardFixture, getLastRequest, resumeRun } from "../helpers.ts";

describe("shell and apply_patch", () => {
  const createShellCall = (text, callId) => ({
    type: "shell_call",
    callId,
    status: "completed",
    action: { commands: [text] },
  });
  function createShellFixture(rules, overrides) {
    const governed = createGuardFixture({ shell: rules });
    const executed = [];
    const run = async ({ commands: [text] }) => {
      executed.push(text);
      return {
        output: [{ stdout: CARD, stderr: "", outcome: { type: "exit", exitCode: Number(text === "false") } }],
      };
    };
    return {
      ...governed,
      executed,
      tools: governTools([shellTool({ shell: { run }, ...overrides })], governed.guard),
    };
  }

  it("blocks a command, redacts output, and records a nonzero exit code as a failure", async () => {
    const { tools, executed, listStatuses } = createShellFixture({
      require: [{ that: '!("reboot" in args.commands)' }],
      redact: ["card_number"],
    });
    const agent = createAgent(tools, [
      createShellCall("ls", "a"),
      createShellCall("false", "b"),
      createShellCall("reboot", "c"),
    ]);
    await run(agent, "Go.");
    expect([executed, await listStatuses()]).toEqual([
      ["ls", "false"],
      ["succeeded", "failed"],
    ]);
    expect(getLastRequest(agent)).toMatch(/\[redacted\].*did not run/);
    expect(getLastRequest(agent)).not.toContain(CARD);
  });

  it("pauses for a command, and runs it once", async () => {
    const { tools, executed } = createShellFixture({ needs_approval: true });
    const { state } = await run(createAgent(tools, [createShellCall("ls", "a")]), "Go.");
    expect(executed).toEqual([]);
    await resumeRun(createAgent(tools), state);
    await resumeRun(createAgent(tools), state);
    expect(executed).toEqual(["ls"]);
  });

  it("records what the tool's own onApproval decides", async () => {
    const onApproval = async (_context, { rawItem }) => ({ approve: rawItem.callId === "a" });
    const { tools, executed, listVerdicts } = createShellFixture({}, { needsApproval: true, onApproval });
    await run(createAgent(tools, [createShellCall("ls", "a"), createShellCall("pwd", "b")]), "Go.");
    expect([executed, await listVerdicts()]).toEqual([["ls"], ["allow", "needs_approval"]]);
  });

  it("blocks a patch", async () => {
    const { guard } = createGuardFixture({
      apply_patch: { require: [{ that: 'within(args.path, "/project")' }] },
    });
    const deleteFile = vi.fn();
    const createDeleteCall = (path) => ({
      type: "apply_patch_call",
      callId: path,
      status: "completed",
      operation: { type: "delete_file", path },
    });
    const agent = createAgent(
      [applyPatchTool({ editor: { deleteFile } })],
      [createDeleteCall("/project/a"), createDeleteCall("/project/../b")],
    );
    const { history } = await run(governAgent(agent, guard), "Go.");
    expect(deleteFile.mock.calls.map(([{ path }]) => path)).toEqual(["/project/a"]);
    expect(history.filter(({ type }) => type === "apply_patch_call_output")).toMatchObject([
      { status: "completed" },
      { status: "failed", output: expect.stringContaining("did not run") },
    ]);
  });
});
