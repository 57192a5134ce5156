// Finds `allow` entries that permit more, or less, than they appear to.
import { quoteName } from "../../util/wording.ts";
import { matchesInOrder, type ShellEntry } from "./entries.ts";
import { ASSIGNING_BUILTINS } from "./hazards.ts";
import { findArgumentCheck } from "./programs.ts";
import { getProgramName } from "./words.ts";
import { FIND_ACTIONS, isWrapper } from "./wrappers.ts";

/** Their options or operands run other programs, whichever words come first. */
const PROGRAMS_WITH_COMMAND_OPTIONS = new Set(
  "awk compgen fc gawk jobs less make man parallel rg rsync sed sort ssh tar vi vim".split(" "),
);

/** These run other programs, unless a further word selects a subcommand or a script. */
const OPEN_PREFIXES = new Set([
  ...". bun bunx cargo deno docker fish gh git go kubectl node npm perl php pip pnpm".split(" "),
  ..."python python3 ruby source uv uvx yarn".split(" "),
  ...["docker exec", "docker run", "git config", "npm exec", "pnpm dlx", "pnpm exec", "uv run", "yarn dlx"],
]);

/** These run other programs only with these options, which have no other spelling. */
const COMMAND_OPTIONS = new Map([
  ["find", [...FIND_ACTIONS]],
  ["rg", ["--hostname-bin", "--pre"]],
]);

const PACKAGE_RUNNERS = [["npx"], ["pnpm", "exec"], ["uv", "run"]];

/** `restrictions` are the rule's `ask` and `deny` entries. */
export function checkAllowEntry(
  entry: ShellEntry,
  restrictions: readonly ShellEntry[],
): { message: string; fix: string } | undefined {
  const { text, words, programName } = entry;
  if (words[0]?.includes("/") || ASSIGNING_BUILTINS.has(programName)) {
    const reason = words[0]?.includes("/") ? "its program is a path" : "it assigns a variable";
    return { message: `${quoteName(text)} allows nothing, because ${reason}.`, fix: "Move it to `ask`." };
  }
  const options = COMMAND_OPTIONS.get(programName);
  const openOptions = options?.filter(
    (option) =>
      !restrictions.some((each) => matchesInOrder(each, [{ value: programName }, { value: option }])),
  );
  if (openOptions ? openOptions.length === 0 : findArgumentCheck(entry) || !canRunOthers(words))
    return undefined;
  return {
    message: `${quoteName(text)} is allowed, and it can run other programs.`,
    fix: openOptions
      ? `Add to \`ask\` or \`deny\`: ${openOptions.map((option) => `${programName} ${option}`).join(", ")}.`
      : "Allow only the subcommands that are needed, or move it to `ask`.",
  };
}

function canRunOthers([program = "", ...args]: readonly string[]): boolean {
  const words = [getProgramName(program), ...args];
  const runner = PACKAGE_RUNNERS.find((each) => each.every((word, index) => words[index] === word));
  const inner = runner ? words.slice(runner.length) : [];
  // The entry names the program that the runner starts, and the runner reads no option after that name.
  if (/^\w/.test(inner[0] ?? "")) return canRunOthers(inner);
  const [programName = ""] = words;
  return (
    PROGRAMS_WITH_COMMAND_OPTIONS.has(programName) ||
    OPEN_PREFIXES.has(words.filter((word) => !word.startsWith("-")).join(" ")) ||
    (isWrapper(programName) && words.join(" ") !== "command -v")
  );
}
