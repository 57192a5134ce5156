import { cpSync } from "node:fs";
import { join } from "node:path";
import { memoryStore, parsePolicy } from "@checkrein/core";
import { createKey, startGateway } from "@checkrein/gateway";
import { startPostgres } from "@checkrein/testing/postgres";
import { expect, onTestFinished } from "vitest";
import { createProject, type Project } from "../packaging/project.ts";
import { getTarballName, readManifest, root } from "../test/helpers/workspace.ts";
import { DETECTORS, POLICY_YAML } from "./fixtures/policy.mjs";

export const FIXTURE_DIRECTORY = join(import.meta.dirname, "fixtures");

/** Installed by the test that needs each one, so that no install of the workspace downloads them. */
const TOOL_VERSIONS = {
  bun: "1.5.0",
  deno: "2.9.10",
  next: "16.5.3",
  react: "19.3.1",
  "react-dom": "19.3.1",
  workerd: "1.20270101.1",
  typescript: readManifest(root).devDependencies.typescript,
  "@types/node": readManifest(root).devDependencies["@types/node"],
};

/** Creates a project outside the checkout with the fixtures, the tarballs of `npm run pack`, and `tools`. */
export async function installProject(...tools: (keyof typeof TOOL_VERSIONS)[]): Promise<Project> {
  const project = createProject();
  cpSync(FIXTURE_DIRECTORY, project.path, { recursive: true });
  const tarballs = ["core", "client", "store-postgres"].map((directory) =>
    join(root, "tarballs", getTarballName(readManifest(join(root, "packages", directory)))),
  );
  await project.$`npm install --no-audit ${tarballs} ${tools.map((name) => `${name}@${TOOL_VERSIONS[name]}`)}`;
  return project;
}

export async function startTestGateway() {
  const store = memoryStore();
  const { url, close } = await startGateway({ policy: parsePolicy(POLICY_YAML), port: 0, store });
  onTestFinished(close);
  const agent = await createKey(store, { kind: "agent", agents: ["support"], by: "test" });
  const viewer = await createKey(store, { kind: "viewer", name: "viewer", by: "test" });
  return { url, agentKey: agent.key, viewerKey: viewer.key };
}

/** Returns the argument of `runTargets` in fixtures/targets.mjs. */
export async function startServices() {
  const postgres = await startPostgres();
  onTestFinished(() => postgres.close());
  return { gateway: await startTestGateway(), databaseUrl: await postgres.createDatabase() };
}

export const EXPECTED_OUTPUTS = [
  `Refunded: ${DETECTORS.map(() => "[redacted]").join(" and ")}`,
  expect.stringMatching(/\b100\b/),
];

export const EXPECTED_CALLS = { refundedAmounts: [40], outputs: EXPECTED_OUTPUTS };

export const EXPECTED_REPORT = {
  ...EXPECTED_CALLS,
  events: [
    { type: "before", tool: "refund", verdict: "allow" },
    { type: "after", tool: "refund", verdict: "allow" },
    { type: "before", tool: "refund", verdict: "block", rule: "max_amount" },
  ],
};

export const EXPECTED_TARGET_REPORTS = {
  core: EXPECTED_REPORT,
  client: EXPECTED_REPORT,
  postgres: EXPECTED_REPORT,
};
