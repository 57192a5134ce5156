import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { isCheckreinPackage, publishedPackages, readManifest, root } from "./helpers/workspace.ts";

const monorepo = readManifest(root);

describe.each(publishedPackages)("$directory", ({ path, manifest }) => {
  it("has the repository's version, license and Node range", () => {
    const { version, license, engines } = monorepo;
    expect(manifest).toMatchObject({ version, license, engines, description: expect.any(String) });
  });

  it("has a README", () => {
    expect(existsSync(join(path, "README.md"))).toBe(true);
  });

  it("declares the same range of each library as the root", () => {
    const libraries = Object.entries(manifest.dependencies ?? {}).filter(
      ([name]) => !isCheckreinPackage(name),
    );
    expect(monorepo.dependencies).toMatchObject(Object.fromEntries(libraries));
  });
});

// npm links the packages of a git install, and ignores their manifests.
describe("the root, as installed from git", () => {
  it("lists each published package and what those depend on, and nothing else", () => {
    expect(monorepo.dependencies).toEqual({
      ...Object.assign({}, ...publishedPackages.map(({ manifest }) => manifest.dependencies)),
      ...Object.fromEntries(
        publishedPackages.map(({ directory, manifest }) => [manifest.name, `file:dist/${directory}`]),
      ),
    });
  });

  it("has their commands", () => {
    const commands = publishedPackages.flatMap(({ directory, manifest }) =>
      Object.entries(manifest.bin ?? {}).map(([name, file]) => [name, `dist/${directory}/${file}`]),
    );
    expect(monorepo.bin).toEqual(Object.fromEntries(commands));
  });

  it("leaves the choice of a framework to the user", () => {
    expect(monorepo).not.toHaveProperty("peerDependencies");
    expect(monorepo).not.toHaveProperty("optionalDependencies");
  });
});
