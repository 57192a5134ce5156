import { diagnoseHook, type Finding } from "../hook/doctor.ts";
import { HOST_NAMES, HOSTS } from "../hook/hosts/index.ts";
import { installHook, readHostSettings } from "../hook/install.ts";
import { runHook } from "../hook/main.ts";
import { DEFAULT_TIMEOUT, OUTPUT_MODES } from "../hook/options.ts";
import { listInstalledHooks, removeHooks } from "../hook/settings.ts";
import { DEFAULT_POLICY, defineCommand, type Group, type OptionSpecs } from "../runtime/command.ts";
import { EXIT } from "../runtime/exit.ts";
import { colorize, escapeLines, escapeUnprintable, print, printJson } from "../runtime/output.ts";
import { targetOptions } from "../runtime/target.ts";

const SCOPES = ["project", "user"] as const;
const STATUS_STYLES = { ok: "green", warning: "yellow", failed: "red" } as const;

const hostOption = { value: "HOST", choices: HOST_NAMES, help: "the coding agent" } as const;
const scopeOption = {
  value: "SCOPE",
  choices: SCOPES,
  help: "this directory's settings, or your own",
} as const;

const hookOptions = {
  host: { ...hostOption, required: true },
  policy: { value: "FILE", help: `the policy (default: ${DEFAULT_POLICY})` },
  store: {
    ...targetOptions.store,
    help: "a SQLite file or a postgres:// URL (default: checkrein.db beside the policy; env: CHECKREIN_STORE)",
  },
  url: targetOptions.url,
  agent: { value: "NAME", help: "the policy's agent, if it has several" },
  user: { value: "ID", help: "the user of each call (default: your login name)" },
  tenant: { value: "ID", help: "the tenant of each call" },
  timeout: {
    value: "DURATION",
    help: `block a call that has no verdict by then (default: ${DEFAULT_TIMEOUT})`,
  },
  output: {
    value: "MODE",
    choices: OUTPUT_MODES,
    help: "for Codex: buffer a command's output until it ends, or stream it to the model unchecked (`install` sets buffer if Codex would stream)",
  },
} as const satisfies OptionSpecs;

const run = defineCommand({
  description:
    "Handle one hook event. The host writes it to standard input, and reads the response from standard output.",
  options: { ...hookOptions, key: targetOptions.key },
  examples: ["checkrein hook run --host claude --policy checkrein.yaml"],
  // The command's entry point calls `runHook` without this parser, except for the help.
  run: () => runHook(process.argv.slice(4)),
});

const install = defineCommand({
  description:
    "Add the hook to a host's settings. It writes a starter policy and a store if there are none: in this directory, or in ~/.checkrein with --scope user.",
  options: { ...hookOptions, scope: { ...scopeOption, default: "project" } },
  examples: ["checkrein hook install --host claude", "checkrein hook install --host codex --scope user"],
  async run({ json, ...options }) {
    const installation = await installHook(options);
    if (json) return printJson(installation);
    const { settings, changed, policy, createdPolicy, store } = installation;
    const lines = [
      changed ? `Added the hook to ${settings}.` : `${settings} has the hook already.`,
      policy
        ? `Policy: ${policy}${createdPolicy ? " (a new starter policy)" : ""}`
        : "Set CHECKREIN_KEY to an agent's key wherever the host starts.",
      store && `Store: ${store}`,
      options.host === "codex" && "Codex skips the hook until you trust it: start `codex`, and use /hooks.",
      options.host === "codex" &&
        "Codex calls no hook after an MCP call that fails. To check those errors, start its servers through `checkrein mcp`.",
      `Restart ${HOSTS[options.host].title}, and check the hook with \`checkrein hook doctor\`.`,
    ];
    for (const line of lines) if (line) print(escapeUnprintable(line));
  },
});

const uninstall = defineCommand({
  description: "Remove the hook from a host's settings. The policy and the store stay.",
  options: { host: hookOptions.host, scope: { ...scopeOption, default: "project" } },
  examples: ["checkrein hook uninstall --host claude"],
  async run({ json, ...options }) {
    const file = await readHostSettings(options);
    removeHooks(file, listInstalledHooks(file));
    const changed = await file.save();
    if (json) printJson({ settings: file.path, changed });
    else
      print(
        escapeUnprintable(
          changed ? `Removed the hook from ${file.path}.` : `${file.path} has no hook of Checkrein's.`,
        ),
      );
  },
});

const doctor = defineCommand({
  description: "Show that each installed hook fires and blocks. It records one blocked test call.",
  options: { host: hostOption, scope: scopeOption },
  examples: ["checkrein hook doctor --host codex"],
  async run({ host, scope, json }) {
    const findings: Finding[] = [];
    for (const name of host ? [host] : HOST_NAMES)
      for (const each of scope ? [scope] : SCOPES) findings.push(...(await diagnoseHook(name, each)));
    if (findings.length === 0)
      findings.push({
        status: "failed",
        message: `The hook is not installed. Run \`checkrein hook install --host ${host ?? "HOST"}\`.`,
      });
    if (json) printJson(findings);
    else
      for (const { status, message } of findings)
        print(`${colorize(STATUS_STYLES[status], status.padEnd(8))}${escapeLines(message)}`);
    return findings.some(({ status }) => status === "failed") ? EXIT.failed : EXIT.ok;
  },
});

export default {
  description: "Check the tool calls of Claude Code, Codex or Gemini CLI, through their hooks.",
  subcommands: { install, doctor, uninstall, run },
} satisfies Group;
