// Run `npm run pack` first.
import { appendFileSync, cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { getTarballName, publishedPackages, readManifest, root } from "../test/helpers/workspace.ts";
import {
  createProject,
  EXAMPLE_DEPENDENCIES,
  expectInstallationToWork,
  listInstalledPackages,
} from "./project.ts";

const tarballPaths = publishedPackages
  .filter(({ directory }) => ["core", "client", "langgraph", "cli"].includes(directory))
  .map(({ manifest }) => `./tarballs/${getTarballName(manifest)}`);

function createProjectWithTarballs() {
  const project = createProject();
  cpSync(join(root, "tarballs"), join(project.path, "tarballs"), { recursive: true });
  return project;
}

it("installs with npm", async () => {
  const project = createProjectWithTarballs();
  await project.$`npm install ${tarballPaths} ${EXAMPLE_DEPENDENCIES}`;

  expect(listInstalledPackages(project).filter((name) => name === "@checkrein/core")).toHaveLength(1);
  await expectInstallationToWork(project);
});

it("installs with pnpm", async () => {
  const project = createProjectWithTarballs();
  const { path, $ } = project;
  appendFileSync(join(path, "pnpm-workspace.yaml"), readFileSync(join(path, "tarballs/pnpm.yaml")));
  await $`npx --yes ${readManifest(root).packageManager} add ${tarballPaths} ${EXAMPLE_DEPENDENCIES}`;

  const installed = readdirSync(join(path, "node_modules/.pnpm"));
  expect(installed.filter((name) => name.startsWith("@checkrein+core@"))).toHaveLength(1);
  await expectInstallationToWork(project);
});
