// For a command that works without a policy, and gives better results with one.
import { existsSync } from "node:fs";
import { loadPolicy, type Policy } from "@checkrein/core";
import { PolicyError } from "@checkrein/core/internal/authoring";
import { DEFAULT_POLICY } from "../runtime/command.ts";
import { printWarning } from "../runtime/output.ts";

export function createPolicyOption(help: string): { value: "FILE"; env: "CHECKREIN_POLICY"; help: string } {
  return {
    value: "FILE",
    env: "CHECKREIN_POLICY",
    help: `${help} (default: ${DEFAULT_POLICY}, if it is there)`,
  };
}

/** An invalid policy must not fail the command, so it only prints a warning that ends with `consequence`. */
export async function loadOptionalPolicy(
  file: string | undefined,
  consequence: string,
): Promise<Policy | undefined> {
  if (file === undefined && !existsSync(DEFAULT_POLICY)) return undefined;
  try {
    return await loadPolicy(file ?? DEFAULT_POLICY);
  } catch (error) {
    if (!(error instanceof PolicyError)) throw error;
    printWarning(`${file ?? DEFAULT_POLICY} cannot be loaded, so ${consequence}.`);
    return undefined;
  }
}
