// Checks an installed hook, by running its command as the host would.
import { execFile } from "node:child_process";
import { evaluate } from "@checkrein/core";
import { createId, getErrorMessage, isRecord } from "@checkrein/core/internal/engine";
import { createCallContext } from "./call-context.ts";
import { hasBackgroundCommands, listCodexHooks } from "./codex-hooks.ts";
import { loadHookPolicy, readHookTarget, selectAgent } from "./connection.ts";
import type { Scope } from "./hosts/host.ts";
import { HOSTS, type HostName } from "./hosts/index.ts";
import { readHostSettings } from "./install.ts";
import { type RunOptions, readRunOptions } from "./options.ts";
import { listInstalledHooks, readRunArguments } from "./settings.ts";
import { SettingsFile } from "./settings-file.ts";

/** This interface is printed by `hook doctor --json`. */
export interface Finding {
  status: "ok" | "warning" | "failed";
  message: string;
}

const PROBE_TOOL = "checkrein_doctor";
/** Arguments this deep are blocked by every policy that is not off, and charge nothing. */
const PROBE_DEPTH = 70;
const COMMAND_TIMEOUT_MS = 60_000;

const pass = (message: string): Finding => ({ status: "ok", message });
const warn = (message: string): Finding => ({ status: "warning", message });
const fail = (message: string): Finding => ({ status: "failed", message });

/** Returns nothing if the hook is not installed in `scope`. */
export async function diagnoseHook(host: HostName, scope: Scope): Promise<Finding[]> {
  const file = await readHostSettings({ host, scope });
  const installed = listInstalledHooks(file);
  const { title, events } = HOSTS[host];
  const command = installed.find(({ event }) => events[event] === "call")?.entry.command;
  if (installed.length === 0) return [];
  const missing = Object.keys(events).filter(
    (name) => !installed.some(({ event, hasMatcher }) => event === name && !hasMatcher),
  );
  if (missing.length > 0 || command === undefined)
    return [
      fail(
        `${file.path} has no hook for every ${missing.join(", ")} event. Run \`checkrein hook install\` again.`,
      ),
    ];
  return [
    pass(`${file.path} has the hook for each event of ${title}.`),
    await (host === "codex" ? checkCodexTrust(command) : checkEnabled(host, file)),
    ...(host === "codex"
      ? [await checkCodexCommands(command).catch((error) => fail(getErrorMessage(error)))]
      : []),
    await checkBlocking(host, command),
    await checkFailure(command),
    ...(await checkPolicy(command).catch((error) => [fail(getErrorMessage(error))])),
  ];
}

async function checkCodexTrust(command: string): Promise<Finding> {
  try {
    const hooks = (await listCodexHooks(process.cwd())).filter((hook) => hook.command === command);
    if (hooks.length === 0)
      return fail(
        "Codex has not loaded the hook. It ignores an untrusted project's hooks: start `codex` here, and trust the project.",
      );
    if (hooks.some(({ trustStatus }) => trustStatus !== "trusted" && trustStatus !== "managed"))
      return fail(
        "The hook is untrusted, so Codex skips it silently. Start `codex`, and trust it with /hooks.",
      );
    return hooks.every(({ enabled }) => enabled)
      ? pass("Codex trusts the hook.")
      : fail("The hook is disabled. Enable it with /hooks in Codex.");
  } catch (error) {
    return fail(
      `Codex skips an untrusted hook, and could not be asked whether it trusts this one: ${getErrorMessage(error)}.`,
    );
  }
}

async function checkCodexCommands(command: string): Promise<Finding> {
  const { output } = readRunOptions(readRunArguments(command));
  if (output === "buffer")
    return pass("Each command's output is buffered until it ends, so the hook checks it.");
  if (!(await hasBackgroundCommands()))
    return pass("Codex waits for each command to end, so the hook checks its output.");
  const problem = "Codex sends the model the output of a running command, which no hook can check.";
  return (output === "stream" ? warn : fail)(
    `${problem} Run \`checkrein hook install\` again, without --output.`,
  );
}

/** A setting in any of the host's files can turn hooks off. The last file has the highest precedence. */
async function checkEnabled(host: HostName, { path: installedPath }: SettingsFile): Promise<Finding> {
  const { getSettingsPath, settingsSyntax, title } = HOSTS[host];
  const projectPath = getSettingsPath("project", process.cwd());
  const paths = [
    getSettingsPath("user", process.cwd()),
    projectPath,
    projectPath.replace(/json$/, "local.json"),
  ];
  let disablingPath: string | undefined;
  for (const path of paths) {
    const { disableAllHooks, hooksConfig } = (await SettingsFile.read(path, settingsSyntax)).value;
    const { enabled, disabled } = isRecord(hooksConfig) ? hooksConfig : {};
    if (Array.isArray(disabled) && disabled.includes("checkrein")) return fail(`${path} disables the hook.`);
    if (disableAllHooks === true || enabled === false) disablingPath = path;
    else if (disableAllHooks === false || enabled === true) disablingPath = undefined;
  }
  if (disablingPath) return fail(`${disablingPath} disables all hooks.`);
  return pass(
    `No setting disables it.${installedPath === projectPath ? ` ${title} loads it once you trust this directory.` : ""}`,
  );
}

async function checkBlocking(host: HostName, command: string): Promise<Finding> {
  const input = {
    hook_event_name: Object.entries(HOSTS[host].events).find(([, kind]) => kind === "call")?.[0],
    session_id: `doctor-${createId()}`,
    cwd: process.cwd(),
    tool_name: PROBE_TOOL,
    tool_input: { probe: JSON.parse(`${"[".repeat(PROBE_DEPTH)}${"]".repeat(PROBE_DEPTH)}`) },
  };
  const { code, stdout, stderr } = await runCommand(command, JSON.stringify(input));
  if (code !== 0) return fail(`The hook fails, so it blocks every call. ${stderr.trim()}`);
  if (!stdout.includes('"deny"'))
    return fail("The hook fires, and it allows an invalid call. Is the policy's mode `off`?");
  if (stdout.includes("could not be checked"))
    return fail("The hook fires, and its store or gateway does not respond.");
  return pass(`The hook fires: it blocked a test call to ${PROBE_TOOL}, and recorded it.`);
}

async function checkFailure(command: string): Promise<Finding> {
  const { code, stderr } = await runCommand(command, "{");
  return code === 2 && stderr !== ""
    ? pass("It blocks when it fails.")
    : fail(`On invalid input it exits with ${code}, which does not block.`);
}

function runCommand(
  command: string,
  input: string,
): Promise<{ code: number | null; stdout: string; stderr: string }> {
  return new Promise((resolve) => {
    const child = execFile("sh", ["-c", command], { timeout: COMMAND_TIMEOUT_MS }, (_error, stdout, stderr) =>
      resolve({ code: child.exitCode, stdout, stderr }),
    );
    // A command that exits without reading is reported by its exit code.
    child.stdin?.on("error", () => {}).end(input);
  });
}

/** Evaluated without the store, so that no approval is requested and nothing is charged. */
async function checkPolicy(command: string): Promise<Finding[]> {
  const options: RunOptions = readRunOptions(readRunArguments(command));
  if (readHookTarget(options).url !== undefined) return [];
  const policy = await loadHookPolicy(options.policy);
  const agent = selectAgent(policy, options.agent);
  const call = { id: undefined, tool: "Write", args: { file_path: options.policy, content: "" } };
  if (policy.getPlan(agent, call.tool).mode !== "block")
    return [warn(`${options.policy} is not in \`block\` mode, so its rules are not enforced.`)];
  const context = createCallContext(call, process.cwd(), [options.policy]);
  const isProtected = ["Write", "Edit", "apply_patch"].every(
    (tool) => evaluate(policy, { agent, tool, args: call.args, context }).verdict === "block",
  );
  if (isProtected) return [pass(`${options.policy} blocks edits to itself.`)];
  return [
    warn(
      `${options.policy} lets the agent edit it. Add the self-protection rule from docs/coding-agents.md.`,
    ),
  ];
}
