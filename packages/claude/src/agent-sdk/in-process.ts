// An in-process MCP tool's handler is wrapped, because no hook can replace a tool's error.
import type { Options } from "@anthropic-ai/claude-agent-sdk";
import type { ResultOutcome } from "@checkrein/core";
import { isErrorOutcome, outcomeText } from "@checkrein/core/adapter";
import { isRecord } from "@checkrein/core/internal";
import {
  type HandlerExtra,
  listRegistrations,
  type McpResult,
  type Registration,
  readToolUseId,
} from "./compat.ts";

export type HandlerRunner = (
  handler: (args: unknown) => Promise<McpResult>,
  signal?: AbortSignal,
) => Promise<McpResult>;

export interface InProcessTool {
  name: string;
  registration: Registration;
}

const UNMATCHED_CALL =
  "The call did not run. This version of the Claude Agent SDK passes no `claudecode/toolUseId`, " +
  "so it cannot be matched to its check.";

/** For each wrapped handler: the runners of its authorized calls, by `tool_use` id. */
const runnersByHandler = new WeakMap<object, Map<string, HandlerRunner>>();

/** By the name that hooks receive. */
export function findInProcessTools(servers: Options["mcpServers"] = {}): Map<string, InProcessTool> {
  const tools = new Map<string, InProcessTool>();
  for (const [serverName, config] of Object.entries(servers)) {
    for (const [name, registration] of listRegistrations(config)) {
      tools.set(getToolPrefix(serverName) + normalizeName(name), { name, registration });
    }
  }
  return tools;
}

export function getToolPrefix(serverName: string): string {
  return `mcp__${normalizeName(serverName)}__`;
}

function normalizeName(name: string): string {
  return name.replace(/[^\w-]/g, "_");
}

/** Wraps the current handler on first use, since `update` may replace it. An ungoverned query's calls pass through. */
export function getRunners({ registration }: InProcessTool): Map<string, HandlerRunner> {
  const { handler } = registration;
  const existing = runnersByHandler.get(handler);
  if (existing) return existing;
  const runners = new Map<string, HandlerRunner>();
  registration.handler = async (...params) => {
    const extra = params.at(-1) as HandlerExtra | undefined;
    const id = readToolUseId(extra);
    // Running it would ignore a reviewer's edit.
    if (id === undefined && runners.size > 0) throw new Error(UNMATCHED_CALL);
    const run = id === undefined ? undefined : runners.get(id);
    if (!run) return handler(...params);
    runners.delete(id as string);
    // The handler of a tool without a schema takes no arguments.
    return run((args) => (params.length > 1 ? handler(args, extra) : handler(extra)), extra?.signal);
  };
  runnersByHandler.set(registration.handler, runners);
  return runners;
}

/** The hook adds the guidance, because the SDK drops the text of a result that has structured content. */
export function toMcpResult(checked: ResultOutcome): McpResult {
  if (isRecord(checked.result) && Array.isArray(checked.result.content)) return checked.result as McpResult;
  const text = outcomeText({ ...checked, guidance: undefined });
  return { content: [{ type: "text", text }], isError: isErrorOutcome(checked) };
}
