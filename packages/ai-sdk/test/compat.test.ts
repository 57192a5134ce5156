import { afterEach, expect, it, vi } from "vitest";
import { createFixture } from "./helpers.ts";

afterEach(() => {
  vi.doUnmock("ai");
  vi.resetModules();
});

it.each([
  ["vercel.ai.toolSearch", { toolSearch: () => ({ [Symbol.for("vercel.ai.renamed")]: true }) }],
  [
    "experimental_toolCaller",
    { experimental_toolCaller: (tool, caller) => ({ ...tool, toolCaller: caller }) },
  ],
  ["experimental_toolCaller", { experimental_toolCaller: undefined }],
])("throws a SetupError that names %s when the SDK changes it", async (member, overrides) => {
  vi.resetModules();
  vi.doMock("ai", async (importOriginal) => ({ ...(await importOriginal()), ...overrides }));
  const { governTools, SetupError } = await import("../src/index.ts");
  const govern = () => governTools({}, createFixture({}).guard);
  expect(govern).toThrow(SetupError);
  expect(govern).toThrow(member);
});
