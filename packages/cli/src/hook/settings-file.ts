// Reads and edits a host's JSON settings as text, so that comments, layout and line endings stay.
import { existsSync } from "node:fs";
import { mkdir, readFile } from "node:fs/promises";
import { dirname } from "node:path";
import { isRecord, readTextFile, resolveSymlinks } from "@checkrein/core/internal/engine";
import jsonc from "jsonc-parser";
import writeFileAtomic from "write-file-atomic";
import { UsageError } from "../runtime/exit.ts";
import type { SettingsSyntax } from "./hosts/host.ts";

type JsonPath = (string | number)[];

const BOM = "\uFEFF";

export class SettingsFile {
  readonly path: string;
  readonly #original: string;
  readonly #syntax: SettingsSyntax;
  readonly #hasBom: boolean;
  #text: string;

  private constructor(path: string, syntax: SettingsSyntax, text = "", hasBom = false) {
    this.path = path;
    this.#syntax = syntax;
    this.#original = text.trim() === "" ? "{}\n" : text;
    this.#text = this.#original;
    this.#hasBom = hasBom;
  }

  /** A missing or empty file has no settings. */
  static async read(path: string, syntax: SettingsSyntax): Promise<SettingsFile> {
    if (!existsSync(path)) return new SettingsFile(path, syntax);
    const hasBom = (await readFile(path, "utf8")).startsWith(BOM);
    return new SettingsFile(path, syntax, await readTextFile(path), hasBom);
  }

  /** Throws if the host could not read the file, or if it has a key twice, since an edit could then miss. */
  get value(): Record<string, unknown> {
    const errors: jsonc.ParseError[] = [];
    const tree = jsonc.parseTree(this.#text, errors, { disallowComments: !this.#syntax.allowsComments });
    const [error] = errors;
    if (error)
      throw this.#createError(error.offset, `invalid JSON (${jsonc.printParseErrorCode(error.error)})`);
    const value: unknown = tree && jsonc.getNodeValue(tree);
    if (!tree || !isRecord(value)) throw this.#createError(0, "expected a JSON object");
    const duplicate = findDuplicateKey(tree);
    if (duplicate) throw this.#createError(duplicate.offset, `the key "${duplicate.value}" is given twice`);
    return value;
  }

  /** An index of -1 appends to an array. Missing parents are created. */
  set(path: JsonPath, value: unknown): void {
    const indent = /^[ \t]+(?=")/m.exec(this.#text)?.[0] ?? "  ";
    const formattingOptions = { insertSpaces: !indent.startsWith("\t"), tabSize: indent.length };
    this.#text = jsonc.applyEdits(this.#text, jsonc.modify(this.#text, path, value, { formattingOptions }));
  }

  /** The library's own removal also deletes the comments before a member. */
  remove(path: JsonPath): void {
    const node = jsonc.findNodeAtLocation(jsonc.parseTree(this.#text) as jsonc.Node, path) as jsonc.Node;
    const member = node.parent?.type === "property" ? node.parent : node;
    const siblings = member.parent?.children ?? [];
    const previous = siblings[siblings.indexOf(member) - 1];
    let before = this.#text.slice(0, member.offset);
    let after = this.#text.slice(member.offset + member.length);
    if (member !== siblings.at(-1)) after = removeNextComma(after, 0);
    else if (previous) before = removeNextComma(before, previous.offset + previous.length);
    this.#text = (/^\r?\n/.test(after) ? before.trimEnd() : before) + after;
  }

  /** Returns whether anything changed. A symbolic link stays, and its target is replaced. */
  async save(): Promise<boolean> {
    // Codex loads no hook from a file with a byte-order mark, and only warns.
    const keepsBom = this.#hasBom && this.#syntax.allowsBom === true;
    if (this.#text === this.#original && keepsBom === this.#hasBom) return false;
    const target = resolveSymlinks(this.path) ?? this.path;
    await mkdir(dirname(target), { recursive: true });
    await writeFileAtomic(target, (keepsBom ? BOM : "") + this.#text);
    return true;
  }

  #createError(offset: number, problem: string): UsageError {
    const line = this.#text.slice(0, offset).split("\n").length;
    return new UsageError(`${this.path}:${line}: ${problem}. Correct the file, and run the command again.`);
  }
}

function removeNextComma(text: string, offset: number): string {
  const scanner = jsonc.createScanner(text, true);
  scanner.setPosition(offset);
  scanner.scan();
  return text.slice(0, scanner.getTokenOffset()) + text.slice(scanner.getPosition());
}

function findDuplicateKey({ type, children = [] }: jsonc.Node): jsonc.Node | undefined {
  const keys = type === "object" ? children.flatMap((property) => property.children?.[0] ?? []) : [];
  const duplicate = keys.find((key, index) => keys.findIndex(({ value }) => value === key.value) < index);
  return duplicate ?? children.map(findDuplicateKey).find(Boolean);
}
