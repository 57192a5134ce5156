import { readFileSync } from "node:fs";
import { expect, it } from "vitest";

const textOf = (path) => readFileSync(new URL(path, import.meta.url), "utf8");

it("runs the shared cases on state, unchanged, on every store", () => {
  expect(textOf("../cases/state.yaml")).toBe(textOf("../../../../shared/cases/state.yaml"));
});

it("runs the shared cases on provenance, unchanged, on every store", () => {
  expect(textOf("../cases/provenance.yaml")).toBe(textOf("../../../../shared/acceptance/provenance.yaml"));
});
