import { createReadStream, readFile, stat } from "node:fs";
import { fileURLToPath } from "node:url";
import { promisify, TextDecoder } from "node:util";
import { LineCounter, parseDocument, type YAMLError } from "yaml";
import { getErrorMessage } from "../../model/errors.ts";
import { type Path, PolicyError, type Position, type Problem } from "./policy-error.ts";
import { type LocatedValue, QUOTE_BANG, QUOTE_STAR, YamlReader } from "./yaml-reader.ts";

export interface Document {
  value: unknown;
  /** Returns the position of `path` or, if it is absent, of its nearest ancestor. */
  locate(path: Path): Position;
}

/** A document that has a value, with the errors found in reading it. */
export interface InspectedDocument extends Document {
  problems: Problem[];
}

const MAX_FILE_BYTES = 4 * 2 ** 20;
const TOO_LARGE = "The file is over the limit of 4 MiB.";
const NOT_UTF8 = "The file is not UTF-8 text: it may be in a legacy encoding, or not be text at all.";
const SAVE_AS_UTF8 = "Save it as UTF-8.";
const MAX_EXCERPT_LENGTH = 200;

function createFileError(file: string | undefined, message: string, fix?: string): PolicyError {
  return new PolicyError([{ message, path: [], ...(fix && { fix }), ...(file && { file }) }]);
}

export function getFileName(path: string | URL): string {
  return path instanceof URL && path.protocol === "file:" ? fileURLToPath(path) : String(path);
}

/** Defaults to UTF-8. A byte-order mark selects UTF-16, which PowerShell's `>` writes. */
export function createTextDecoder([first, second]: Uint8Array): TextDecoder {
  const encoding = first === 0xff && second === 0xfe ? "utf-16le" : first === 0xfe ? "utf-16be" : "utf-8";
  return new TextDecoder(encoding, { fatal: true });
}

/** Reads a text file of up to 4 MiB. Every failure is a `PolicyError`. */
export async function readTextFile(path: string | URL): Promise<string> {
  const file = getFileName(path);
  let bytes: Buffer | undefined;
  try {
    // `node:fs/promises` and file streams each take milliseconds to load, which a hook pays on every call.
    const { size } = await promisify(stat)(path);
    // A pipe has no size, so its read is bounded.
    if (size === 0) bytes = Buffer.concat(await createReadStream(path, { end: MAX_FILE_BYTES }).toArray());
    else if (size <= MAX_FILE_BYTES) bytes = await promisify(readFile)(path);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ENOENT")
      throw createFileError(file, "There is no such file.", "Check the path and the working directory.");
    if (code === "EISDIR") throw createFileError(file, "This is a directory.", "Specify the path of a file.");
    throw createFileError(file, `The file cannot be read: ${getErrorMessage(error)}.`);
  }
  if (!bytes || bytes.length > MAX_FILE_BYTES) throw createFileError(file, TOO_LARGE);
  try {
    return createTextDecoder(bytes).decode(bytes);
  } catch {
    throw createFileError(file, NOT_UTF8, SAVE_AS_UTF8);
  }
}

/** Parses YAML or JSON. Throws a `PolicyError` that lists every error and ambiguity. */
export function readDocument(text: string, file?: string): Document {
  const { problems, ...document } = inspectDocument(text, file);
  if (problems.length > 0) throw new PolicyError(problems);
  return document;
}

/** Throws only if there is no value to return, so that the caller can add its own problems to `problems`. */
export function inspectDocument(original: string, file?: string): InspectedDocument {
  if (Buffer.byteLength(original) > MAX_FILE_BYTES) throw createFileError(file, TOO_LARGE);
  if (original.includes("\0")) throw createFileError(file, NOT_UTF8, SAVE_AS_UTF8);
  const text = original.replace(/^\uFEFF+/, "").replace(/\r\n?/g, "\n");
  const lineCounter = new LineCounter();
  const getPosition = (offset: number): Position => {
    const { line, col } = lineCounter.linePos(offset);
    const start = offset - col + 1;
    const excerpt = text.slice(start, start + MAX_EXCERPT_LENGTH).split("\n", 1)[0];
    return { ...(file && { file }), line: line || 1, column: col || 1, excerpt };
  };

  const options = { lineCounter, schema: "core", uniqueKeys: false, merge: false, prettyErrors: false };
  const { contents, errors } = parseDocument(text, options);
  if (errors.length > 0) {
    // The first error on a line is the cause of the others.
    const problems = errors.map((error) => toSyntaxProblem(error, getPosition(error.pos[0])));
    throw new PolicyError(problems.filter(({ line }, index) => line !== problems[index - 1]?.line));
  }

  const reader = new YamlReader();
  const root = reader.readNode(contents, []);
  const problems = reader.diagnostics.map(({ offset, ...diagnostic }) => ({
    ...diagnostic,
    ...getPosition(offset),
  }));
  if (reader.exceedsLimit) throw new PolicyError(problems);
  return { value: root.value, locate: (path) => getPosition(findNode(root, path).offset), problems };
}

function findNode(root: LocatedValue, path: Path): LocatedValue {
  let node = root;
  for (const segment of path) {
    const member = node.members?.get(segment);
    if (!member) break;
    node = member;
  }
  return node;
}

function toSyntaxProblem({ code, message }: YAMLError, position: Position): Problem {
  const createProblem = (text: string, fix?: string): Problem => ({
    message: text,
    fix,
    path: [],
    ...position,
  });
  const line = position.excerpt ?? "";
  if (code === "MULTIPLE_DOCS")
    return createProblem("The file contains more than one document.", "Remove the --- line.");
  if (code === "TAB_AS_INDENT" || /^ *\t[\s-]*\w/.test(line))
    return createProblem("The line is indented with a tab.", "Indent with spaces.");
  if (/(?:^|:)[ -]*[^\S \t]/.test(line))
    return createProblem("The line contains a no-break or other special space.", "Use an ordinary space.");
  if (line.startsWith("```")) return createProblem("This is a Markdown code fence.", "Remove the line.");
  if (code === "RESOURCE_EXHAUSTION") return createProblem("The file is nested too deeply.");
  if (/:\s+!/.test(line))
    return createProblem("YAML parses a value that starts with ! as a tag.", QUOTE_BANG);
  if (code === "BAD_ALIAS" || /^\s*\*/.test(line))
    return createProblem("YAML parses a bare * as an alias.", QUOTE_STAR);
  const hasPunctuation = /:\s+\S.*(?:: |["'[\]{}])/.test(line);
  return createProblem(
    `This is not valid YAML or JSON: ${message.replace(/\.$/, "")}.`,
    hasPunctuation
      ? "If a value contains quotes, brackets or a colon, put all of it in single quotes."
      : "Check the indentation, colons and brackets here and on the line before.",
  );
}
