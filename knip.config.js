import { readManifest, root } from "./scripts/packages.mjs";

// The tests start these by a name that they compute.
const mcpServers = [/^@modelcontextprotocol\/server-/];

// Each entry is a file that is started, compiled or loaded by its path, so that nothing imports it.
export default {
  ignoreBinaries: ["checkrein", "codex", "pg_config", "prlimit", "sqlite3", "workerd"],
  // A type that an exported signature names is part of that signature.
  ignoreExportsUsedInFile: { interface: true, type: true },
  compilers: { css: (text) => text.match(/(?<=@)import [^;]+;/g)?.join("\n") ?? "" },
  workspaces: {
    // The root lists these for installs from git, and a test compares them with the packages' own.
    ".": { ignoreDependencies: Object.keys(readManifest(root).dependencies) },
    "packages/*": { entry: ["test/types.check.ts", "test/types/*.ts"] },
    "examples/multi-tenant": { entry: ["src/{main,request,review}.ts"] },
    "packages/bench": { entry: ["src/{run-suite,large-calls}.ts", "src/{suites,frameworks,mcp}/*.ts"] },
    // The fixtures are bundled or copied into other projects, which supply their imports.
    "packages/checks": {
      entry: ["{packaging,release,runtimes}/*.test.ts"],
      ignore: ["runtimes/fixtures/**"],
      ignoreDependencies: ["@checkrein/client", "@checkrein/store-postgres", "zod"],
    },
    "packages/cli": {
      entry: ["src/{launcher,main,hook/main}.ts", "test/tools.mjs"],
      ignoreDependencies: mcpServers,
    },
    "packages/langgraph": { entry: ["test/types.check.ts", "test/fixtures/application.cts"] },
    "packages/mcp": {
      entry: ["test/types/*.ts"],
      ignoreDependencies: [...mcpServers, "@modelcontextprotocol/conformance"],
    },
    "packages/console": { entry: ["app/src/main.tsx"], vite: { config: "app/vite.config.ts" } },
  },
};
