import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished } from "vitest";
import type { Page } from "./pages.ts";
import {
  createTemporaryDirectory,
  isCheckreinPackage,
  listPackages,
  publishedPackages,
  readManifest,
  root,
} from "./workspace.ts";

/** Returns the name, path and version of each third-party dependency of the package at `path`. */
function listLibraries(path: string) {
  const { dependencies, devDependencies } = readManifest(path);
  return Object.entries({ ...dependencies, ...devDependencies })
    .filter(([name, range]) => !isCheckreinPackage(name) && range !== "workspace:^")
    .map(([name]) => ({ name, path: join(path, "node_modules", name) }))
    .map((library) => ({ ...library, version: readManifest(library.path).version as string }));
}

/** Links `packages` into `directory`'s node_modules. For a duplicate name, the last entry is used. */
export function linkPackages(directory: string, packages: { name: string; path: string }[]): void {
  for (const [name, path] of new Map(packages.map(({ name, path }) => [name, path]))) {
    const link = join(directory, "node_modules", name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(path, link, "junction");
  }
}

/** Compiles each TypeScript block of `pages` on its own, against the built packages. */
export async function expectSnippetsToCompile(pages: Page[]): Promise<void> {
  const project = createTemporaryDirectory(onTestFinished);
  const workspace = [...listPackages("packages"), ...listPackages("examples")];

  // A package's README sees that package's version of a library. Any other page sees the newest.
  for (const { path } of workspace) linkPackages(join(project, path.slice(root.length)), listLibraries(path));
  linkPackages(project, [
    ...workspace
      .flatMap(({ path }) => listLibraries(path))
      .sort((a, b) => a.version.localeCompare(b.version, "en", { numeric: true })),
    ...publishedPackages.map(({ path, manifest }) => ({ name: manifest.name, path })),
  ]);

  const files = pages.flatMap(({ name, blocks }) =>
    blocks
      .filter(({ language }) => language === "ts" || language === "typescript")
      .map(({ text, line }) => {
        const file = `${name}.${line}.mts`;
        mkdirSync(dirname(join(project, file)), { recursive: true });
        // The padding makes an error's line number match the page's.
        writeFileSync(join(project, file), "\n".repeat(line) + text);
        return file;
      }),
  );
  expect(files).not.toEqual([]);

  const compilerOptions = {
    noEmit: true,
    declaration: false,
    rootDir: ".",
    typeRoots: [join(root, "node_modules/@types")],
  };
  const config = { extends: join(root, "tsconfig.base.json"), compilerOptions, files, include: [] };
  writeFileSync(join(project, "tsconfig.json"), JSON.stringify(config));
  const { all, exitCode } = await execa("tsc", ["--pretty", "false"], {
    cwd: project,
    preferLocal: true,
    localDir: root,
    all: true,
    reject: false,
  });
  expect(all.replaceAll(/\.\d+\.mts\((\d+),\d+\)/g, ":$1")).toBe("");
  expect(exitCode).toBe(0);
}
