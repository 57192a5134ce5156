import type { Policy, RuleLocation } from "@checkrein/core";
import { findPolicyWarnings, type Problem } from "@checkrein/core/internal/authoring";
import { colorize, escapeUnprintable, print } from "../runtime/output.ts";

const MAX_EXCERPT_LENGTH = 200;

export interface Finding extends Omit<Problem, "path" | "otherPath"> {
  severity: "error" | "warning";
  /** Locates a finding in a policy that is defined in code, and so has no lines. */
  path?: string;
}

export function formatLocation({ file, line, path }: RuleLocation): string {
  return file && line ? `${file}:${line}` : path;
}

export function toErrorFindings(problems: readonly Problem[]): Finding[] {
  return problems.map(({ file, line, column, message, fix, excerpt }) => ({
    severity: "error",
    file,
    line,
    column,
    message,
    fix,
    excerpt,
  }));
}

export function listWarningFindings(policy: Policy): Finding[] {
  const linesByFile = new Map(policy.files.map(({ file, text }) => [file, text.split(/\r\n?|\n/)]));
  return findPolicyWarnings(policy).map(({ message, fix, place: { file, line, path } }) => {
    if (!file || !line) return { severity: "warning", path, message, fix };
    const excerpt = linesByFile.get(file)?.[line - 1]?.slice(0, MAX_EXCERPT_LENGTH);
    return { severity: "warning", file, line, message, fix, excerpt };
  });
}

/** Uses the compiler format `file:line:column:`, which editors and CI link to the source. */
export function printFinding({ severity, file, line, column, path, message, fix, excerpt }: Finding): void {
  const location = [file, line, column].filter(Boolean).join(":");
  print(
    `${colorize("bold", `${location}:`)} ${colorize(severity === "error" ? "red" : "yellow", `${severity}:`)} ${escapeUnprintable(message)}`,
  );
  if (path) print(`        at ${escapeUnprintable(path)}`);
  if (excerpt?.trim())
    print(`${colorize("dim", `${String(line).padStart(5)} |`)} ${escapeUnprintable(excerpt.trimEnd())}`);
  if (fix) print(`        ${colorize("green", fix)}`);
  print();
}
