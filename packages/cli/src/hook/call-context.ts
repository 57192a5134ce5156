// The `context` of a hook's call: the files that it names, in one form for every host and tool.
import { homedir } from "node:os";
import { dirname, join, resolve, sep } from "node:path";
import { parseScript } from "@checkrein/core/internal/authoring";
import { resolveSymlinks } from "@checkrein/core/internal/engine";
import type { HostCall } from "./hosts/host.ts";
import { HOSTS } from "./hosts/index.ts";

export type CallContext = {
  cwd: string;
  /** The absolute paths in the call's path arguments, or in its patch. */
  paths: string[];
  /** The files that configure the hook, among those paths and the words of a script that can write. */
  protected: string[];
};

const PATH_ARGUMENT = /(?:path|^file|^filename|^source|^destination)s?$/i;
const PATCH_PATH = /^[^\S\n]*\*\*\* (?:(?:Add|Update|Delete) File|Move to):(.+)$/gm;
const SHELL_SEPARATOR = /[\s"'`;&|<>()=]+/;
const QUOTED_STRING = /"([^"\n]*)"|'([^'\n]*)'/g;
/** A host reads settings from several directories, and any of them can disable a hook. Lower case. */
const PROTECTED_NAME =
  /\/(?:\.claude(?:\/settings[^/]*\.json)?|\.codex(?:\/hooks\.json|\/config\.toml|\/\.env)?|\.gemini(?:\/settings\.json|\/trustedfolders\.json|\/\.env)?|(?:\.checkrein|(?<=^\/(?:private\/)?)etc\/(?:claude-code|codex|gemini-cli)|application support\/(?:claudecode|geminicli)|node_modules\/@?checkrein(?:-monorepo)?)(?:\/.*)?)$/;
/** They change no file that they name, unless git is given `--output`. */
const READING_COMMAND =
  /^(?:cat|cd|cmp|diff|du|echo|grep|head|jq|ls|nl|stat|tail|test|wc|git (?:add|blame|commit|diff|log|ls-files|show|status))(?: |$)/;
const SQLITE_SUFFIX = /-(?:wal|shm|journal)$/;
/** Bounds the file system work for a long script. Its other words are compared as text. */
const MAX_RESOLVED_WORD_COUNT = 500;

/** `ownFiles` are the policy's files and the store. */
export function createCallContext(
  { tool, args }: HostCall,
  cwd: string,
  ownFiles: readonly string[],
): CallContext {
  const command = typeof args.command === "string" ? args.command : "";
  const pathArguments = Object.entries(args).flatMap(([name, value]) =>
    PATH_ARGUMENT.test(name) ? value : [],
  );
  const patchPaths = Array.from(command.matchAll(PATCH_PATH), ([, path = ""]) => path.trim());
  const paths = toAbsolutePaths([...pathArguments, ...patchPaths], cwd);
  const directory = typeof args.dir_path === "string" ? resolve(cwd, args.dir_path) : cwd;
  const words = tool === "apply_patch" ? [] : toAbsolutePaths(splitWords(command), directory);
  if (paths.length + words.length === 0) return { cwd, paths, protected: [] };

  const files = new Set(
    [...ownFiles, ...listSettingsFiles(cwd)].flatMap((file) => listSpellings(resolve(file))),
  );
  const isProtected = (path: string): boolean =>
    PROTECTED_NAME.test(path) || files.has(path.replace(SQLITE_SUFFIX, ""));
  // A script may name a package in order to run it, so only a path is compared with these.
  const codeDirectories = paths.length > 0 ? listCodeDirectories() : [];
  const isCode = (path: string): boolean => codeDirectories.some((prefix) => path.startsWith(prefix));
  const protectedPaths = paths.filter((path) =>
    listSpellings(path).some((spelling) => isProtected(spelling) || isCode(spelling)),
  );
  const protectedWords = words.filter((word, index) =>
    (index < MAX_RESOLVED_WORD_COUNT ? listSpellings(word) : [normalize(word)]).some(isProtected),
  );
  const canWrite = protectedWords.length > 0 && !isReadOnlyScript(command);
  return { cwd, paths, protected: canWrite ? [...protectedPaths, ...protectedWords] : protectedPaths };
}

/** The directories of the code that the hook runs, its dependencies included. Each ends with a slash. */
function listCodeDirectories(): string[] {
  const [, entryPoint = ""] = process.argv;
  return listSpellings(resolve(entryPoint)).flatMap((path) => {
    const modulesDirectory = /^.*?\/node_modules\//.exec(path)?.[0];
    const packageDirectory = /^(.*)\/bin\/checkrein\.js$/.exec(path)?.[1];
    if (modulesDirectory || !packageDirectory) return modulesDirectory ?? [];
    return ["bin", "dist", "node_modules", ".code-cache"].map((name) => `${packageDirectory}/${name}/`);
  });
}

function isReadOnlyScript(script: string): boolean {
  try {
    const { commands, hazard } = parseScript(script);
    return (
      !hazard &&
      commands.every(({ words, hazard: commandHazard }) => {
        const text = words.map(({ value }) => value.replaceAll(" ", "_")).join(" ");
        const canBeOutput = words.some(({ value, pattern }) =>
          /^(?:--out|(?:-|--|--o|--ou)?\*)/.test(pattern ?? value),
        );
        const writesOutput = /^git (?!add |commit )/.test(text) && canBeOutput;
        return !commandHazard && READING_COMMAND.test(text) && !writesOutput;
      })
    );
  } catch (error) {
    // It exceeds the parser's limits.
    if (error instanceof RangeError) return false;
    throw error;
  }
}

/** Also splits quoted text, which may be a script for another program. */
function splitWords(command: string): string[] {
  const quoted = Array.from(command.matchAll(QUOTED_STRING), ([, double, single]) => double ?? single ?? "");
  const unquoted = command.replace(/\\\n|["'\\]/g, "").split(SHELL_SEPARATOR);
  const attachedValues = unquoted.flatMap((word) => (/^-\w./.test(word) ? word.slice(2) : []));
  return [...command.split(SHELL_SEPARATOR), ...quoted, ...unquoted, ...attachedValues];
}

function toAbsolutePaths(values: unknown[], directory: string): string[] {
  const paths = values.filter((value): value is string => typeof value === "string" && value !== "");
  return [...new Set(paths.map((path) => toAbsolutePath(path, directory)))];
}

/** `..` is kept, since its meaning depends on the links before it. */
function toAbsolutePath(path: string, directory: string): string {
  const expanded = path.replace(/^(?:~|\$HOME|\$\{HOME\})(?=\/|$)/, () => homedir());
  if (!expanded.split("/").includes("..")) return resolve(directory, expanded);
  return expanded.startsWith("/") ? expanded : `${directory}/${expanded}`;
}

function listSettingsFiles(cwd: string): string[] {
  const files = Object.values(HOSTS).flatMap((host) => [
    host.getSettingsPath("user", cwd),
    host.getSettingsPath("project", cwd),
  ]);
  return [...files, join(dirname(HOSTS.codex.getSettingsPath("user", cwd)), "config.toml")];
}

/** A tool may remove `..` before or after it follows links. */
function listSpellings(path: string): string[] {
  const forms = [...new Set([path, resolve(path)])];
  return [path, ...forms.flatMap((form) => resolveSymlinks(form) ?? [])].map(normalize);
}

/** Many file systems ignore case. */
function normalize(path: string): string {
  return resolve(path).replaceAll(sep, "/").toLowerCase();
}
