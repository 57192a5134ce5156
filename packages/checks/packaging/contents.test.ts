// Each tarball's contents and dependencies. Run `npm run pack` first.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { checkPackage, createPackageFromTarballData, type Problem } from "@arethetypeswrong/core";
import { execa } from "execa";
import { publint } from "publint";
import { formatMessage } from "publint/utils";
import { describe, expect, it } from "vitest";
import {
  adapters,
  findFrameworks,
  getTarballName,
  isCheckreinPackage,
  isDriver,
  listRequirements,
  publishedPackages,
  root,
} from "../test/helpers/workspace.ts";
import { createProject, listInstalledPackages } from "./project.ts";

const getTarballPath = (manifest: object) => join(root, "tarballs", getTarballName(manifest));
const readTarball = (manifest: object) => new Uint8Array(readFileSync(getTarballPath(manifest)));

/** The packages are ES modules only. */
const isCommonJsResolution = (problem: Problem) =>
  "resolutionKind" in problem && ["node10", "node16-cjs"].includes(problem.resolutionKind);

describe.each(publishedPackages)("$directory", ({ manifest }) => {
  it("contains only its license, README and build output", async () => {
    const { stdout: files } = await execa({ lines: true })`tar -tzf ${getTarballPath(manifest)}`;
    expect(files.filter((file) => !/^package\/(dist|bin)\//.test(file)).sort()).toEqual([
      "package/LICENSE",
      "package/README.md",
      "package/package.json",
    ]);
  });

  it("passes publint", async () => {
    const { messages, pkg } = await publint({ pack: { tarball: readTarball(manifest).buffer } });
    // `file:` dependencies between Checkrein packages are intentional.
    const errors = messages.filter(
      ({ code, path }) => !(code === "LOCAL_DEPENDENCY" && isCheckreinPackage(path[1])),
    );
    expect(errors.map((message) => formatMessage(message, pkg))).toEqual([]);
  });

  it("has types that resolve for each of its exports", async () => {
    const result = await checkPackage(createPackageFromTarballData(readTarball(manifest)));
    // The command exports no code, so it needs none.
    if ("." in manifest.exports) expect(result.types).toBeTruthy();
    const problems = result.types ? result.problems : [];
    expect(problems.filter((problem) => !isCommonJsResolution(problem))).toEqual([]);
  });
});

it.each(adapters)(
  "$directory installs no other framework, no driver and no console",
  async ({ manifest }) => {
    const project = createProject();
    await project.$`npm install ${getTarballPath(manifest)}`;

    const installed = listInstalledPackages(project);
    expect(installed.filter(isCheckreinPackage).sort()).toEqual([manifest.name, "@checkrein/core"].sort());
    expect(installed.filter(isDriver)).toEqual([]);
    const ownFrameworks = findFrameworks(listRequirements(manifest));
    // Mastra is built on the AI SDK's provider packages, and installs them itself.
    const expectedFrameworks = ownFrameworks.includes("Mastra")
      ? [...ownFrameworks, "AI SDK"]
      : ownFrameworks;
    expect(expectedFrameworks).toEqual(expect.arrayContaining(findFrameworks(installed)));

    // An adapter whose peers are all optional cannot be imported until one is installed.
    const peers = Object.keys(manifest.peerDependencies ?? {});
    if (peers.length > 0 && !peers.some((name) => installed.includes(name))) return;
    await project.$`node --input-type=module --eval ${`await import("${manifest.name}")`}`;
  },
);
