import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { publishedPackages } from "../../../../scripts/packages.mjs";

export {
  getTarballName,
  listPackages,
  publishedPackages,
  readManifest,
  root,
} from "../../../../scripts/packages.mjs";

/** Every other published package is an adapter, so a new package starts under the strictest rules. */
const NOT_AN_ADAPTER = /^(core|cli|client|console|gateway|sql|store-.*)$/;

export const adapters = publishedPackages.filter(({ directory }) => !NOT_AN_ADAPTER.test(directory));

const FRAMEWORKS = {
  LangChain: /^(langchain$|@langchain\/)/,
  "OpenAI Agents": /^@openai\/agents/,
  "AI SDK": /^(ai$|@ai-sdk\/)/,
  Claude: /^@anthropic-ai\//,
  Mastra: /^@mastra\//,
  KaibanJS: /^kaibanjs$/,
};

/** Returns the agent frameworks to which the packages in `names` belong. */
export function findFrameworks(names: string[]): string[] {
  return Object.entries(FRAMEWORKS)
    .filter(([, pattern]) => names.some((name) => pattern.test(name)))
    .map(([framework]) => framework);
}

export const isDriver = (name: string): boolean => name === "pg" || name === "better-sqlite3";

export const isCheckreinPackage = (name: string): boolean =>
  name === "checkrein" || name.startsWith("@checkrein/");

/** Returns the names of a package's dependencies and peer dependencies. */
export function listRequirements(manifest: { dependencies?: object; peerDependencies?: object }): string[] {
  return Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies });
}

/** Creates a directory outside the checkout, and passes a function that removes it to `registerCleanup`. */
export function createTemporaryDirectory(registerCleanup: (remove: () => void) => void): string {
  const directory = realpathSync(mkdtempSync(join(tmpdir(), "checkrein-checks-")));
  registerCleanup(() => rmSync(directory, { recursive: true, force: true }));
  return directory;
}
