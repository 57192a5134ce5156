// The ways in which the SDK can send a tool's output to the model, or change a call, without any hook seeing it.
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import type { Options } from "@anthropic-ai/claude-agent-sdk";
import type { Guard } from "@checkrein/core";
import { requireAcknowledged } from "@checkrein/core/adapter";
import type { Layer } from "./guard-chain.ts";

const RESULT_RULES = ["redact", "withhold_if", "resultChecks"];

/** Each `env` disables a path for the output of its `tools`. */
const OUTPUT_PATHS = [
  // A reminder quotes a file that changed after one of these touched it. Reminders also announce the tools that
  // load on demand, so without them all tools must load at the start.
  {
    tools: ["Read", "Edit", "Write", "NotebookEdit"],
    env: { CLAUDE_CODE_DISABLE_ATTACHMENTS: "1", ENABLE_TOOL_SEARCH: "false" },
  },
  // Background work reports through a notification or a file.
  { tools: ["Bash", "Agent"], env: { CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: "1" } },
];

/** These report only through notifications. */
const BACKGROUND_TOOLS = ["Monitor", "Workflow"];

const INPUT_HOOK_KEY = /"(PreToolUse|PermissionRequest)"\s*:\s*\[\s*\{/;

/** Returns the options that disable each path whose output a rule checks. */
export function disableUncheckedPaths(options: Options, guards: Guard[]): Options {
  const isChecked = (name: string): boolean =>
    guards.some((guard) => {
      const { neverAllowed, needsResult } = guard.describe({ name });
      return !neverAllowed && needsResult.some((rule) => RESULT_RULES.includes(rule));
    });
  const { settings, env = process.env, disallowedTools = [] } = options;
  const overrides: Options = {};
  const backgroundTools = BACKGROUND_TOOLS.filter(isChecked);
  if (backgroundTools.length > 0) overrides.disallowedTools = [...disallowedTools, ...backgroundTools];

  const paths = OUTPUT_PATHS.filter(({ tools }) => tools.some(isChecked));
  if (paths.length === 0) return overrides;
  const variables = Object.assign({}, ...paths.map((path) => path.env));
  if (typeof settings === "string") return { ...overrides, env: { ...env, ...variables } };
  return { ...overrides, settings: { ...settings, env: { ...settings?.env, ...variables } } };
}

/** Outside `block` mode a query runs as it would ungoverned, so nothing needs acknowledging. */
export function requiresAcknowledgement({ guard, settings }: Layer, name: string): boolean {
  return guard.describe({ name }).enforced && !settings.acknowledge?.includes(name);
}

/** The SDK runs these hooks itself, and applies their `updatedInput` after the call was checked. */
export function requireNoSettingsHooks(options: Options, layer: Layer): void {
  if (!requiresAcknowledgement(layer, "settings_hooks")) return;
  const source = INPUT_HOOK_KEY.test(JSON.stringify(options.settings ?? {}))
    ? "`settings`"
    : listSettingsFiles(options).find(
        (path) => existsSync(path) && INPUT_HOOK_KEY.test(readFileSync(path, "utf8")),
      );
  if (source === undefined) return;
  const problem =
    `A PreToolUse or PermissionRequest hook in ${source} can change a call after it is checked. ` +
    "Move it to `hooks`, or exclude its file with `settingSources`.";
  requireAcknowledged("settings_hooks", problem, layer.settings.acknowledge);
}

function listSettingsFiles(options: Options): string[] {
  const { cwd = process.cwd(), env = process.env, settings, plugins = [] } = options;
  const { projectConfigRoot = cwd, settingSources = ["user", "project", "local"] } = options;
  const pathsBySource = {
    user: join(env.CLAUDE_CONFIG_DIR ?? join(env.HOME ?? homedir(), ".claude"), "settings.json"),
    project: join(projectConfigRoot, ".claude/settings.json"),
    local: join(projectConfigRoot, ".claude/settings.local.json"),
  };
  return [
    ...settingSources.map((source) => pathsBySource[source]),
    ...plugins.map(({ path }) => resolve(cwd, path, "hooks/hooks.json")),
    ...(typeof settings === "string" ? [resolve(cwd, settings)] : []),
  ];
}
