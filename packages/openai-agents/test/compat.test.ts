import { RunContext } from "@openai/agents";
import { afterEach, expect, it, onTestFinished, vi } from "vitest";

const SDK = "@openai/agents";
const INTERNAL = "@openai/agents-core/utils/internal";

afterEach(() => {
  vi.doUnmock(SDK);
  vi.doUnmock(INTERNAL);
});

/** Loads the adapter again, because it caches a successful verification. */
async function loadHelpers() {
  vi.resetModules();
  return import("./helpers.ts");
}

function replaceMethod(name, value) {
  const original = Object.getOwnPropertyDescriptor(RunContext.prototype, name);
  onTestFinished(() => void Object.defineProperty(RunContext.prototype, name, original));
  if (value) RunContext.prototype[name] = value;
  else delete RunContext.prototype[name];
}

function replaceExport(specifier, name, wrap) {
  vi.doMock(specifier, async (importOriginal) => {
    const original = await importOriginal();
    return { ...original, [name]: wrap(original[name]) };
  });
}

async function expectSetupError(member) {
  const { createShopFixture } = await loadHelpers();
  const expected = { name: "SetupError", message: expect.stringContaining(member) };
  expect(() => createShopFixture({})).toThrow(expect.objectContaining(expected));
}

it.each(["_validateToolInvocation", "_resolveToolInvocationApproval", "_toJSONForRunState"])(
  "a missing RunContext.%s is a SetupError",
  (name) => {
    replaceMethod(name, undefined);
    return expectSetupError(name);
  },
);

it("a _validateToolInvocation that the SDK no longer calls is a SetupError", () => {
  replaceMethod("approveTool", () => {});
  return expectSetupError("_validateToolInvocation");
});

it("a _resolveToolInvocationApproval that approves every call is a SetupError", () => {
  replaceMethod("_resolveToolInvocationApproval", () => true);
  return expectSetupError("_resolveToolInvocationApproval");
});

it.each(["prepareFunctionToolInput", "setFunctionToolPreparedInput", "hasDynamicFunctionToolApprovalPolicy"])(
  "a missing or ineffective %s is a SetupError",
  async (name) => {
    for (const replacement of [undefined, () => {}]) {
      replaceExport(INTERNAL, name, () => replacement);
      await expectSetupError(name);
    }
  },
);

it("an MCP tool without a customDataExtractor is a SetupError", () => {
  replaceExport(SDK, "mcpToFunctionTool", (convert) => (...args) => ({
    ...convert(...args),
    customDataExtractor: undefined,
  }));
  return expectSetupError("customDataExtractor");
});

it.each([
  ["changes its default error text", (options) => ({ errorFunction: () => "Failed.", ...options })],
  ["calls errorFunction without reading the details", (options) => options],
])("no handler runs if tool() %s", async (_, changeOptions) => {
  replaceExport(SDK, "tool", (createTool) => (options) => {
    const { errorFunction, execute } = changeOptions(options);
    if (!errorFunction) return createTool(options);
    return createTool({ ...options, execute: (args) => (async () => execute(args))().catch(errorFunction) });
  });
  const { runSingleCall } = await loadHelpers();
  const handler = vi.fn();
  await expect(runSingleCall({}, handler)).rejects.toThrow(/SetupError.*errorFunction/);
  expect(handler).not.toHaveBeenCalled();
});
