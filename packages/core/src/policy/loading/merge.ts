// Combines a policy's files into one definition, in which each name keeps the position of its own file.
import { isRecord, setOwnProperty } from "../../util/json.ts";
import { quoteName } from "../../util/wording.ts";
import type { PolicyFile } from "../policy.ts";
import { includedFileSchema, ROOT_ONLY_KEYS } from "../schema.ts";
import { type Document, type InspectedDocument, inspectDocument } from "./document.ts";
import { citePosition, PolicyError, type Problem } from "./policy-error.ts";
import { validateSchema } from "./validate.ts";

/** The keys that an included file may add to, each with the noun for one of its members. */
const SECTIONS = { agents: "agent", workflows: "workflow", variables: "variable" };
const SECTIONS_FIX = "An included file contains agents, workflows or variables, and nothing else.";

/** Returns `root` without its `include`, and with the members of `files`. Throws if a file does not parse. */
export function mergeDocuments(root: InspectedDocument, files: readonly PolicyFile[]): InspectedDocument {
  if (!isRecord(root.value) || !Object.hasOwn(root.value, "include")) return root;
  const { include: _, ...value } = root.value;
  const documents = [root, ...inspectIncludedFiles(files)];
  const problems = documents.flatMap((document) => document.problems);
  const ownersBySection = new Map<unknown, Map<unknown, Document>>();

  for (const [section, noun] of Object.entries(SECTIONS)) {
    // The schema reports a section of another type.
    if (value[section] !== undefined && !isRecord(value[section])) continue;
    const members: Record<string, unknown> = {};
    const owners = new Map<unknown, Document>();
    ownersBySection.set(section, owners);
    for (const document of documents) {
      const added = (document.value as Record<string, unknown>)[section];
      if (!isRecord(added)) continue;
      value[section] = members;
      for (const [name, member] of Object.entries(added)) {
        const path = [section, name];
        const owner = owners.get(name);
        if (owner) {
          const message = `The ${noun} ${quoteName(name)} is already defined${citePosition(owner.locate(path))}.`;
          problems.push({ message, fix: "Keep one, or rename one.", path, ...document.locate(path) });
          continue;
        }
        owners.set(name, document);
        setOwnProperty(members, name, member);
      }
    }
  }
  const locate: Document["locate"] = (path) =>
    (ownersBySection.get(path[0])?.get(path[1]) ?? root).locate(path);
  return { value, locate, problems };
}

/** Throws if any file is unusable, since the names that it lacks would cause errors in the others. */
function inspectIncludedFiles(files: readonly PolicyFile[]): InspectedDocument[] {
  const problems: Problem[] = [];
  const documents = files.flatMap(({ file, text }) => {
    try {
      const document = inspectDocument(text, file);
      problems.push(...checkStructure(document));
      return document;
    } catch (error) {
      if (!(error instanceof PolicyError)) throw error;
      problems.push(...error.problems);
      return [];
    }
  });
  if (problems.length > 0) throw new PolicyError(problems);
  return documents;
}

function checkStructure({ value, locate }: Document): Problem[] {
  if (!isRecord(value) || Object.keys(value).every((key) => key === "version" || key === "$schema")) {
    // A file that is being written is empty for a moment.
    return [{ message: "The file defines nothing.", fix: SECTIONS_FIX, path: [], ...locate([]) }];
  }
  return validateSchema(includedFileSchema, value, locate).map((problem) => {
    const key = String(problem.path[0]);
    if (!ROOT_ONLY_KEYS.includes(key)) return problem;
    return { ...problem, message: `Only the root file can set ${quoteName(key)}.`, fix: SECTIONS_FIX };
  });
}
