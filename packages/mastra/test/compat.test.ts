import { Agent } from "@mastra/core/agent";
import { createTool } from "@mastra/core/tools";
import { expect, it, onTestFinished, vi } from "vitest";
import { verifyCompatibility } from "../src/compat.ts";

vi.mock("@mastra/core/tools", async (importOriginal) => {
  const original = await importOriginal();
  return { ...original, createTool: vi.fn(original.createTool) };
});

it.each(["convertTools", "getLLM", "__fork"])("requires Agent.%s", (member) => {
  const original = Agent.prototype[member];
  onTestFinished(() => void Reflect.set(Agent.prototype, member, original));
  Reflect.set(Agent.prototype, member, undefined);
  expect(verifyCompatibility).toThrow(`Agent.${member}`);
});

it("requires that a tool can skip parsing its input", () => {
  const { execute } = createTool({ id: "valid", description: "", execute: async () => "" });
  vi.mocked(createTool).mockReturnValueOnce({ execute });
  expect(verifyCompatibility).toThrow("Tool.execute");
  expect(verifyCompatibility).not.toThrow();
});
