import { pathToFileURL } from "node:url";
import { expect, it } from "vitest";
import { findFrameworks, listRequirements, publishedPackages } from "../test/helpers/workspace.ts";
import {
  cloneRepository,
  createProject,
  EXAMPLE_DEPENDENCIES,
  expectInstallationToWork,
  listInstalledPackages,
} from "./project.ts";

it("installs from git with npm", async () => {
  const repository = await cloneRepository();
  const project = createProject();
  const { $ } = project;
  await $`npm install git+${pathToFileURL(repository.path).href}`;

  expect(findFrameworks(listInstalledPackages(project))).toEqual([]);
  for (const { manifest } of publishedPackages) {
    const needsNoFramework = findFrameworks(listRequirements(manifest)).length === 0;
    const script = `${needsNoFramework ? "await import" : "import.meta.resolve"}("${manifest.name}")`;
    if (manifest.exports["."]) await $`node --input-type=module --eval ${script}`;
  }

  await $`npm install ${EXAMPLE_DEPENDENCIES}`;
  expect(findFrameworks(listInstalledPackages(project))).toEqual(["LangChain"]);
  await $`npm ls --all`;
  await expectInstallationToWork(project);
});
