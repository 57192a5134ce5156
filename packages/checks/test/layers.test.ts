// The layers of core, as docs/architecture.md lists them.
import { dirname, join, relative, resolve, sep } from "node:path";
import { expect, it } from "vitest";
import { listImports, listSourceFiles } from "./helpers/imports.ts";

const ENTRY_POINTS = "entry points";
const LAYERS = [
  ENTRY_POINTS,
  "cases",
  "admin",
  "adapter",
  "guard",
  "engine",
  "state",
  "audit",
  "store",
  "policy",
  "expression",
  "redaction",
  "model",
  "util",
];

const sourceDirectory = join(import.meta.dirname, "../../core/src");
const files = listSourceFiles(sourceDirectory);

function getLayer(file: string): string {
  const [directory, ...rest] = relative(sourceDirectory, file).split(sep);
  return rest.length === 0 || directory === "internal" ? ENTRY_POINTS : directory;
}

it("every file of core is in a layer", () => {
  expect(new Set(files.map(getLayer))).toEqual(new Set(LAYERS));
});

it("imports point down the layers, type imports included", () => {
  const upwardImports = files.flatMap((file) =>
    listImports(file)
      .filter((specifier) => specifier.startsWith("."))
      .filter((specifier) => {
        const target = resolve(dirname(file), specifier);
        return LAYERS.indexOf(getLayer(target)) < LAYERS.indexOf(getLayer(file));
      })
      .map((specifier) => `${relative(sourceDirectory, file)}: ${specifier}`),
  );
  expect(upwardImports).toEqual([]);
});
