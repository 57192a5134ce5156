import { existsSync } from "node:fs";
import { appendFile, mkdir, readFile } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { createHookPolicy } from "../authoring/coding-agent.ts";
import { writePolicy } from "../authoring/policy-file.ts";
import { DEFAULT_POLICY } from "../runtime/command.ts";
import { UsageError } from "../runtime/exit.ts";
import { isPostgres, type Target, withStore } from "../runtime/target.ts";
import { hasBackgroundCommands } from "./codex-hooks.ts";
import { getUserDirectory, loadHookPolicy, readHookTarget, selectAgent } from "./connection.ts";
import type { Scope } from "./hosts/host.ts";
import { HOSTS } from "./hosts/index.ts";
import { DEFAULT_TIMEOUT, parseTimeout, type RunOptions } from "./options.ts";
import { addHooks, createHookEntry } from "./settings.ts";
import { SettingsFile } from "./settings-file.ts";

export interface InstallOptions extends Omit<RunOptions, "policy" | "timeoutMs"> {
  scope: Scope;
  policy?: string;
}

/** This interface is printed by `hook install --json`. */
export interface Installation {
  settings: string;
  changed: boolean;
  /** Absent with a gateway, which has its own. */
  policy?: string;
  createdPolicy: boolean;
  /** Absent unless it is a SQLite file. */
  store?: string;
}

export function readHostSettings({
  host,
  scope,
}: Pick<InstallOptions, "host" | "scope">): Promise<SettingsFile> {
  return SettingsFile.read(HOSTS[host].getSettingsPath(scope, process.cwd()), HOSTS[host].settingsSyntax);
}

/** The settings are written last, so that a failure never leaves a hook that blocks every call. */
export async function installHook(options: InstallOptions): Promise<Installation> {
  if (process.platform === "win32")
    throw new UsageError("The hook's command needs a POSIX shell. On Windows, install it inside WSL.");
  const { host, scope, agent, user, tenant, timeout } = options;
  const policy = resolve(options.policy ?? join(scope === "user" ? getUserDirectory() : "", DEFAULT_POLICY));
  const target = readInstallTarget({ ...options, policy });
  const { store, url } = target;

  if (options.output !== undefined && host !== "codex") throw new UsageError("--output needs --host codex.");
  const output =
    options.output ?? (host === "codex" && (await hasBackgroundCommands()) ? "buffer" : undefined);
  const flags = Object.entries({ host, policy, store, url, agent, user, tenant, timeout, output });
  const args = flags.flatMap(([name, value]) => (value === undefined ? [] : [`--${name}`, value]));
  // Absolute paths, because `npx` would add half a second to each call, and a host's PATH may differ.
  const words = [process.execPath, process.argv[1] as string, "hook", "run", ...args];
  const file = await readHostSettings(options);
  addHooks(file, HOSTS[host], createHookEntry(HOSTS[host], words, parseTimeout(timeout ?? DEFAULT_TIMEOUT)));
  if (store === undefined) return { settings: file.path, changed: await file.save(), createdPolicy: false };

  const createdPolicy = !existsSync(policy);
  if (createdPolicy) {
    await mkdir(dirname(policy), { recursive: true });
    await writePolicy(policy, createHookPolicy(policy, agent), false);
  }
  selectAgent(await loadHookPolicy(policy), agent);
  await withStore(store, "create", async () => {});
  const storeFile = isPostgres(store) ? undefined : store;
  if (storeFile) await excludeFromGit(storeFile);
  return { settings: file.path, changed: await file.save(), policy, createdPolicy, store: storeFile };
}

/** The settings get no secret: they are often committed, and Claude Code shows a failed hook's command to the model. */
function readInstallTarget(options: InstallOptions & { policy: string }): Target {
  const target = readHookTarget({ ...options, key: process.env.CHECKREIN_KEY ?? "unused" });
  const location = (target.store ?? target.url).trim();
  if (/^\w+:\/\/[^/@:]*:.*@|[?&]password=/i.test(location))
    throw new UsageError(
      "The URL has a password, which would be written to the settings. Put it in ~/.pgpass.",
    );
  if (target.store === undefined) return target;
  return { store: /^\w+:\/\//.test(location) ? location : resolve(location) };
}

/** Keeps an agent's `git add -A` from committing the log. */
async function excludeFromGit(storeFile: string): Promise<void> {
  const infoDirectory = join(dirname(storeFile), ".git", "info");
  if (!existsSync(infoDirectory)) return;
  const path = join(infoDirectory, "exclude");
  const pattern = `/${basename(storeFile).replace(/[*?[\\]/g, "\\$&")}*`;
  const text = existsSync(path) ? await readFile(path, "utf8") : "";
  if (!text.split(/\r?\n/).includes(pattern)) await appendFile(path, `\n${pattern}\n`);
}
