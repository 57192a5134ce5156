import { describe, expect, it, vi } from "vitest";
import { createHook, readDecision } from "../helpers/hook.ts";

const createAgent = (rules) => ({
  declared_tools: {
    Bash: { needs_approval: 'args.command != "ls"', limits: [{ name: "calls", max: 1 }], ...rules },
  },
});
const waitForApproval = ({ admin }) =>
  vi.waitFor(async () => (await admin.approvals())[0] ?? Promise.reject(new Error("No approval.")), 30_000);

describe("Claude Code's prompt", () => {
  async function askForCall() {
    const hook = await createHook("claude", createAgent());
    const call = hook.createShellCall("git push");
    const output = await hook.send(call);
    expect(readDecision(output)).toBe("ask");
    return { hook, call, reason: output.hookSpecificOutput.permissionDecisionReason };
  }

  it("reserves the budget, and records the approval only once the tool has run", async () => {
    const { hook, call, reason } = await askForCall();
    expect(reason).not.toContain("args.command");
    expect(await hook.admin.approvals()).toMatchObject([{ status: "pending", answers: [] }]);
    expect(readDecision(await hook.send(hook.createShellCall("ls")))).toBe("deny");

    expect(await hook.send(hook.createResult(call, "pushed"))).toBeUndefined();
    expect(await hook.send(hook.createBatch(call, "pushed"))).toBeUndefined();
    expect(await hook.listEvents()).toEqual([
      "approval requested",
      "before block",
      "approval approved",
      "before allow",
      "after allow succeeded",
    ]);
    expect(await hook.admin.approvals({ status: "used" })).toMatchObject([
      { answers: [{ by: "unnamed reviewer" }] },
    ]);
    expect(await hook.admin.budgets()).toMatchObject([{ used: "1" }]);
    expect(await hook.admin.unsettled()).toEqual([]);
  });

  it.each([
    [
      "rejected",
      ({ hook, call }) => hook.createBatch(call, "The user doesn't want to proceed with this tool use."),
    ],
    ["voided", ({ hook, call, reason }) => hook.createBatch(call, reason)],
    ["voided", ({ hook }) => hook.createPrompt("Do something else.")],
  ])("records a call that did not run as %s, and releases its budget", async (status, createInput) => {
    const asked = await askForCall();
    const { hook } = asked;
    expect(await hook.send(createInput(asked))).toBeUndefined();
    expect(await hook.admin.approvals({ status: "all" })).toMatchObject([{ status }]);
    expect(await hook.send(hook.createShellCall("ls"))).toBeUndefined();
  });

  it.each([
    ["a kill switch", (admin) => admin.kill({ by: "operator" })],
    ["a rejection", (admin, id) => admin.reject(id, { by: "operator" })],
    ["an edit", (admin, id) => admin.approve(id, { by: "operator", args: { command: "git fetch" } })],
  ])("records that the call ran despite %s, and withholds its result", async (_, intervene) => {
    const { hook, call } = await askForCall();
    await intervene(hook.admin, (await waitForApproval(hook)).id);
    const output = await hook.send(hook.createResult(call, "raw-output"));
    expect(output.hookSpecificOutput.updatedToolOutput.stdout).not.toContain("raw-output");
    expect((await hook.listEvents()).at(-1)).toBe("observed withhold succeeded");
    expect(await hook.admin.budgets()).toMatchObject([{ used: "1" }]);
  });
});

describe("the queue", () => {
  it.each([
    ["codex", {}, {}, {}],
    ["gemini", {}, {}, { usesGateway: true }],
    ["claude", {}, {}, { usesGateway: true }],
    ["claude", { approvers: { that: 'approver.id == "dana"' } }, {}, {}],
    ["claude", {}, { permission_mode: "bypassPermissions" }, {}],
    ["claude", {}, { permission_mode: "auto" }, {}],
  ])("keeps an approval open for one identical call: %s %j %j %j", async (host, rules, fields, options) => {
    const hook = await createHook(host, createAgent({ ...rules, limits: [] }), options);
    const sendCall = () => hook.send(hook.createShellCall("git push", fields));
    const [first, second] = [await sendCall(), await sendCall()];
    const approvals = await hook.admin.approvals();
    expect(approvals).toHaveLength(1);
    expect([first, second].map(readDecision)).toEqual(["deny", "deny"]);
    expect(JSON.stringify(second)).toContain(approvals[0].id);

    await hook.admin.approve(approvals[0].id, { by: "dana" });
    expect([await sendCall(), await sendCall()].map(readDecision)).toEqual(["allow", "deny"]);
    expect(await hook.admin.approvals()).toHaveLength(1);
  });

  it.each([
    ["approve", {}, "allow"],
    ["reject", {}, "deny"],
    // Gemini would merge this edit over the original command.
    ["approve", { args: { description: "Nothing." } }, "deny"],
  ])("waits for a reviewer to %s %j", async (action, fields, expected) => {
    const hook = await createHook("gemini", createAgent({ needs_approval: true }));
    const response = hook.send(hook.createShellCall("git push"), { waits: true });
    await hook.admin[action]((await waitForApproval(hook)).id, { by: "dana", ...fields });
    expect(readDecision(await response)).toBe(expected);
  });
});
