import { globSync } from "tinyglobby";
import { defineConfig } from "vitest/config";

// Every framework here can phone home.
const offline = {
  LANGSMITH_TRACING: "false",
  OPENAI_AGENTS_DISABLE_TRACING: "1",
  KAIBAN_TELEMETRY_OPT_OUT: "1",
  MASTRA_TELEMETRY_DISABLED: "1",
  CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
  NEXT_TELEMETRY_DISABLED: "1",
  DENO_NO_UPDATE_CHECK: "1",
  DO_NOT_TRACK: "1",
};

const common = {
  env: offline,
  testTimeout: 60_000,
  hookTimeout: 60_000,
  // Node loads built packages itself. Vite would transform them, because they are outside node_modules.
  server: { deps: { external: [/\/(packages|examples)\/[^/]+\/dist\//] } },
};
const needsSharedData = "**/*.shared.test.ts";
// The official runner needs Node 22 or later.
const mcpConformance = "packages/mcp/test/protocol-conformance/*.test.ts";
// Mastra needs Node 22.13 or later.
const mastra = ["{packages,examples}/mastra/test/**/*.test.ts", "packages/client/test/mastra.test.ts"];
const notInSuites = [needsSharedData, mcpConformance, ...mastra, "**/node_modules/**"];

/** What `npm test` leaves to `npm run test:slow`: mostly files that take over five seconds. */
const slow = [
  "examples/!(airline|support)/test/**/*.test.ts",
  "packages/{ai-sdk,claude,client,crew,langgraph,mcp,openai-agents,store-*}/test/conformance.test.ts",
  "packages/bench/test/redaction.test.ts",
  "packages/claude/test/agent-sdk/**/*.test.ts",
  "packages/cli/test/*.test.ts",
  "packages/cli/test/hook/{calls,main}.test.ts",
  "packages/cli/test/commands/**/!(check).test.ts",
  "packages/cli/test/{authoring/draft,mcp/update-lock,records/source,replay/engine-agreement,replay/replayer}.test.ts",
  "packages/client/test/{guard,large-results}.test.ts",
  "packages/console/test/**/!(draft|rules).test.ts",
  "packages/core/test/expression/expression.test.ts",
  "packages/core/test/{guard/input-limits,redaction/redact.properties,store/eviction}.test.ts",
  "packages/faults/test/!(audit).test.ts",
  "packages/gateway/test/{http/input,jobs/runner,notify/email}.test.ts",
  "packages/langgraph/test/{checkpoints,compat,packaging}.test.ts",
  "packages/mcp/test/{proxy/official-servers,proxy/stdio,revisions,router.properties}.test.ts",
  "packages/openai-agents/test/restart.test.ts",
  "packages/store-*/test/model.test.ts",
  "packages/store-postgres/test/{batch,chains,connections,faults,round-trips,scheduler}.test.ts",
  "packages/store-sqlite/test/wal.test.ts",
  "packages/testing/test/memory-store-model.test.ts",
];

/** These mock a module or replace a global tracer, which would affect the next file in the same process. */
const needsOwnProcess = [
  "packages/{ai-sdk,openai-agents}/test/compat.test.ts",
  "packages/mcp/test/proxy/group/group.test.ts",
  "packages/openai-agents/test/tools/function.test.ts",
  "packages/*/test/**/tracing.test.ts",
];

/** These adapters patch their framework's prototypes, so a process must load their source only once. */
const patchingPackages = ["langgraph", "openai-agents"];

interface Suite {
  name: string;
  include: string[];
  exclude: string[];
  reusingPackages: string[];
  testTimeout?: number;
}

/**
 * Returns the project `name`, which starts a process for each file, and `name:PACKAGE` for each of
 * `reusingPackages`. The files of such a package share processes, so each process loads its dependencies once.
 */
function defineSuite({ name, include, exclude, reusingPackages, ...options }: Suite) {
  const ignore = [...exclude, ...needsOwnProcess];
  const reusableFiles = globSync(include, { cwd: import.meta.dirname, ignore });
  const reusingProjects = reusingPackages.map((directory) => ({
    name: `${name}:${directory}`,
    include: reusableFiles.filter((file) => file.startsWith(`packages/${directory}/`)),
    isolate: false,
    setupFiles: patchingPackages.includes(directory) ? [] : ["scripts/reset-test-worker.mjs"],
  }));
  const isolatedProject = {
    name,
    include,
    exclude: [...exclude, ...reusingProjects.flatMap((project) => project.include)],
  };
  return [isolatedProject, ...reusingProjects].map((project) => ({
    test: { ...common, ...options, ...project },
  }));
}

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      ...defineSuite({
        name: "main",
        include: ["{packages,examples}/*/test/**/*.test.ts"],
        exclude: [...notInSuites, ...slow],
        reusingPackages: ["ai-sdk", "cli", "client", "core", "gateway", "mcp", ...patchingPackages],
      }),
      ...defineSuite({
        name: "slow",
        include: slow,
        exclude: notInSuites,
        reusingPackages: ["cli", "console"],
        // CI runs other suites at the same time.
        testTimeout: 120_000,
      }),
      {
        test: {
          ...common,
          name: "shared",
          include: [`{packages,examples}/*/test/${needsSharedData}`],
        },
      },
      { test: { ...common, name: "hosts", include: ["packages/cli/hosts/*.test.ts"], testTimeout: 240_000 } },
      { test: { ...common, name: "mastra", include: mastra } },
      { test: { ...common, name: "mcp-conformance", include: [mcpConformance], testTimeout: 600_000 } },
      {
        test: {
          ...common,
          name: "runtimes",
          include: ["packages/checks/runtimes/*.test.ts"],
          testTimeout: 240_000,
        },
      },
      {
        test: {
          ...common,
          name: "release",
          include: ["packages/checks/release/*.test.ts"],
          testTimeout: 240_000,
        },
      },
      {
        test: {
          ...common,
          name: "packaging",
          include: ["packages/checks/packaging/*.test.ts"],
          testTimeout: 600_000,
        },
      },
    ],
  },
});
