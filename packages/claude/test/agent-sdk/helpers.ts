import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { query } from "@anthropic-ai/claude-agent-sdk";
import { beforeEach, onTestFinished, vi } from "vitest";
import {
  createToolUse,
  findToolResults,
  getResultText,
  respondInOrder,
  startMessagesServer,
} from "../messages-server.ts";

// `governOptions` reads the user settings, which must not be the developer's own.
beforeEach(() => {
  vi.stubEnv("CLAUDE_CONFIG_DIR", createHomeDirectory());
});

export const EMAIL = "ana@example.com";

/** The agent's home and working directory. Its `notes.txt` contains an email address. */
export function createHomeDirectory() {
  const directory = realpathSync(mkdtempSync(join(tmpdir(), "checkrein-claude-")));
  onTestFinished(() => rmSync(directory, { recursive: true, force: true, maxRetries: 3 }));
  writeFileSync(join(directory, "notes.txt"), `Dear team,\nwrite to ${EMAIL} today.\n`);
  return directory;
}

/** Runs the real SDK against a scripted model. It inherits no environment variable, so it has no account. */
export async function runAgent(options, script, { prompt = "Go on.", home = createHomeDirectory() } = {}) {
  const server = await startMessagesServer(Array.isArray(script) ? respondInOrder(script) : script);
  const env = {
    HOME: home,
    TMPDIR: home,
    PATH: "/usr/bin:/bin",
    ANTHROPIC_API_KEY: "dummy",
    ANTHROPIC_BASE_URL: server.url,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  };
  const results = [];
  try {
    const base = { model: "claude-sonnet-4-5", settingSources: [] };
    for await (const message of query({ prompt, options: { ...base, ...options, cwd: home, env } }))
      if (message.type === "result") results.push(message);
  } finally {
    server.close();
  }
  const { requests } = server;
  const getResults = (id) =>
    (requests.map((request) => findToolResults(request, id)).findLast(({ length }) => length) ?? []).map(
      getResultText,
    );
  return {
    result: results.at(-1),
    requests,
    getResults,
    getResult: (id) => getResults(id).join(),
    requestText: JSON.stringify(requests),
  };
}

export const createTextResult = (text, more) => ({ content: [{ type: "text", text }], ...more });

export const createBashCall = (id, command) => createToolUse(id, "Bash", { command });

/** A script in which the main agent delegates `prompt` to a `worker` subagent, which sends `responses`. */
export function createDelegationScript(responses, run_in_background = false, prompt = "Do it.") {
  const input = { description: "Work", prompt, subagent_type: "worker", run_in_background };
  const main = respondInOrder([[createToolUse("task", "Agent", input)]]);
  const worker = respondInOrder(responses);
  return ({ system }) => (JSON.stringify(system).includes(WORKER.worker.prompt) ? worker() : main());
}

/** Returns a copy of `guard` whose executions have the methods in `overrides`, or that throws `overrides`. */
export function breakGuard(guard, overrides) {
  const key = Symbol.for("checkrein.lifecycle");
  async function authorizeCall(...params) {
    if (overrides instanceof Error) throw overrides;
    const authorization = await guard[key].authorizeCall(...params);
    Object.assign(authorization.execution, overrides);
    return authorization;
  }
  return { ...guard, [key]: { ...guard[key], authorizeCall } };
}

/** A prompt stream with no message, which resumes a deferred call and nothing else. */
export async function* createEmptyPrompt() {}

export const EXTERNAL_SERVER = {
  command: process.execPath,
  args: [fileURLToPath(new URL("external-server.mjs", import.meta.url))],
  alwaysLoad: true,
};

export const WORKER = { worker: { description: "Works.", prompt: "You are the worker." } };

/** Writes a command hook to the user settings. It finishes after the guard's hook. */
export function writeSettingsHook(home, hookEventName, output) {
  const hookOutput = JSON.stringify({ hookSpecificOutput: { hookEventName, ...output } });
  const hooks = {
    [hookEventName]: [{ hooks: [{ type: "command", command: `sleep 0.5; echo '${hookOutput}'` }] }],
  };
  mkdirSync(join(home, ".claude"));
  writeFileSync(join(home, ".claude/settings.json"), JSON.stringify({ hooks }));
  return { settingSources: ["user"] };
}
