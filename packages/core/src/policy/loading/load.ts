import { type Bounds, copyData, DataError } from "../../util/copy.ts";
import { isRecord, setOwnProperty } from "../../util/json.ts";
import { Policy, type PolicyFile } from "../policy.ts";
import { loadSqlAnalyzerIfUsed } from "../rules/sql.ts";
import { type PolicyDefinition, policySchema } from "../schema.ts";
import {
  type Document,
  getFileName,
  type InspectedDocument,
  inspectDocument,
  readTextFile,
} from "./document.ts";
import { type IncludeListener, readIncludedFiles } from "./include.ts";
import { mergeDocuments } from "./merge.ts";
import { citePosition, PolicyError, type Problem } from "./policy-error.ts";
import { checkSemantics } from "./semantics.ts";
import { validateSchema } from "./validate.ts";

const POLICY_BOUNDS: Bounds = { maxMebibytes: 4, maxDepth: 64 };

/** Reads a policy from a YAML or JSON file, with the files that it includes. A `PolicyError` lists every error. */
export async function loadPolicy(path: string | URL): Promise<Policy> {
  return parsePolicyWithIncludes(await readTextFile(path), getFileName(path));
}

/** Like `loadPolicy`, for a caller that has read `file` already. */
export async function parsePolicyWithIncludes(
  text: string,
  file: string,
  onInclude?: IncludeListener,
): Promise<Policy> {
  const root = inspectDocument(text, file);
  const included = await readIncludedFiles(root, file, onInclude);
  return compileFiles(mergeDocuments(root, included), [{ file, text }, ...included]);
}

/** Reads a policy from YAML or JSON text. `file` names it in errors and events. It reads no file. */
export function parsePolicy(text: string, file?: string): Policy {
  return validateAndCompile(inspectDocument(text, file), [{ file, text }]);
}

/** Validates a policy that is written in code. It is copied, so later changes to `definition` have no effect. */
export function definePolicy(definition: PolicyDefinition): Policy {
  return createPolicyFromValue(definition);
}

/** Validates an untyped value as a policy. */
export function createPolicyFromValue(value: unknown): Policy {
  return validateAndCompile(copyDocument({ value, locate: () => ({}) }), []);
}

/** Validates a policy that is embedded in `file`, such as a case file. Its `include` is relative to `file`. */
export async function loadEmbeddedPolicy(document: Document, file: string): Promise<Policy> {
  const root = copyDocument(document);
  return compileFiles(mergeDocuments(root, await readIncludedFiles(root, file)), []);
}

async function compileFiles(document: InspectedDocument, files: readonly PolicyFile[]): Promise<Policy> {
  await loadSqlAnalyzerIfUsed(document.value);
  return validateAndCompile(document, files);
}

function copyDocument({ value, locate }: Document): InspectedDocument {
  try {
    return { value: copyData(value, POLICY_BOUNDS), locate, problems: [] };
  } catch (error) {
    if (!(error instanceof DataError)) throw error;
    const path = error.exceedsLimit ? [] : error.path;
    const message = `${path.length > 0 ? "This value" : "The policy"} ${error.message}.`;
    throw new PolicyError([{ message, path, ...locate(path) }]);
  }
}

/** Takes ownership of the document's value: it is mutated, and the policy retains it. */
function validateAndCompile(
  { value, locate, problems: syntaxProblems }: InspectedDocument,
  files: readonly PolicyFile[],
): Policy {
  if (isRecord(value) && value.include !== undefined) {
    const path = ["include"];
    const fix = "Load it with loadPolicy(file), or combine the parts in code.";
    throw new PolicyError([{ message: "Only a policy file can use include.", fix, path, ...locate(path) }]);
  }
  fillEmptyTools(value);
  const policyProblems = [
    ...validateSchema(policySchema, value).map(addStructureFix),
    ...checkSemantics(value),
  ];
  // A path that has a YAML error is not reported a second time.
  const invalidPaths = new Set(syntaxProblems.map(({ path }) => JSON.stringify(path)));
  const newProblems = policyProblems.filter(({ path }) => !invalidPaths.has(JSON.stringify(path)));
  const problems = [...syntaxProblems, ...newProblems.map((problem) => locateProblem(problem, locate))];
  if (problems.length > 0) throw new PolicyError(problems);
  return new Policy(value as PolicyDefinition, locate, files);
}

function locateProblem({ otherPath, ...problem }: Problem, locate: Document["locate"]): Problem {
  const citation = otherPath && citePosition(locate(otherPath));
  const message = citation ? `${problem.message} The other is${citation}.` : problem.message;
  return { ...problem, message, ...locate(problem.path) };
}

/** `look_up_order:` with nothing after it declares the tool, with no rules. */
function fillEmptyTools(policy: unknown): void {
  if (!isRecord(policy) || !isRecord(policy.agents)) return;
  for (const agent of Object.values(policy.agents)) {
    if (!isRecord(agent) || !isRecord(agent.declared_tools)) continue;
    const tools = agent.declared_tools;
    for (const name of Object.keys(tools)) if (tools[name] === null) setOwnProperty(tools, name, {});
  }
}

/** For an error in a policy's top-level structure, sets `fix` to the lines to write. */
function addStructureFix(problem: Problem): Problem {
  const [first, , third, ...deeper] = problem.path;
  const length = problem.path.length;
  if (length === 0) return { ...problem, fix: "A policy starts with `version: 1` and `agents:`." };
  if (first !== "agents" || deeper.length > 0 || (length === 3 && third !== "declared_tools")) return problem;
  const toolsFix =
    'Name each tool under declared_tools, or allow them all with `declared_tools: { "*": {} }`.';
  return { ...problem, fix: length === 1 ? `Name each agent under \`agents:\`. ${toolsFix}` : toolsFix };
}
