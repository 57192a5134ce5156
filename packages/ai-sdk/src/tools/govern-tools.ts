import { BlockedError, type BlockedOutcome, type Guard, SetupError } from "@checkrein/core";
import { requireAcknowledged } from "@checkrein/core/adapter";
import {
  IDENTITY_FIELDS,
  inheritIdentity,
  isRecord,
  requireGuard,
  requireKnownOptions,
  requireNoNewOptions,
} from "@checkrein/core/internal";
import type { Tool, ToolSet } from "ai";
import { copyToolCaller, verifyCompatibility } from "../compat.ts";
import { registerListener } from "../listener.ts";
import { wrapToModelOutput } from "../output.ts";
import { wrapExecute } from "./execute.ts";
import { GovernedTool, type GovernOptions, governedTools } from "./governed-tool.ts";

/** The kinds of tool whose handler cannot be wrapped, and what then goes unchecked. */
const LIMITATIONS = {
  provider: "is executed by the provider, so it cannot be blocked. governMiddleware can check it afterwards.",
  client: "has no `execute`, so its calls can be evaluated, but not kept from the code that runs them.",
  search: "is executed by the SDK itself, so its calls can be evaluated, and its results cannot.",
};

/** Returns governed copies of the tools, of the same types, for `generateText`, `streamText` or an agent. */
export function governTools<Tools extends ToolSet>(
  tools: Tools,
  guard: Guard,
  options: GovernOptions = {},
): Tools {
  if (!isRecord(tools) || tools instanceof Promise) {
    throw new SetupError("The first argument must be an object of tools. If it is a promise, await it.");
  }
  requireGuard(guard);
  requireKnownOptions("governTools", options, [...IDENTITY_FIELDS, "reviewer", "acknowledge"]);
  verifyCompatibility();
  registerListener();
  const entries = Object.entries(tools).map(([name, tool]) => [name, governTool(name, tool, guard, options)]);
  return Object.fromEntries(entries);
}

function governTool(name: string, source: Tool, guard: Guard, newOptions: GovernOptions): Tool {
  if (!isRecord(source)) throw new SetupError(`${name} is not a tool.`);
  const outermost = governedTools.find(source);
  const previous = outermost?.guard === guard ? outermost : undefined;
  // The previous copy is replaced, so a `needsApproval` that was assigned to it would be lost.
  if (previous)
    requireNoNewOptions(
      name,
      { needsApproval: previous.hooks.needsApproval },
      { needsApproval: source.needsApproval },
    );
  const tool = previous?.tool ?? source;
  const options = { ...newOptions, ...inheritIdentity(newOptions, previous?.options) };
  const governed = new GovernedTool(guard, name, tool, options);

  const { kind } = governed;
  if (kind !== "local") {
    const { needsResult } = governed.interceptor.describeTool();
    const skippedRules =
      kind !== "provider" && needsResult.length > 0 ? ` ${needsResult.join(", ")} would not apply.` : "";
    requireAcknowledged(name, `${name} ${LIMITATIONS[kind]}${skippedRules}`, options.acknowledge);
  }
  governed.hooks = createHooks(governed);
  const copy = { ...tool, ...governed.hooks } as Tool;
  copyToolCaller(tool, copy, (boundTool) => governTool(name, boundTool, guard, options));
  governedTools.register(copy, tool, guard, governed);
  if (governed.hooks.execute) governedTools.register(governed.hooks.execute, tool, guard, governed);
  return copy;
}

function createHooks(governed: GovernedTool): GovernedTool["hooks"] {
  const { kind, name, tool } = governed;
  if (kind === "provider") return { needsApproval: tool.needsApproval };
  if (kind === "local") {
    return {
      needsApproval: (input, options) => governed.requiresApproval(input, options),
      execute: wrapExecute(governed, tool.execute as NonNullable<Tool["execute"]>),
      toModelOutput: wrapToModelOutput(tool),
    };
  }
  // Neither hook can deny a call, so a block ends the run. A `toolApproval` replaces only the second.
  const throwBlock = ({ rule, reason }: BlockedOutcome): never => {
    throw new BlockedError({ tool: name, rule, reason, ran: false });
  };
  return {
    async onInputAvailable(options) {
      const blocked = await governed.checkExternalCall(options.input, options);
      if (!blocked) await tool.onInputAvailable?.(options);
      else if (!governed.canDeny) throwBlock(blocked);
    },
    async needsApproval(input, options) {
      const blocked = await governed.checkExternalCall(input, options);
      return blocked ? throwBlock(blocked) : governed.evaluateOwnRule(input, options);
    },
  };
}
