// For `learn`: drafts a `shell` rule from the scripts that a tool ran.
import type { JsonObject } from "@checkrein/core";
import { parseScript } from "@checkrein/core/internal/authoring";
import { formatCount } from "../runtime/output.ts";
import { findOrdinaryCommand, formatAskLines, isOrdinaryCommand } from "./ordinary-commands.ts";
import { formatComment } from "./policy-file.ts";

const SHELL_TOOL = /^(?:.*[_.-])?(?:bash|shell|terminal|(?:shell|exec|execute|run|terminal)_?command)$/i;
const SCRIPT_ARGUMENTS = ["command", "cmd", "script"];
/** Any other program's second word is data, which must not be copied to the draft. */
const PROGRAMS_WITH_SUBCOMMANDS = new Set(
  "bun cargo docker gh git go kubectl npm pip pnpm uv yarn".split(" "),
);
const MAX_COMMAND_COUNT = 500;
const MAX_COMMENT_COUNT = 20;

/** This interface is printed by `learn --json`. */
export interface ShellUsage {
  argument: string;
  /** The calls that the rule can evaluate. */
  scriptCount: number;
  /** By program and subcommand. */
  commands: { command: string; count: number }[];
}

/** Returns `usage` with the call's commands added, if the call has a script. */
export function countCommands(
  tool: string,
  args: JsonObject,
  usage: ShellUsage | undefined,
): ShellUsage | undefined {
  if (!SHELL_TOOL.test(tool)) return undefined;
  const argument = usage?.argument ?? SCRIPT_ARGUMENTS.find((name) => name in args);
  const script = argument && args[argument];
  const commands = typeof script === "string" ? listCommands(script) : undefined;
  if (!argument || !commands) return usage;
  const updated = usage ?? { argument, scriptCount: 0, commands: [] };
  updated.scriptCount++;
  for (const command of commands) {
    const counter = updated.commands.find((each) => each.command === command);
    if (counter) counter.count++;
    else if (updated.commands.length < MAX_COMMAND_COUNT || isOrdinaryCommand(command))
      updated.commands.push({ command, count: 1 });
  }
  return updated;
}

/** Returns `undefined` for a script over the parser's limits, which any `shell` rule blocks. */
function listCommands(script: string): string[] | undefined {
  try {
    return parseScript(script).commands.flatMap(({ words }) => {
      const values = words.map(({ value }) => value ?? "");
      const ordinary = findOrdinaryCommand(values);
      if (ordinary) return ordinary;
      const [program = "", subcommand = ""] = values;
      if (!/^[\w./+-]{1,64}$/.test(program)) return [];
      const hasSubcommand = PROGRAMS_WITH_SUBCOMMANDS.has(program) && /^[a-z][a-z-]{0,19}$/.test(subcommand);
      return hasSubcommand ? `${program} ${subcommand}` : program;
    });
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

export function formatShellLines({ argument, commands }: ShellUsage): string[] {
  const sorted = commands.toSorted((a, b) => b.count - a.count);
  const allowed = sorted.filter(({ command }) => isOrdinaryCommand(command));
  const others = sorted.filter(({ command }) => !isOrdinaryCommand(command)).slice(0, MAX_COMMENT_COUNT);
  return [
    "shell:",
    `  argument: ${argument}`,
    allowed.length > 0 ? "  allow:" : "  allow: []",
    ...allowed.map(({ command, count }) => `    - "${command}" # ${formatCount(count, "run")}`),
    ...formatAskLines(allowed.map(({ command }) => command)).map((line) => `  ${line}`),
    ...(others.length > 0 ? ["  # These ran too, and may change data or run other programs:"] : []),
    ...others.map(({ command, count }) => `  ${formatComment(`${command} (${formatCount(count, "run")})`)}`),
    "  otherwise: ask",
  ];
}
