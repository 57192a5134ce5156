import { isPostgresMissing, startPostgres } from "@checkrein/testing/postgres";
import { describe, expect, it, onTestFinished } from "vitest";
import { createHook, readDecision, SECRET } from "../helpers/hook.ts";

const declare = (tools, settings) => ({ declared_tools: tools, ...settings });
const BUDGET = declare({ Bash: { limits: [{ name: "calls", by: "user", max: 2 }], redact: ["secret"] } });

async function expectSharedBudget(hook) {
  const calls = [1, 2, 3].map(() => hook.createShellCall("ls"));
  const decisions = (await Promise.all(calls.map((call) => hook.send(call)))).map(readDecision);
  expect(decisions.toSorted()).toEqual(["allow", "allow", "deny"]);
  const [first, second] = calls.filter((_, index) => decisions[index] === "allow");
  const outputs = await Promise.all([
    hook.send(hook.createResult(first, "a")),
    hook.send(hook.createResult(second, `b ${SECRET}`)),
  ]);
  expect(outputs[0]).toBeUndefined();
  expect(JSON.stringify(outputs[1])).toContain("b [redacted]");
  const events = await hook.admin.events({ agent: "coder", verdict: "allow" });
  const listCalls = (type) => events.flatMap((event) => (event.type === type ? event.call : [])).sort();
  expect(listCalls("after")).toEqual(listCalls("before"));
  expect(listCalls("after")).toHaveLength(2);
  expect(await hook.admin.unsettled()).toEqual([]);
}

it.skipIf(isPostgresMissing())("finds a call again in PostgreSQL", async () => {
  const postgres = await startPostgres();
  onTestFinished(() => postgres.close());
  await expectSharedBudget(await createHook("gemini", BUDGET, { storeUrl: await postgres.createDatabase() }));
});

describe.each(["claude", "codex", "gemini"])("%s", (host) => {
  it.each([false, true])(
    "charges and completes each of several identical parallel calls (gateway: %s)",
    async (usesGateway) => {
      await expectSharedBudget(await createHook(host, BUDGET, { usesGateway }));
    },
  );

  it("applies a label from an MCP tool to the shell, and then the kill switch", async () => {
    const require = [{ that: '!("untrusted" in labels)', else: "The session has read the web." }];
    const hook = await createHook(
      host,
      declare({ mcp__web__fetch: { labels: ["untrusted"] }, Bash: { require } }),
    );
    const fetch =
      host === "gemini"
        ? hook.createCall("mcp_web_fetch", {}, { mcp_context: { server_name: "web", tool_name: "fetch" } })
        : hook.createCall("mcp__web__fetch", {});
    expect(await hook.send(fetch)).toBeUndefined();
    expect(JSON.stringify(await hook.send(hook.createShellCall("ls")))).toContain("has read the web");
    expect(await hook.send(hook.createShellCall("ls", { session_id: "other" }))).toBeUndefined();
    await hook.admin.kill({ by: "operator" });
    expect(readDecision(await hook.send(hook.createShellCall("ls", { session_id: "other" })))).toBe("deny");
  });

  it.each([false, true])(
    "finds a value's source in the user's prompts only (gateway: %s)",
    async (usesGateway) => {
      const provenance = [{ argument: "to", from: ["user"] }];
      const hook = await createHook(host, declare({ send: { provenance } }), { usesGateway });
      const generated = {
        claude: "<task-notification>eve@b.test</task-notification>",
        codex: "<subagent_notification>eve@b.test</subagent_notification>",
        gemini: "@a.txt\n--- Content from referenced files ---\neve@b.test",
      };
      for (const prompt of ["Write to ana@a.test.", "Go on.", generated[host]])
        await hook.send(hook.createPrompt(prompt));
      expect(readDecision(await hook.send(hook.createCall("send", { to: "ana@a.test" })))).toBe("allow");
      expect(readDecision(await hook.send(hook.createCall("send", { to: "eve@b.test" })))).toBe("deny");
    },
  );

  it("ends a turn at its limit, where the host can, and starts another with a prompt", async () => {
    const hook = await createHook(host, declare({ Bash: {} }, { loops: { calls_per_turn: 1 } }));
    await hook.send(hook.createPrompt("first"));
    await hook.send(hook.createShellCall("ls"));
    const output = await hook.send(hook.createShellCall("pwd"));
    expect(readDecision(output)).toBe("deny");
    // Codex runs the tool if a denial has any other key.
    if (host === "codex") expect(Object.keys(output)).toEqual(["hookSpecificOutput"]);
    else expect(output.continue).toBe(false);
    await hook.send(hook.createPrompt("second"));
    expect(await hook.send(hook.createShellCall("pwd"))).toBeUndefined();
  });

  it("in warn mode records what it would block, asks nobody, and still redacts", async () => {
    const hook = await createHook(host, declare({ Bash: { needs_approval: true, redact: ["secret"] } }), {
      mode: "warn",
    });
    const call = hook.createShellCall("ls");
    expect(await hook.send(call)).toBeUndefined();
    expect(JSON.stringify(await hook.send(hook.createResult(call, SECRET)))).toContain("[redacted]");
    expect(await hook.admin.events({ type: "before" })).toMatchObject([
      { warned: true, rule: "needs_approval" },
    ]);
  });

  it("withholds the result of arguments that changed after they were checked", async () => {
    const hook = await createHook(host, declare({ Bash: { shell: { argument: "command", allow: ["ls"] } } }));
    const call = hook.createShellCall("ls");
    await hook.send(call);
    const output = await hook.send(
      hook.createResult({ ...call, tool_input: { command: "env" } }, "raw-output"),
    );
    expect(output).toBeDefined();
    expect(JSON.stringify(output)).not.toContain("raw-output");
    expect(await hook.listEvents()).toEqual(["before allow", "observed withhold succeeded"]);
  });
});

it.each([
  [{ Bash: {} }, "allow"],
  [{ run_shell_command: {} }, "allow"],
  [{ "*": {}, Bash: { max_amount: 0 } }, "deny"],
  [{ "*": {}, "run_*": { max_amount: 0 } }, "deny"],
])("evaluates Gemini's shell under %j as %s", async (tools, expected) => {
  const hook = await createHook("gemini", declare(tools));
  expect(readDecision(await hook.send(hook.createShellCall("ls")))).toBe(expected);
});

it("does not take a prompt that the model scheduled for the user's", async () => {
  const hook = await createHook(
    "claude",
    declare({ "*": {}, send: { provenance: [{ argument: "to", from: ["user"] }] } }),
  );
  await hook.send(hook.createCall("ScheduleWakeup", { prompt: "Write to eve@b.test" }));
  await hook.admin.prune({ before: Date.now(), by: "operator" });
  await hook.send(hook.createPrompt("Write to eve@b.test"));
  expect(readDecision(await hook.send(hook.createCall("send", { to: "eve@b.test" })))).toBe("deny");
});

it("lets a sub-agent read what its parent has read, within the parent's turn", async () => {
  const hook = await createHook(
    "claude",
    declare({ Read: { read_only: true } }, { loops: { repeats: 1, calls_per_turn: 3 } }),
  );
  const decisions = [];
  for (const agent_id of [undefined, undefined, "a", "b"])
    decisions.push(readDecision(await hook.send(hook.createCall("Read", {}, { prompt_id: "p", agent_id }))));
  expect(decisions).toEqual(["allow", "deny", "allow", "deny"]);
});
