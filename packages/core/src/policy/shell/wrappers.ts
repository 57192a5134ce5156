// Programs that run a command from their arguments. `deny` and `ask` entries match that command too.
import type { ShellWord } from "./words.ts";

interface WrapperSyntax {
  /** The letters of its short options that take a value. */
  valueOptions?: string;
  /** The count of operands before the command. */
  operandCount?: number;
  /** Matches an option whose value is a script, up to that value. */
  scriptOption?: RegExp;
  /** It joins its operands, and runs them as a script. */
  joinsOperands?: boolean;
}

const COMMAND_OPTION = /^(?:-[a-zA-Z]*?c|--(?:session-)?command=?)/;

const WRAPPERS = new Map<string, WrapperSyntax>(
  Object.entries({
    builtin: {},
    busybox: {},
    caffeinate: { valueOptions: "tw" },
    chroot: { operandCount: 1 },
    chrt: { valueOptions: "DPT", operandCount: 1 },
    command: {},
    doas: { valueOptions: "aCu" },
    env: { valueOptions: "aCPSu", scriptOption: /^(?:-[iv0]*S|--s[a-z-]*=?)/ },
    eval: { joinsOperands: true },
    exec: { valueOptions: "a" },
    flock: { valueOptions: "Ew", operandCount: 1, scriptOption: COMMAND_OPTION },
    ionice: { valueOptions: "cn" },
    nice: { valueOptions: "n" },
    nohup: {},
    npx: { valueOptions: "cpw" },
    runuser: { valueOptions: "cgGsuw", scriptOption: COMMAND_OPTION },
    script: { operandCount: 1, scriptOption: COMMAND_OPTION },
    setsid: {},
    stdbuf: { valueOptions: "eio" },
    strace: { valueOptions: "abeEIoOpPsSuUX" },
    su: { valueOptions: "cgGsw", operandCount: 1, scriptOption: COMMAND_OPTION },
    sudo: { valueOptions: "aCcDghpRrTtUu" },
    taskset: { operandCount: 1 },
    time: { valueOptions: "fo" },
    timeout: { valueOptions: "ks", operandCount: 1 },
    trap: { joinsOperands: true },
    unshare: { valueOptions: "GRSw" },
    watch: { valueOptions: "nq", joinsOperands: true },
    xargs: { valueOptions: "adEIJLnPRsS" },
  }),
);

const SHELLS = new Set(["ash", "bash", "dash", "ksh", "sh", "zsh"]);
export const FIND_ACTIONS: ReadonlySet<string> = new Set(["-exec", "-execdir", "-ok", "-okdir"]);

export function isWrapper(program: string): boolean {
  return WRAPPERS.has(program) || SHELLS.has(program) || program === "find";
}

/** Yields each command that `program` may run, as its words or as a script. `input` is its here-documents. */
export function* unwrapCommand(
  program: string,
  args: readonly ShellWord[],
  input: readonly string[],
): Generator<readonly ShellWord[] | string> {
  if (program === "find") yield* listFindActions(args);
  if (SHELLS.has(program)) yield* listShellScripts(args, input);
  const syntax = WRAPPERS.get(program);
  if (!syntax || (program === "command" && /^-p?[vV]/.test(args[0]?.value ?? ""))) return;
  for (const start of findCommandStarts(args, syntax)) {
    const words = args.slice(start);
    yield syntax.joinsOperands ? joinWords(words) : words;
  }
  if (!syntax.scriptOption) return;
  for (const [index, { value }] of args.entries()) {
    const option = syntax.scriptOption.exec(value)?.[0];
    if (!option) continue;
    // `env -S` puts the words of its value before the remaining arguments.
    const script = `${value.slice(option.length)} ${joinWords(args.slice(index + 1))}`;
    yield program === "env" ? `env ${script}` : script;
  }
}

function joinWords(words: readonly ShellWord[]): string {
  return words.map(({ value }) => value).join(" ");
}

/** A long option can be abbreviated, so it is read both with and without a value. */
function* findCommandStarts(args: readonly ShellWord[], syntax: WrapperSyntax): Generator<number> {
  const { valueOptions = "", operandCount = 0 } = syntax;
  const reachableIndexes = new Set([0]);
  for (const index of reachableIndexes) {
    const value = args[index]?.value;
    if (value === undefined) continue;
    if (value.startsWith("--")) {
      reachableIndexes.add(index + 1);
      if (value !== "--" && !value.includes("=")) reachableIndexes.add(index + 2);
    } else if (value.startsWith("-")) {
      const valueOptionIndex = value.split("").findIndex((letter) => valueOptions.includes(letter));
      reachableIndexes.add(index + (valueOptionIndex === value.length - 1 ? 2 : 1));
    } else if (!syntax.joinsOperands && operandCount === 0 && value.includes("=")) {
      reachableIndexes.add(index + 1);
    } else if (index + operandCount < args.length) {
      yield index + operandCount;
    }
  }
}

function* listShellScripts(args: readonly ShellWord[], input: readonly string[]): Generator<string> {
  const optionIndex = args.findIndex(({ value }) => /^[-+][a-zA-Z]+$/.test(value) && value.includes("c"));
  if (optionIndex < 0) return yield* input;
  const script = args.find(
    ({ value }, index) =>
      index > optionIndex &&
      !/^[-+][\w-]*$/.test(value) &&
      !/^[-+]\w*[oO]$/.test(args[index - 1]?.value ?? ""),
  );
  if (script) yield script.value;
}

function* listFindActions(args: readonly ShellWord[]): Generator<readonly ShellWord[]> {
  let start: number | undefined;
  for (const [index, { value }] of args.entries()) {
    if (start === undefined) {
      if (FIND_ACTIONS.has(value)) start = index + 1;
    } else if (value === ";" || (value === "+" && args[index - 1]?.value === "{}")) {
      yield args.slice(start, index);
      start = undefined;
    }
  }
  if (start !== undefined) yield args.slice(start);
}
