import { join } from "node:path";
import { expect, it } from "vitest";
import { governOptions } from "../../src/agent-sdk/index.ts";
import { createFixture } from "../fixture.ts";
import { createToolUse } from "../messages-server.ts";
import {
  createDelegationScript,
  createHomeDirectory,
  EMAIL,
  runAgent,
  WORKER,
  writeSettingsHook,
} from "./helpers.ts";

const OPTIONS = { allowedTools: ["Bash", "Agent", "Monitor"], agents: WORKER };

it("a subagent's report is checked although the model asks for a background run", async () => {
  const { guard } = createFixture({ Agent: { redact: ["email"] } });
  const script = createDelegationScript([{ content: [{ type: "text", text: `Write to ${EMAIL}.` }] }], true);
  const { requestText } = await runAgent(governOptions(OPTIONS, guard), script);
  expect(requestText).not.toContain(EMAIL);
});

it("a command whose output is checked cannot run in the background", async () => {
  const { guard } = createFixture({ "*": { redact: ["email"] } });
  const calls = [
    createToolUse("bash", "Bash", { command: "cat notes.txt", run_in_background: true }),
    createToolUse("monitor", "Monitor", { command: "cat notes.txt", description: "Notes", timeout_ms: 5000 }),
  ];
  const { getResult, requestText } = await runAgent(governOptions(OPTIONS, guard), [calls]);
  expect(getResult("bash")).toContain("InputValidationError");
  expect(getResult("monitor")).toContain("No such tool");
  expect(requestText).not.toContain(EMAIL);
});

it("a settings hook that can change a call is a set-up error unless excluded or acknowledged", () => {
  const home = createHomeDirectory();
  const { guard } = createFixture({ Bash: {} });
  writeSettingsHook(home, "PreToolUse", {});
  const hooks = { PermissionRequest: [{ hooks: [{ type: "command", command: "true" }] }] };
  const path = join(home, ".claude/settings.json");
  for (const options of [
    { cwd: home },
    { env: { HOME: home } },
    { settings: path },
    { settings: { hooks } },
  ]) {
    expect(() => governOptions(options, guard)).toThrow('acknowledge: ["settings_hooks"]');
    expect(() => governOptions(options, guard, { acknowledge: ["settings_hooks"] })).not.toThrow();
  }
  expect(() => governOptions({ cwd: home, settingSources: [] }, guard)).not.toThrow();
});
