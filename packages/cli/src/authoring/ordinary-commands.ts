// The commands of ordinary work in a repository. It is an allowlist, because a record cannot show what a program does.

const listWords = (text: string): string[] => text.split(" ");
const addPrefix = (prefix: string, names: string): string[] =>
  listWords(names).map((name) => `${prefix} ${name}`);

const SCRIPT_NAMES = "build check format lint test typecheck";

/** By purpose. None publishes or deletes, although a build or a test runs whatever the repository defines. */
export const ORDINARY_COMMANDS = {
  "Read and search": [
    ...listWords("basename cat cd cmp cut date df diff dirname du echo false file find grep head jq ls nl"),
    ...listWords("printf pwd realpath rg sleep sort stat tail test tr true uname uniq wc which whoami"),
    ...["command -v", "sed -n"],
  ],
  "Create files": ["mkdir", "touch"],
  Git: [
    ...addPrefix("git", "add blame commit diff grep log ls-files rev-parse show status"),
    ...addPrefix("git", "check-ignore describe ls-tree merge-base"),
    ...addPrefix("git --no-pager", "diff log show"),
    ...addPrefix("git branch", "--list --show-current"),
    ...["git checkout -b", "git switch -c", "git stash list"],
  ],
  JavaScript: [
    ...["npm ci", "npm test", "bun test"],
    ...["npm run", "pnpm run", "pnpm", "yarn"].flatMap((runner) => addPrefix(runner, SCRIPT_NAMES)),
    ...["npx", "pnpm exec"].flatMap((runner) => addPrefix(runner, "eslint jest prettier tsc vitest")),
  ],
  Python: [
    ...["mypy", "pytest", "ruff", "python -m pytest", "python3 -m pytest"],
    ...addPrefix("uv run", "mypy pytest ruff"),
  ],
  "Other languages": [
    ...addPrefix("cargo", "build check clippy fmt test"),
    ...addPrefix("go", "build fmt test vet"),
    ...addPrefix("dotnet", "build test"),
    ...addPrefix("make", "build test"),
    ...["gradle test", "mvn test"],
  ],
};

/** The words with which an allowed command writes, deletes, publishes or runs a program. */
const RISKY_OPTIONS = new Map([
  ["find", "-delete -exec -execdir -fls -fprint -fprint0 -fprintf -ok -okdir"],
  ["rg", "--hostname-bin --pre"],
  ["git diff", "--ext-diff --output"],
  ["git log", "--ext-diff --output"],
  ["git show", "--ext-diff --output"],
  ["git stash list", "--ext-diff --output"],
  ["git blame", "--output"],
  ["git checkout -b", "-f --force"],
  ["git switch -c", "-f --discard-changes --force"],
  ["gradle test", "publish"],
  ["mvn test", "deploy"],
]);

/** Such as `npm run test:unit`. */
const SCRIPT_VARIANT = new RegExp(
  `^(?:npm run|pnpm run|pnpm|yarn|make) (?:${SCRIPT_NAMES.replaceAll(" ", "|")})[:-](?!.*(?:deploy|publish|release))[\\w:-]{1,30}$`,
);
const ALL_COMMANDS = new Set(Object.values(ORDINARY_COMMANDS).flat());
const MAX_WORD_COUNT = 3;

export function isOrdinaryCommand(command: string): boolean {
  return ALL_COMMANDS.has(command) || SCRIPT_VARIANT.test(command);
}

/** Returns the `allow` entry for a command with these words, if it is ordinary. */
export function findOrdinaryCommand(words: readonly string[]): string | undefined {
  const prefixes = words.slice(0, MAX_WORD_COUNT).map((_, index) => words.slice(0, index + 1).join(" "));
  return prefixes.find(isOrdinaryCommand);
}

/** The lines of a `shell` rule's `ask`, for the risky options of the `allowed` commands. */
export function formatAskLines(allowed: readonly string[]): string[] {
  const commands = new Set(allowed.map((command) => command.replace(" --no-pager", "")));
  const rows = [...commands].flatMap((command) => {
    const options = RISKY_OPTIONS.get(command);
    return options ? formatListRows(addPrefix(command, options)) : [];
  });
  return rows.length > 0
    ? ["# With these words, they write, delete, publish or run other programs.", "ask: [", ...rows, "  ]"]
    : [];
}

const MAX_ROW_LENGTH = 96;

/** Formats commands as the indented rows of a YAML flow sequence. */
export function formatListRows(commands: readonly string[]): string[] {
  const rows: string[] = [];
  for (const command of commands) {
    const item = /^(?:true|false)$/.test(command) ? `"${command}",` : `${command},`;
    const last = rows.at(-1);
    if (last && last.length + item.length < MAX_ROW_LENGTH) rows[rows.length - 1] = `${last} ${item}`;
    else rows.push(`  ${item}`);
  }
  return rows;
}
