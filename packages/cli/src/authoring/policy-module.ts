// Checks the policies that a TypeScript or JavaScript module exports.
import type { Policy } from "@checkrein/core";
import { createPolicyFromValue, formatPath, PolicyError } from "@checkrein/core/internal/authoring";
import { isRecord } from "@checkrein/core/internal/engine";
import { type Finding, listWarningFindings, toErrorFindings } from "./findings.ts";

type ImportModule = (file: string) => Promise<Record<string, unknown>>;

/** Returns `null` if `file` exports no policy. Throws if importing it fails other than by a policy's errors. */
export async function checkPolicyModule(file: string, importModule: ImportModule): Promise<Finding[] | null> {
  try {
    const policies = findExportedPolicies(await importModule(file));
    if (policies.length === 0) return null;
    return policies
      .flatMap(listWarningFindings)
      .map((finding) => ({ ...finding, file: finding.file ?? file }));
  } catch (error) {
    if (!(error instanceof PolicyError)) throw error;
    // A policy in code has no lines, so its errors are located by their paths.
    return error.problems.flatMap((problem) =>
      toErrorFindings([problem]).map((finding) =>
        problem.file ? finding : { ...finding, file, line: undefined, path: formatPath(problem.path) },
      ),
    );
  }
}

function findExportedPolicies(exports: Record<string, unknown>): Policy[] {
  // Node may expose a CommonJS module's exports only as members of its default export.
  const nested = isRecord(exports.default) ? Object.values(exports.default) : [];
  const values = [...new Set([...Object.values(exports), ...nested])];
  const policies = values.filter(isPolicy);
  if (policies.length > 0) return policies;
  return values.filter(isDefinition).map(createPolicyFromValue);
}

/** The module may import another copy of core, so `instanceof` does not apply. */
function isPolicy(value: unknown): value is Policy {
  return typeof (value as Policy | undefined)?.getPlan === "function";
}

function isDefinition(value: unknown): value is Record<string, unknown> {
  return isRecord(value) && "version" in value && "agents" in value;
}
