import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { dirname, join, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import type { OptionSpec } from "../runtime/command.ts";
import { UsageError } from "../runtime/exit.ts";
import { escapeUnprintable } from "../runtime/output.ts";

export const DEFAULT_AGENT = "assistant";
export const forceOption = { help: "replace the file if it exists" } as const satisfies OptionSpec;

const SCHEMA = "dist/policy.schema.json";
const MAX_COMMENT_LENGTH = 160;
const MAX_KEY_LENGTH = 1000;

/** A tool's entry. `notes` become comments above it. */
export interface ToolLines {
  name: string;
  notes: string[];
  /** Lines of YAML. */
  rules: string[];
}

export function formatComment(text: string): string {
  const line = text.replace(/\s+/g, " ").trim();
  return `# ${escapeUnprintable(line.length > MAX_COMMENT_LENGTH ? `${line.slice(0, MAX_COMMENT_LENGTH)}…` : line)}`;
}

/** Formats a string as a YAML scalar that no parser reads as another type. */
export function formatScalar(text: string): string {
  const plain = /^[a-z_][\w.-]*$/i.test(text) && !/^(true|false|null|yes|no|on|off|y|n)$/i.test(text);
  return plain ? text : escapeUnprintable(JSON.stringify(text));
}

/** YAML limits the length of an implicit key, so a long one uses the explicit `?` form. */
function formatKeyLines(name: string, value = ""): string[] {
  const key = formatScalar(name);
  return key.length < MAX_KEY_LENGTH ? [`${key}:${value}`] : [`? ${key}`, `:${value}`];
}

/** `*` would be a wildcard, and the other names are special in YAML or JavaScript. */
export function isValidPolicyName(name: string): boolean {
  return !name.includes("*") && name !== "<<" && name !== "__proto__" && name.trim() !== "";
}

export function formatAgentLines(
  name: string,
  settings: readonly string[],
  tools: readonly ToolLines[],
): string[] {
  const entries = tools.flatMap(({ name, notes, rules }) => {
    if (!isValidPolicyName(name))
      return [formatComment(`${JSON.stringify(name)} is left out: a policy cannot name it exactly.`)];
    // A key with no value declares the tool, and stays valid when a rule is uncommented.
    return [
      ...notes.map(formatComment),
      ...formatKeyLines(name, rules.length === 0 ? " {}" : ""),
      ...indentLines(rules),
    ];
  });
  const declared = tools.some((tool) => isValidPolicyName(tool.name))
    ? "declared_tools:"
    : "declared_tools: {}";
  return [...formatKeyLines(name), ...indentLines([...settings, declared, ...indentLines(entries)])];
}

/** `file` is the output path. Editors resolve the schema relative to it. */
export function formatPolicy(file: string, notes: readonly string[], agents: readonly string[]): string {
  const head = [
    `# yaml-language-server: $schema=${escapeUnprintable(findSchemaPath(file))}`,
    ...notes.map(formatComment),
  ];
  return `${[...head, "version: 1", "", "agents:", ...indentLines(agents)].join("\n")}\n`;
}

function indentLines(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

/** Prefers the project's installed copy, whose relative path works in every checkout. */
function findSchemaPath(file: string): string {
  const directory = dirname(resolve(file));
  for (
    let ancestor = directory, last = "";
    ancestor !== last;
    [last, ancestor] = [ancestor, dirname(ancestor)]
  ) {
    const installed = join(ancestor, "node_modules/checkrein", SCHEMA);
    if (existsSync(installed)) return relative(directory, installed).replaceAll(sep, "/");
  }
  return fileURLToPath(new URL(`../../${SCHEMA}`, import.meta.url));
}

/** Fails early, before slow work. `writePolicy` checks again. */
export function requireNoOverwrite(file: string, force: boolean): void {
  if (!force && existsSync(file))
    throw new UsageError(`${file} exists. Choose another with --out, or replace it with --force.`);
}

export function writePolicy(file: string, text: string, force: boolean): Promise<void> {
  return writeFile(file, text, { flag: force ? "w" : "wx" });
}
