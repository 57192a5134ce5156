import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createAdmin, definePolicy } from "@checkrein/core";
import { createKey, startGateway } from "@checkrein/gateway";
import { onTestFinished, vi } from "vitest";
import { handleEvent } from "../../src/hook/events.ts";
import { HOSTS } from "../../src/hook/hosts/index.ts";
import { openStore } from "../../src/runtime/target.ts";
import { createTempDirectory } from "./cli.ts";

export const SECRET = `ghp_${"a1B2c3D4e5F6".repeat(3)}`;

const SHELL_RESPONSES = {
  claude: (stdout) => ({ stdout, stderr: "", interrupted: false }),
  codex: (stdout) => stdout,
  gemini: (stdout) => ({
    llmContent: `<untrusted_context>\n${stdout}\n</untrusted_context>`,
    returnDisplay: stdout,
  }),
};

let callCount = 0;

/** The input of each event, as `host` writes it. */
export function createInputs(host, cwd) {
  const isGemini = host === "gemini";
  const createInput = (name, fields) => ({ hook_event_name: name, session_id: "session", cwd, ...fields });
  const createCall = (tool_name, tool_input, fields = {}) =>
    createInput(isGemini ? "BeforeTool" : "PreToolUse", {
      tool_name,
      tool_input,
      tool_use_id: isGemini ? undefined : `call_${callCount++}`,
      ...fields,
    });
  return {
    createCall,
    createShellCall: (command, fields) =>
      createCall(isGemini ? "run_shell_command" : "Bash", { command }, fields),
    createPrompt: (prompt, fields) =>
      createInput(isGemini ? "BeforeAgent" : "UserPromptSubmit", { prompt, ...fields }),
    createResult: (call, output) => ({
      ...call,
      hook_event_name: isGemini ? "AfterTool" : "PostToolUse",
      tool_response: typeof output === "string" ? SHELL_RESPONSES[host](output) : output,
    }),
    createFailure: (call, error) => ({ ...call, hook_event_name: "PostToolUseFailure", error }),
    createBatch: (call, tool_response) =>
      createInput("PostToolBatch", { tool_calls: [{ ...call, tool_response }] }),
  };
}

/** Handles each event in this process as a new hook process would, with nothing kept in between but the store. */
export async function createHook(host, agent, { storeUrl, usesGateway, mode, buffersOutput } = {}) {
  const cwd = createTempDirectory();
  vi.stubEnv("HOME", cwd);
  onTestFinished(() => vi.unstubAllEnvs());
  const definition = { version: 1, mode, agents: { coder: agent } };
  const policyPath = join(cwd, "checkrein.yaml");
  writeFileSync(policyPath, typeof agent === "string" ? agent : JSON.stringify(definition));
  const location = storeUrl ?? join(cwd, "checkrein.db");
  const store = await openStore(location, "create");
  onTestFinished(() => store.close());
  let target = { store: location };
  if (usesGateway) {
    const gateway = await startGateway({
      policy: definePolicy(JSON.parse(JSON.stringify(definition))),
      store,
      port: 0,
    });
    onTestFinished(gateway.close);
    target = {
      url: gateway.url,
      key: (await createKey(store, { kind: "agent", agents: ["coder"], by: "test" })).key,
    };
  }
  const admin = createAdmin({ store });
  return {
    ...createInputs(host, cwd),
    cwd,
    admin,
    /** Without `waits`, the hook's timeout has passed, so it does not wait for an approval. */
    async send(input, { waits = false } = {}) {
      const options = {
        host,
        policy: policyPath,
        ...target,
        buffersOutput,
        timeoutMs: waits ? performance.now() + 60_000 : 1,
      };
      const response = await handleEvent(
        HOSTS[host].events[input.hook_event_name],
        JSON.stringify(input),
        options,
      );
      const output = HOSTS[host].formatResponse(response, input);
      return output && JSON.parse(JSON.stringify(output));
    },
    async listEvents() {
      const events = await admin.events({ agent: "coder" });
      return events.map(({ type, action, verdict, outcome }) =>
        [type, action ?? verdict, outcome].filter(Boolean).join(" "),
      );
    },
  };
}

/** `allow` is no output at all, since an explicit one would skip the host's own permissions. */
export function readDecision(output) {
  return output ? (output.decision ?? output.hookSpecificOutput?.permissionDecision) : "allow";
}
