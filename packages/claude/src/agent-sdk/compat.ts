// Every use of what the Agent SDK and the MCP SDK do not document.
import { createReadStream, existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { createInterface } from "node:readline";
import type { BaseHookInput, McpServerConfig, SdkMcpToolDefinition } from "@anthropic-ai/claude-agent-sdk";
import type { Schema } from "@checkrein/core";
import { requireCompatible } from "@checkrein/core/adapter";
import { isRecord } from "@checkrein/core/internal";

export type McpResult = Awaited<ReturnType<SdkMcpToolDefinition["handler"]>>;

/** What an `McpServer` stores for each tool. */
export interface Registration {
  inputSchema: (Schema & { shape?: object; _zod?: { def: { catchall?: unknown } } }) | undefined;
  handler(...params: unknown[]): Promise<McpResult>;
}

/** The last argument of a handler. */
export interface HandlerExtra {
  _meta?: Record<string, string>;
  signal?: AbortSignal;
}

const MCP_SDK = "@modelcontextprotocol/sdk";

/** The tools of an in-process server, by name. A low-level `Server` has no registry, and counts as external. */
export function listRegistrations(config: McpServerConfig): [string, Registration][] {
  if (!("instance" in config) || "setRequestHandler" in config.instance) return [];
  const registry: Record<string, Registration> = Reflect.get(config.instance, "_registeredTools");
  requireCompatible(MCP_SDK, "McpServer._registeredTools", () => isRecord(registry));
  const entries = Object.entries(registry);
  for (const [, registration] of entries) {
    requireCompatible(MCP_SDK, "RegisteredTool.handler", () => typeof registration.handler === "function");
    requireCompatible(MCP_SDK, "RegisteredTool.inputSchema", () => {
      const { inputSchema } = registration;
      return inputSchema ? "~standard" in inputSchema : "inputSchema" in registration;
    });
  }
  return entries;
}

/** Enough of a JSON Schema to list a tool's arguments. Any schema but a strict zod 4 object accepts all names. */
export function toArgumentsSchema({ inputSchema }: Registration): unknown {
  return {
    properties: inputSchema?.shape,
    additionalProperties: !inputSchema?._zod || inputSchema._zod.def.catchall,
  };
}

/** It exists only during a call, so the caller must treat its absence as an error. */
export function readToolUseId(extra: HandlerExtra | undefined): string | undefined {
  return extra?._meta?.["claudecode/toolUseId"];
}

/** A deferred call resumes before the process's first prompt, and no `PostToolBatch` follows it. */
export function isResumedCall({ prompt_id }: BaseHookInput): boolean {
  return prompt_id === undefined;
}

/** One line of a transcript. */
export interface TranscriptEntry {
  message?: {
    role: string;
    content: string | { type: string; name?: string; input?: unknown; text?: string }[];
  };
  promptSource?: string;
  isMeta?: boolean;
  isCompactSummary?: boolean;
}

/** Summaries, hook feedback and tool results are stored in the user's role too. */
export function isPromptEntry({ promptSource = "", isMeta, isCompactSummary }: TranscriptEntry): boolean {
  return ["sdk", "typed", "queued"].includes(promptSource) && !isMeta && !isCompactSummary;
}

export async function* readLines(path: string): AsyncGenerator<string> {
  const input = createReadStream(path);
  try {
    yield* createInterface({ input });
  } finally {
    input.destroy();
  }
}

/** The transcript files of a session and its subagents. `sessionId` selects another session of the same project. */
export async function listTranscripts(
  transcriptPath: string,
  sessionId = basename(transcriptPath, ".jsonl"),
): Promise<string[]> {
  const sessionPath = join(dirname(transcriptPath), sessionId);
  const directory = join(sessionPath, "subagents");
  const names = existsSync(directory) ? await readdir(directory, { recursive: true }) : [];
  return [
    `${sessionPath}.jsonl`,
    ...names.filter((name) => name.endsWith(".jsonl")).map((name) => join(directory, name)),
  ];
}
