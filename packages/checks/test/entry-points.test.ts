import { readFileSync } from "node:fs";
import * as adapterKit from "@checkrein/core/adapter";
import { expect, it } from "vitest";

it("the guide describes every export of @checkrein/core/adapter", () => {
  const guide = readFileSync(new URL("../../../docs/extending.md", import.meta.url), "utf8");
  const names = Object.keys(adapterKit);
  expect(names).toContain("createInterceptor");
  expect(names.filter((name) => !new RegExp(`\\b${name}\\b`).test(guide))).toEqual([]);
});
