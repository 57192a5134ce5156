// Imports a user's module in a child process, which isolates its output and open handles.
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { getErrorMessage } from "@checkrein/core/internal/messages";
import type { Finding } from "./findings.ts";
import { type DiscoveredTool, findExportedTools } from "./tool-discovery.ts";

export interface ModuleResults {
  tools: DiscoveredTool[];
  /** `null` if the module exports no policy. */
  policies: Finding[] | null;
}

export type ModuleResponse = { result: ModuleResults[keyof ModuleResults] } | { error: string };

async function importModule(path: string): Promise<Record<string, unknown>> {
  if (!/\.[cm]?tsx?$/.test(path)) return import(pathToFileURL(path).href);
  // Node itself runs no TypeScript before version 22, and only some since.
  const { createJiti } = await import("jiti");
  const jiti = createJiti(import.meta.url, { fsCache: false, interopDefault: false, jsx: true });
  return jiti.import(resolve(path));
}

const [task, file = ""] = process.argv.splice(2);
let response: ModuleResponse;
try {
  if (task === "tools") response = { result: findExportedTools(await importModule(file)) };
  else {
    const { checkPolicyModule } = await import("./policy-module.ts");
    response = { result: await checkPolicyModule(file, importModule) };
  }
} catch (error) {
  response = { error: getErrorMessage(error) };
}
process.send?.(response);
