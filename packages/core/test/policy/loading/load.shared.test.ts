import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { readDocument } from "../../../src/policy/loading/document.ts";
import { createPolicyFromValue } from "../../../src/policy/loading/load.ts";

const cases = new URL("../../../../../../shared/cases/", import.meta.url);

test.each(readdirSync(cases).filter((name) => name.endsWith(".yaml")))("the policy in %s loads", (name) => {
  const text = readFileSync(new URL(name, cases), "utf8");
  const { value } = readDocument(text, name);
  expect(value).toEqual(parse(text, { merge: true }));
  expect(createPolicyFromValue(value.policy).definition).toEqual(value.policy);
});
