// Local MCP servers.
import { hash } from "node:crypto";
import type { Guard } from "@checkrein/core";
import { requireAcknowledged } from "@checkrein/core/adapter";
import { defineToolInputGuardrail, type MCPServer, ToolGuardrailFunctionOutputFactory } from "@openai/agents";
import { toFunctionToolName } from "@openai/agents/utils";
import type { Binding } from "../registry.ts";
import type { AnyFunctionTool } from "../types.ts";
import { reportFailure } from "./function.ts";

type Extractor = NonNullable<MCPServer["customDataExtractor"]>;

const SERVER_TAG_PREFIX = "checkrein:mcp:";

/**
 * A proxy for the SDK to create tools from. It reports the `isError` that the SDK drops, and tags each tool
 * with its server by means of a guardrail, because no public property of the tool identifies the server.
 */
export function observeServer(server: MCPServer, index: number, guard: Guard): MCPServer {
  const tag = defineToolInputGuardrail({
    name: `${SERVER_TAG_PREFIX}${index}:${hash("sha256", server.name)}`,
    run: async () => ToolGuardrailFunctionOutputFactory.allow(),
  });
  return new Proxy(server, {
    get(_, key) {
      if (key === "toolInputGuardrails") return [...(server.toolInputGuardrails ?? []), tag];
      const member: unknown = Reflect.get(server, key);
      if (typeof member !== "function") return member;
      if (key === "customDataExtractor") return omitUncheckedData(member.bind(server), guard);
      if (key !== "callTool" && key !== "callToolResult") return member.bind(server);
      return async (toolName: string, args: object, ...rest: unknown[]) => {
        const result = await member.call(server, toolName, args, ...rest);
        if (result?.isError ?? result?.content?.isError) reportFailure(args);
        return result;
      };
    },
  });
}

/** An extractor receives parts of the server's raw result in addition to the checked output. */
function omitUncheckedData(extract: Extractor, guard: Guard): Extractor {
  return (call) => {
    const { needsResult } = guard.describe({ name: toFunctionToolName(call.toolDisplayName) });
    const mayHideResult = needsResult.some((rule) => /redact|withhold_if|resultChecks/.test(rule));
    return extract(mayHideResult ? { ...call, structuredContent: undefined, resultMeta: undefined } : call);
  };
}

/** Removes and returns the tag of a tool that was created from `observeServer`. */
export function popServerTag({ inputGuardrails }: AnyFunctionTool): string | undefined {
  return inputGuardrails?.at(-1)?.name.startsWith(SERVER_TAG_PREFIX)
    ? inputGuardrails.pop()?.name
    : undefined;
}

/** Without its server, an MCP tool's `isError` is lost, and its approvals are not bound to that server. */
export function checkListedMcpTool({ name }: AnyFunctionTool, { guard, acknowledge }: Binding): void {
  const { needsResult, pauses } = guard.describe({ name });
  if (!pauses && !needsResult.some((rule) => /remember|transition|release_on_error/.test(rule))) return;
  const problem = `${name} is an MCP tool, and a tool list shows neither its failures nor its server, which its rules need. Put the server in mcpServers, and use governAgent.`;
  requireAcknowledged(name, problem, acknowledge);
}
