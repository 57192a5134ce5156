import { SetupError } from "../model/errors.ts";
import { requireKnownOptions } from "../model/known-keys.ts";
import type { Policy } from "../policy/policy.ts";
import { isRecord } from "../util/json.ts";
import { findNearest, quoteName } from "../util/wording.ts";
import type { GuardHooks } from "./guard.ts";

const HOOK_NAMES = ["agent", "approver", "enrich", "grader", "resultChecks", "hookTimeoutMs"] as const;

const isFunction = (value: unknown): boolean => typeof value === "function";

/** A hook that is misspelt, or of the wrong shape, would never be called. */
export function validateHooks(hooks: GuardHooks, policy: Policy): void {
  requireKnownOptions("A guard", hooks, HOOK_NAMES);
  const { approver, enrich, grader, resultChecks, hookTimeoutMs } = hooks;
  if (approver !== undefined && approver !== "queue" && approver !== "defer" && !isFunction(approver))
    throw new SetupError('`approver` must be a function, "queue" or "defer".');
  if (enrich !== undefined && !isRecordOfFunctions(enrich))
    throw new SetupError("`enrich` must be an object with a function for each tool's name.");
  if (grader !== undefined && !isFunction(grader)) throw new SetupError("`grader` must be a function.");
  if (resultChecks !== undefined && !(Array.isArray(resultChecks) && resultChecks.every(isFunction)))
    throw new SetupError("`resultChecks` must be an array of functions.");
  if (hookTimeoutMs !== undefined && !(hookTimeoutMs > 0))
    throw new SetupError("`hookTimeoutMs` must be a number above 0.");
  if (enrich) validateEnrichedTools(Object.keys(enrich), policy);
}

/** A tool that the policy has dropped may keep its function, so only a likely misspelling is an error. */
function validateEnrichedTools(enriched: string[], policy: Policy): void {
  for (const tool of enriched) {
    if (tool.includes("*"))
      throw new SetupError(`\`enrich\` takes no wildcard, such as ${quoteName(tool)}. Name each tool.`);
    if (policy.agents.some((agent) => !policy.getPlan(agent, tool).undeclared)) continue;
    const unenriched = listContextReaders(policy).filter((reader) => !enriched.includes(reader));
    const suggestion = findNearest(tool, unenriched);
    if (suggestion === undefined) continue;
    throw new SetupError(
      `\`enrich\` names ${quoteName(tool)}, which the policy does not declare. Did you mean ${quoteName(suggestion)}?`,
    );
  }
}

function listContextReaders(policy: Policy): string[] {
  return Object.entries(policy.definition.agents).flatMap(([agent, { declared_tools }]) =>
    Object.keys(declared_tools).filter((tool) =>
      policy.getPlan(agent, tool).clauses.some(({ expression }) => expression.variables.has("context")),
    ),
  );
}

/** A promise, a `Map` and a class's instance keep their functions where `Object.values` finds none. */
export function isRecordOfFunctions(value: unknown): boolean {
  if (!isRecord(value)) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return (
    (prototype === null || Object.getPrototypeOf(prototype) === null) &&
    Object.values(value).every(isFunction)
  );
}
