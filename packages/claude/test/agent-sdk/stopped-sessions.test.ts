import { InMemorySessionStore } from "@anthropic-ai/claude-agent-sdk";
import { expect, it, vi } from "vitest";
import { createFixture } from "../fixture.ts";
import { createToolUse } from "../messages-server.ts";
import {
  createBashCall,
  createDelegationScript,
  createEmptyPrompt,
  createHomeDirectory,
  EMAIL,
  EXTERNAL_SERVER,
  runAgent,
  WORKER,
} from "./helpers.ts";

const RULES = { Bash: { redact: ["email"], needs_approval: 'args.command == "true"' } };
const FAILING_CALL = createBashCall("failing", "cat notes.txt; exit 1");

/** Governs with a fresh copy of the adapter's modules, which shares no state with earlier ones. */
async function governAfterRestart(options, guard, settings) {
  vi.resetModules();
  const { governOptions } = await import("../../src/agent-sdk/index.ts");
  return governOptions({ allowedTools: ["Bash"], ...options }, guard, settings);
}

async function startSession(calls, options) {
  const home = createHomeDirectory();
  const { guard } = createFixture(RULES);
  const { result } = await runAgent(await governAfterRestart(options, guard), [calls], { home });
  const continueSession = async (resumeOptions, settings, runOptions) =>
    runAgent(await governAfterRestart(resumeOptions, guard, settings), [], { home, ...runOptions });
  return { resume: result.session_id, continueSession };
}

it.each([
  ["resume", (resume) => ({ resume })],
  ["a fork", (resume) => ({ resume, forkSession: true })],
  ["continue", () => ({ continue: true })],
])(
  "%s of a stopped session is blocked after a restart, and of another session is not",
  async (_, getOptions) => {
    const stopped = await startSession([FAILING_CALL]);
    expect((await stopped.continueSession(getOptions(stopped.resume))).requests).toEqual([]);
    const healthy = await startSession([createBashCall("a", "cat notes.txt")]);
    expect((await healthy.continueSession(getOptions(healthy.resume))).requests).toHaveLength(1);
  },
);

it("a stopped session stays stopped on another host that shares its sessionStore", async () => {
  const sessionStore = new InMemorySessionStore();
  const { resume, continueSession } = await startSession([FAILING_CALL], { sessionStore });
  for (const forkSession of [false, true]) {
    const { requests, result } = await continueSession({ resume, sessionStore, forkSession });
    expect(requests).toEqual([]);
    expect(JSON.stringify(result)).toContain("This session is stopped");
  }
});

it.each([
  ["with a prompt", () => "Go on."],
  ["without a prompt", createEmptyPrompt],
])("a stopped session with a deferred call sends nothing when it resumes %s", async (_, createPrompt) => {
  const { resume, continueSession } = await startSession([createBashCall("deferred", "true"), FAILING_CALL]);
  const answers = { deferred: { approved: true, by: "dana" } };
  expect(
    (await continueSession({ resume }, { answers }, { prompt: createPrompt() })).requestText,
  ).not.toContain(EMAIL);
});

it("a fork of an unidentified session is blocked unless acknowledged", async () => {
  const { continueSession } = await startSession([createBashCall("a", "echo")]);
  const options = { continue: true, forkSession: true };
  expect((await continueSession(options)).requests).toEqual([]);
  expect((await continueSession(options, { acknowledge: ["transcript"] })).requests).toHaveLength(1);
});

it("a session that a background subagent stopped is blocked after a restart", async () => {
  const home = createHomeDirectory();
  const { guard } = createFixture({ Agent: {}, mcp__external__look_up: { redact: ["email"] } });
  const options = {
    allowedTools: ["Agent", "mcp__external"],
    agents: WORKER,
    mcpServers: { external: EXTERNAL_SERVER },
  };
  const script = createDelegationScript(
    [[createToolUse("a", "mcp__external__look_up", { isError: true })]],
    true,
  );
  const { result } = await runAgent(await governAfterRestart(options, guard), script, { home });
  const resumed = await governAfterRestart({ ...options, resume: result.session_id }, guard);
  expect((await runAgent(resumed, [], { home })).requests).toEqual([]);
});
