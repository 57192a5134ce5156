import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { createSdkMcpServer, tool } from "@anthropic-ai/claude-agent-sdk";
import { expect, it, vi } from "vitest";
import { governOptions, memoryStore } from "../../src/agent-sdk/index.ts";
import { createFixture } from "../fixture.ts";
import { createToolUse } from "../messages-server.ts";
import {
  createBashCall,
  createDelegationScript,
  createEmptyPrompt,
  createHomeDirectory,
  createTextResult,
  EMAIL,
  runAgent,
  WORKER,
} from "./helpers.ts";

const OPTIONS = { allowedTools: ["Bash", "Agent", "Edit", "mcp__shop"], agents: WORKER };
const RULES = { "*": { redact: ["email"] }, Bash: { needs_approval: 'args.command.contains("ledger")' } };
const createAppendCall = (id, word = "paid") => createBashCall(id, `echo ${word} >> ledger`);
const APPROVED = { approved: true, by: "dana" };

/** Runs until the first response is deferred, and returns a function that resumes it. */
async function deferCalls(calls, { rules = RULES, more = {} } = {}) {
  const home = createHomeDirectory();
  const { guard, admin } = createFixture(rules);
  const { result } = await runAgent(governOptions({ ...OPTIONS, ...more }, guard), [calls], { home });
  expect(result.terminal_reason).toBe("tool_deferred");
  const resume = (answers, prompt = "Go on.") =>
    runAgent(governOptions({ ...OPTIONS, ...more, resume: result.session_id }, guard, { answers }), [], {
      home,
      prompt,
    });
  const readLedger = () =>
    existsSync(join(home, "ledger")) ? readFileSync(join(home, "ledger"), "utf8") : "";
  return { result, resume, admin, readLedger };
}

it("defers a pending call, regardless of canUseTool, until an operator approves it", async () => {
  const more = { canUseTool: async () => ({ behavior: "allow" }) };
  const { result, resume, admin, readLedger } = await deferCalls([createAppendCall("a")], { more });
  expect(result.deferred_tool_use).toMatchObject({ id: "a", name: "Bash" });
  expect((await resume({}, createEmptyPrompt())).result.stop_reason).toBe("tool_deferred");
  expect(readLedger()).toBe("");

  const [approval, ...others] = await admin.approvals();
  expect(others).toEqual([]);
  await admin.approve(approval.id, { by: "dana" });
  expect((await resume()).result.terminal_reason).toBe("completed");
  expect(readLedger()).toBe("paid\n");
});

it("accepts an answer with the resume, and runs the reviewer's edit", async () => {
  const { resume, readLedger } = await deferCalls([createAppendCall("a")]);
  const { requestText } = await resume({ a: { ...APPROVED, args: createAppendCall("a", "less").input } });
  expect(readLedger()).toBe("less\n");
  expect(requestText).toContain("A reviewer edited this call");
});

it("reports a rejection to the model", async () => {
  const { resume, readLedger } = await deferCalls([createAppendCall("a")]);
  expect((await resume({ a: { approved: false, by: "dana" } })).getResult("a")).toContain("rejected");
  expect(readLedger()).toBe("");
});

it("cancels a call that is still pending when the user writes again", async () => {
  const { resume, admin, readLedger } = await deferCalls([createAppendCall("a")]);
  await resume({}, "Never mind.");
  expect(await admin.approvals()).toEqual([]);
  await resume({ a: APPROVED });
  expect(readLedger()).toBe("");
});

it.each([
  ["No, leave it.", undefined, "voided"],
  ["Yes, please.", { a: [] }, "used"],
])(
  "after an approval in the queue, the prompt %j with answers %j leaves it %s",
  async (prompt, answers, status) => {
    const { resume, admin, readLedger } = await deferCalls([createAppendCall("a")]);
    const [{ id }] = await admin.approvals();
    await admin.approve(id, { by: "dana" });
    expect((await resume(answers, prompt)).requestText).toContain(prompt);
    expect([await admin.approval(id), readLedger()]).toMatchObject([
      { status },
      status === "used" ? "paid\n" : "",
    ]);
  },
);

it("resumes a slow in-process tool with a string prompt, and does not hang without one", async () => {
  const pay = tool("pay", "Pays.", {}, () => setTimeout(300, createTextResult(`Paid ${EMAIL}.`)));
  const more = { mcpServers: { shop: createSdkMcpServer({ name: "shop", tools: [pay] }) } };
  const rules = { pay: { needs_approval: true, redact: ["email"] } };
  const { resume } = await deferCalls([createToolUse("a", "mcp__shop__pay", {})], { rules, more });
  await expect(resume({}, createEmptyPrompt())).rejects.toThrow(/isn't available/);
  expect((await resume({ a: APPROVED })).getResult("a")).toContain("Paid [redacted].");
});

it("requests approval only for the call that the SDK will resume", async () => {
  const { resume, admin, readLedger } = await deferCalls([
    createAppendCall("a"),
    createAppendCall("b", "again"),
  ]);
  expect(await admin.approvals()).toMatchObject([{ args: createAppendCall("a").input }]);
  expect((await resume({ a: APPROVED })).getResult("b")).toContain("another call is waiting");
  expect(readLedger()).toBe("paid\n");
});

it("does not resume a session in which another call's error must stay hidden", async () => {
  const { resume } = await deferCalls([createAppendCall("a"), createBashCall("b", "cat notes.txt; exit 1")]);
  expect((await resume({ a: APPROVED })).requestText).not.toContain(EMAIL);
});

it("blocks a subagent's pending call unless there is an approver", async () => {
  for (const approver of [undefined, () => APPROVED]) {
    const home = createHomeDirectory();
    const { guard, admin } = createFixture(RULES, { approver });
    const { getResult } = await runAgent(
      governOptions(OPTIONS, guard),
      createDelegationScript([[createAppendCall("a")]]),
      {
        home,
      },
    );
    expect(existsSync(join(home, "ledger"))).toBe(approver !== undefined);
    expect(getResult("a").includes("no way to ask")).toBe(approver === undefined);
    expect(await admin.approvals()).toEqual([]);
  }
});

it("treats a reviewer's edit, plus the SDK's defaults, as the same call", async () => {
  const home = createHomeDirectory();
  const args = { file_path: join(home, "notes.txt"), old_string: "Dear", new_string: "Hi" };
  const { guard, getLog } = createFixture(
    { Read: {}, Edit: { needs_approval: true } },
    { approver: () => ({ ...APPROVED, args }) },
  );
  const script = [
    [createToolUse("a", "Read", { file_path: "notes.txt" })],
    [createToolUse("b", "Edit", { ...args, new_string: "Yo" })],
  ];
  await runAgent(governOptions(OPTIONS, guard), script, { home });
  expect(readFileSync(join(home, "notes.txt"), "utf8")).toContain("Hi team");
  expect((await getLog()).at(-1)).toBe("after Edit succeeded");
});

it("voids the approval that another query of the conversation waits for when the user writes again", async () => {
  const home = createHomeDirectory();
  const { guard, admin } = createFixture(RULES, { approver: "queue" });
  const settings = { user: "ana", conversation: "ticket-7" };
  const firstRun = runAgent(governOptions(OPTIONS, guard, settings), [[createAppendCall("a")]], { home });
  const { id } = await vi.waitUntil(async () => (await admin.approvals())[0], 50_000);
  await runAgent(governOptions(OPTIONS, guard, settings), [], { prompt: "No, leave it." });
  await expect(admin.approve(id, { by: "dana" })).rejects.toThrow(/voided/);
  expect((await firstRun).getResult("a")).toContain("did not run");
  expect(existsSync(join(home, "ledger"))).toBe(false);
});

it.each([
  ["with a prompt", () => "Go on."],
  ["without a prompt", createEmptyPrompt],
])("does not send the error of a deferred call that resumes %s", async (_, createPrompt) => {
  const { resume } = await deferCalls([createBashCall("a", "cat notes.txt ledger")]);
  expect((await resume({ a: APPROVED }, createPrompt())).requestText).not.toContain(EMAIL);
});

it.each([
  ["with a prompt", () => "Go on."],
  ["without a prompt", createEmptyPrompt],
])(
  "does not send the original of a broken replacement for a call that resumes %s",
  async (_, createPrompt) => {
    const rules = { Read: { needs_approval: true, redact: [{ field: "file" }] } };
    const { resume } = await deferCalls([createToolUse("a", "Read", { file_path: "notes.txt" })], { rules });
    expect((await resume({ a: APPROVED }, createPrompt())).requestText).not.toContain(EMAIL);
  },
);

it("keeps a built-in tool's call deferred after an ineligible answer", async () => {
  const rules = { Bash: { needs_approval: true, approvers: { that: 'approver.id == "dana"' } } };
  const { resume, readLedger } = await deferCalls([createAppendCall("a")], { rules });
  expect((await resume({ a: { approved: true, by: "mallory" } })).requests).toEqual([]);
  expect(readLedger()).toBe("");
  await resume({ a: APPROVED });
  expect(readLedger()).toBe("paid\n");
});

it("resumes a call that the second of two guards deferred, and runs it once", async () => {
  const home = createHomeDirectory();
  const store = memoryStore();
  const [first, second] = [createFixture({ Bash: {} }, { store }), createFixture(RULES, { store })];
  const govern = (options) =>
    governOptions(governOptions({ ...OPTIONS, ...options }, first.guard), second.guard);
  const { result } = await runAgent(govern({}), [[createAppendCall("a")]], { home });
  const [{ id }] = await first.admin.approvals();
  await first.admin.approve(id, { by: "dana" });
  await runAgent(govern({ resume: result.session_id }), [], { home });
  expect(readFileSync(join(home, "ledger"), "utf8")).toBe("paid\n");
});
