import { expect, it } from "vitest";
import { FUNCTIONS } from "../../core/src/expression/functions/index.ts";
import { MACROS } from "../../core/src/expression/macros.ts";
import { DETECTOR_NAMES } from "../../core/src/redaction/redact.ts";
import { CONDITIONS, DETECTORS } from "./fixtures/policy.mjs";

it("the fixture policy uses every detector", () => {
  expect(new Set(DETECTORS)).toEqual(new Set(DETECTOR_NAMES));
});

it("the fixture policy calls every function and macro", () => {
  const listCalledNames = (source: string) => source.match(/\w+(?=\()/g) ?? [];
  const calledNames = new Set(CONDITIONS.flatMap(listCalledNames));
  const definedNames = [...FUNCTIONS.keys(), ...MACROS.keys()].flatMap(listCalledNames);
  expect(definedNames).toContain("within");
  expect(definedNames.filter((name) => !calledNames.has(name))).toEqual([]);
});
