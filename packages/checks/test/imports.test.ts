// The import rules of docs/architecture.md.
import { dirname, join, resolve, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { createGuard, loadPolicy } from "@checkrein/core";
import { describe, expect, it } from "vitest";
import { listImports, listSourceFiles } from "./helpers/imports.ts";
import {
  adapters,
  findFrameworks,
  isCheckreinPackage,
  isDriver,
  listRequirements,
  publishedPackages,
} from "./helpers/workspace.ts";

const getPackageName = (specifier: string) =>
  specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");

describe.each(publishedPackages)("$directory", ({ directory, path, manifest }) => {
  const requirements = listRequirements(manifest);

  it("imports only its own source, Node, and its declared dependencies", () => {
    const source = join(path, "src") + sep;
    const isAllowed = (file: string, specifier: string) =>
      specifier.startsWith(".")
        ? resolve(dirname(file), specifier).startsWith(source)
        : specifier.startsWith("node:") ||
          manifest.imports?.[specifier]?.default.startsWith("./dist/") ||
          [manifest.name, ...requirements].includes(
            getPackageName(manifest.imports?.[specifier]?.default ?? specifier),
          );
    const files = listSourceFiles(source);

    expect(files.flatMap(listImports)).not.toEqual([]);
    const forbiddenImports = files.flatMap((file) =>
      listImports(file)
        .filter((specifier) => !isAllowed(file, specifier))
        .map((specifier) => `${file}: ${specifier}`),
    );
    expect(forbiddenImports).toEqual([]);
  });

  it("depends on no workspace package but core, unless it is the CLI", () => {
    const permitted =
      directory === "cli" ? publishedPackages.map((each) => each.manifest.name) : ["@checkrein/core"];
    expect(requirements.filter((name) => isCheckreinPackage(name) && !permitted.includes(name))).toEqual([]);
  });

  it("has a database driver only if it is a store", () => {
    expect(requirements.filter(isDriver)).toHaveLength(directory.startsWith("store-") ? 1 : 0);
  });

  it("depends on no framework, except an adapter's own as a peer", () => {
    const isAdapter = adapters.some((adapter) => adapter.directory === directory);
    expect(findFrameworks(Object.keys(manifest.dependencies ?? {}))).toEqual([]);
    expect(findFrameworks(requirements).length).toBeLessThanOrEqual(isAdapter ? 1 : 0);
  });
});

it.each(adapters)("$directory re-exports core, so that one install is enough", async ({ path, manifest }) => {
  const target = manifest.exports["."];
  const entry = pathToFileURL(join(path, target.default ?? target));
  expect({ ...(await import(entry.href)) }).toMatchObject({ createGuard, loadPolicy });
});
