import { join } from "node:path";
import { type BuildOptions, build } from "esbuild";
import { describe, expect, it } from "vitest";
import { createProject } from "../packaging/project.ts";
import { adapters } from "../test/helpers/workspace.ts";
import {
  EXPECTED_OUTPUTS,
  EXPECTED_REPORT,
  EXPECTED_TARGET_REPORTS,
  FIXTURE_DIRECTORY,
  startServices,
} from "./helpers.ts";

/** The relay receives a call after its tool has run, so it can only withhold the result. */
const EXPECTED_RELAY_REPORT = {
  refundedAmounts: [40, 5000],
  outputs: EXPECTED_OUTPUTS,
  events: [
    { tool: "refund", verdict: "allow" },
    { tool: "refund", verdict: "withhold", rule: "max_amount" },
  ],
};

/** These frameworks load CommonJS (`debug`, `ws`) whose `require` throws in an ESM bundle, with or without Checkrein. */
const ADAPTERS_WITH_BANNER = ["openai-agents", "mastra"];
const REQUIRE_BANNER = {
  js: 'const require = process.getBuiltinModule("node:module").createRequire(import.meta.url);',
};

/** Mastra requires Node 22, so CI runs its cases again on Node 24. */
const supportedAdapters = adapters.filter(
  ({ directory }) => directory !== "mastra" || Number.parseInt(process.versions.node, 10) >= 22,
);

describe.each([
  ["cjs", "app.cjs"],
  ["esm", "app.mjs"],
] as const)("an esbuild bundle in %s format", (format, fileName) => {
  /** Runs the bundle in a directory with no node_modules, and returns the JSON that it prints. */
  async function runBundle(input: BuildOptions, env = {}) {
    const { path, $ } = createProject();
    await build({ ...input, bundle: true, platform: "node", format, outfile: join(path, fileName) });
    return JSON.parse((await $({ env })`node ${fileName}`).stdout);
  }

  it("runs core, the client and the PostgreSQL store", async () => {
    const env = { SERVICES: JSON.stringify(await startServices()) };
    const reports = await runBundle({ entryPoints: [join(FIXTURE_DIRECTORY, "main.mjs")] }, env);
    expect(reports).toMatchObject(EXPECTED_TARGET_REPORTS);
  });

  describe.each(supportedAdapters)("$directory", ({ directory, path, manifest }) => {
    it("governs its framework's calls", async () => {
      const contents = `import { callTool } from "./adapters/${directory}.mjs";
        import { printReport, runScenario } from "./scenario.mjs";
        runScenario({ callTool }).then(printReport);`;
      const report = await runBundle({
        stdin: { contents, resolveDir: FIXTURE_DIRECTORY },
        // The framework resolves to the version that the adapter's own tests use.
        nodePaths: [join(path, "node_modules")],
        absWorkingDir: path,
        banner: ADAPTERS_WITH_BANNER.includes(directory) && format === "esm" ? REQUIRE_BANNER : undefined,
        alias: { [manifest.name]: manifest.name },
      });
      expect(report).toMatchObject(directory === "autogen" ? EXPECTED_RELAY_REPORT : EXPECTED_REPORT);
    });

    it.each(Object.keys(manifest.exports).filter((subpath) => subpath !== "."))(
      "loads %s",
      async (subpath) => {
        const contents = `import * as entryPoint from "${manifest.name}${subpath.slice(1)}";
        console.log(JSON.stringify(Object.keys(entryPoint)));`;
        expect(await runBundle({ stdin: { contents, resolveDir: path } })).not.toEqual([]);
      },
    );
  });
});
