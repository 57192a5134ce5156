// Checkrein's entries in a host's settings.
import { parseScript } from "@checkrein/core/internal/authoring";
import { isRecord, toCanonicalJson } from "@checkrein/core/internal/engine";
import { UsageError } from "../runtime/exit.ts";
import type { Host } from "./hosts/host.ts";
import type { SettingsFile } from "./settings-file.ts";

const OWN_COMMAND = /checkrein(?:\.js)?['"]? hook run /;
/** Gemini runs the tool unless a hook that cannot even start exits with 2 and a reason. */
const FALLBACK = "|| { echo 'The Checkrein hook did not allow this.' >&2; exit 2; }";
/** The host's timeout must never come first, since Gemini then runs the tool. */
const HOST_TIMEOUT_MARGIN_MS = 35_000;

export interface InstalledHook {
  event: string;
  groupIndex: number;
  index: number;
  /** A matcher restricts the hook to some tools. */
  hasMatcher: boolean;
  entry: Record<string, unknown> & { command: string };
}

/** `words` start the command, and end with the options of `hook run`. */
export function createHookEntry(
  host: Host,
  words: readonly string[],
  timeoutMs: number,
): InstalledHook["entry"] {
  const command = `${words.map(quoteWord).join(" ")} ${FALLBACK}`;
  return { type: "command", command, ...host.createHookSettings(timeoutMs + HOST_TIMEOUT_MARGIN_MS) };
}

/** The quotes are reopened after a `$`, because Gemini expands variables in its settings. */
function quoteWord(word: string): string {
  return /^[\w./:@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''").replaceAll("$", "$$''")}'`;
}

/** Returns the arguments of `hook run` in an installed command. */
export function readRunArguments(command: string): string[] {
  const commands = parseScript(command).commands.map(({ words }) => words.map(({ value }) => value ?? ""));
  const words = commands.find((each) => each.includes("hook")) ?? [];
  return words.slice(words.indexOf("hook") + 2);
}

export function listInstalledHooks({ value: { hooks } }: SettingsFile): InstalledHook[] {
  const listRecords = (value: unknown): Record<string, unknown>[] =>
    Array.isArray(value) ? value.map((item) => (isRecord(item) ? item : {})) : [];
  return Object.entries(isRecord(hooks) ? hooks : {}).flatMap(([event, groups]) =>
    listRecords(groups).flatMap(({ hooks: entries, matcher }, groupIndex) =>
      listRecords(entries).flatMap((entry, index) => {
        const { command } = entry;
        if (typeof command !== "string" || !OWN_COMMAND.test(command)) return [];
        const hasMatcher = Boolean(matcher) && matcher !== "*" && matcher !== ".*";
        return { event, groupIndex, index, hasMatcher, entry: { ...entry, command } };
      }),
    ),
  );
}

/** An entry that is current stays where it is, since Codex trusts a hook by its position. */
export function addHooks(file: SettingsFile, host: Host, entry: InstalledHook["entry"]): void {
  const { hooks = {} } = file.value;
  const events = Object.keys(host.events);
  if (!isRecord(hooks) || events.some((event) => hooks[event] !== undefined && !Array.isArray(hooks[event])))
    throw new UsageError(`${file.path}: \`hooks\` must be an object with an array for each event.`);
  for (const event of events) {
    const installed = listInstalledHooks(file).filter((hook) => hook.event === event);
    const [first] = installed;
    if (first && installed.length === 1 && !first.hasMatcher) {
      if (toCanonicalJson(first.entry as never) !== toCanonicalJson(entry as never))
        file.set(["hooks", event, first.groupIndex, "hooks", first.index], entry);
      continue;
    }
    removeHooks(file, installed);
    file.set(["hooks", event, -1], { hooks: [entry] });
  }
}

/** Also removes each group, event and `hooks` key that is left empty. */
export function removeHooks(file: SettingsFile, installed: readonly InstalledHook[]): void {
  for (const { event, groupIndex, index } of installed.toReversed()) {
    const hooks = file.value.hooks as Record<string, { hooks: unknown[] }[]>;
    const groups = hooks[event] ?? [];
    if (groups[groupIndex]?.hooks.length !== 1) file.remove(["hooks", event, groupIndex, "hooks", index]);
    else if (groups.length > 1) file.remove(["hooks", event, groupIndex]);
    else file.remove(Object.keys(hooks).length > 1 ? ["hooks", event] : ["hooks"]);
  }
}
