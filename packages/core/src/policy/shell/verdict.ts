// Evaluates a script by the entries of one `shell` rule. The strictest verdict wins.
import type { QuoteFilter } from "../string-argument.ts";
import { canExpandToMatch, matchesInOrder, matchesLeadingWords, type ShellEntry } from "./entries.ts";
import { DOES_NOT_PARSE } from "./hazards.ts";
import { findArgumentCheck } from "./programs.ts";
import { parseScript, type ShellCommand } from "./script.ts";
import { isComputed } from "./words.ts";

const MAX_EXPLANATION_COUNT = 5;

export interface ShellEntries {
  allow: readonly ShellEntry[];
  ask: readonly ShellEntry[];
  deny: readonly ShellEntry[];
  otherwise: "block" | "ask";
}

export interface ShellVerdict {
  verdict: "block" | "ask";
  explanation: string;
}

/** Returns `undefined` if the script is allowed. */
export function evaluateScript(
  source: string,
  entries: ShellEntries,
  canQuote: QuoteFilter,
): ShellVerdict | undefined {
  const { commands, hazard } = parseScript(source);
  const denial = findMatchingEntry(entries.deny, commands);
  if (denial) {
    const explanation = `The policy denies the command \`${denial.text}\`. Do not run it in another way.`;
    return { verdict: "block", explanation };
  }
  if (commands.length === 0)
    return { verdict: entries.otherwise, explanation: `The script ${hazard ?? "has no command"}.` };

  const verdicts = commands.flatMap((command) => evaluateCommand(command, entries, hazard, canQuote));
  const block = verdicts.find(({ verdict }) => verdict === "block");
  if (block || verdicts.length === 0) return block;
  const explanations = [...new Set(verdicts.map(({ explanation }) => explanation))];
  if (explanations.length > MAX_EXPLANATION_COUNT)
    explanations.splice(MAX_EXPLANATION_COUNT, Infinity, "More commands need approval.");
  return { verdict: "ask", explanation: explanations.join(" ") };
}

function findMatchingEntry(
  entries: readonly ShellEntry[],
  commands: readonly ShellCommand[],
): ShellEntry | undefined {
  for (const { words, wrapped } of commands) {
    const entry = entries.find((each) => matchesInOrder(each, words)) ?? findMatchingEntry(entries, wrapped);
    if (entry) return entry;
  }
  return undefined;
}

function evaluateCommand(
  command: ShellCommand,
  entries: ShellEntries,
  scriptHazard: string | undefined,
  canQuote: QuoteFilter,
): ShellVerdict[] {
  const problem = explainMismatch(command, entries, scriptHazard);
  const { words, wrapped } = command;
  const entry = entries.ask.find((each) => matchesInOrder(each, words));
  if (entry && scriptHazard === DOES_NOT_PARSE && entries.otherwise === "block")
    return [{ verdict: "block", explanation: `The script ${scriptHazard}.` }];
  if (entry)
    return [
      { verdict: "ask", explanation: explainAskMatch(entry, command, entries, canQuote, scriptHazard) },
    ];
  if (findMatchingEntry(entries.ask, wrapped)) {
    // One command that may be approved must not lift the block on another in the same wrapper.
    const innerEntries = problem ? entries : { ...entries, otherwise: "ask" as const };
    return wrapped.flatMap((inner) => evaluateCommand(inner, innerEntries, scriptHazard, canQuote));
  }
  if (!problem) return [];
  return [{ verdict: entries.otherwise, explanation: `${describeCommand(command, canQuote)} ${problem}.` }];
}

/** Returns why no `allow` entry matches `command`, or `undefined` if one does. */
function explainMismatch(
  { words, hazard }: ShellCommand,
  { allow, ask, deny }: ShellEntries,
  scriptHazard: string | undefined,
): string | undefined {
  const matches = allow.filter((entry) => matchesLeadingWords(entry, words));
  if (matches.length === 0 && words.length > 0) return "is not one that the policy allows";
  const allowance = matches.find(
    (entry) => findArgumentCheck(entry)?.(words.slice(entry.words.length)) ?? true,
  );
  if (!allowance && words.length > 0)
    return "is not allowed with these arguments, which can write a file or run another program";
  if (scriptHazard) return `is not allowed in a script that ${scriptHazard}`;
  if (hazard || !allowance) return `is not allowed, because it ${hazard ?? "has no program"}`;
  const restriction = [...deny, ...ask].find((entry) => canExpandToMatch(entry, allowance, words));
  return restriction && `has a computed word, so it can be \`${restriction.text}\``;
}

/** Names only the program and its subcommand, because the other words can contain data that is redacted. */
function describeCommand({ words: [program, subcommand] }: ShellCommand, canQuote: QuoteFilter): string {
  if (!program) return "A command";
  if (isComputed(program)) return "A command with a computed name";
  if (!/^[\w./+:[-]{1,64}$/.test(program.value) || !canQuote(program.value)) return "A command";
  const word = subcommand?.value ?? "";
  const suffix = /^[a-z][a-z-]{0,19}$/.test(word) && canQuote(word) ? ` ${word}` : "";
  return `The command \`${program.value}${suffix}\``;
}

/** An entry also matches `git clean -fdx push` and `git push > file`, so a reviewer is told of the difference. */
function explainAskMatch(
  entry: ShellEntry,
  command: ShellCommand,
  { deny }: ShellEntries,
  canQuote: QuoteFilter,
  scriptHazard: string | undefined,
): string {
  const match = matchesLeadingWords(entry, command.words)
    ? `The script runs \`${entry.text}\`.`
    : `${describeCommand(command, canQuote)} has the words of \`${entry.text}\`.`;
  const hazard = command.hazard ?? scriptHazard;
  // A block would also stop `git push origin "$BRANCH"`, so the reviewer decides.
  const denial = deny.find((each) => canExpandToMatch(each, entry, command.words));
  return [
    match,
    ...(denial ? [`It has a computed word, so it can be \`${denial.text}\`, which the policy denies.`] : []),
    ...(hazard ? [`The script also ${hazard}.`] : []),
  ].join(" ");
}
