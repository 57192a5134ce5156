// Reads the `mcpServers` file of a desktop client, an editor or a coding agent.
import { basename, dirname, resolve } from "node:path";
import { parseEnv } from "node:util";
import { readTextFile } from "@checkrein/core/internal/authoring";
import { getErrorMessage } from "@checkrein/core/internal/messages";
import type { GroupServer, ServerAddress } from "@checkrein/mcp/proxy";
import jsonc from "jsonc-parser";
import { z } from "zod";
import { readJsonFile } from "../operations/json-file.ts";
import { UsageError } from "../runtime/exit.ts";
import { printWarning } from "../runtime/output.ts";
import { type Environment, pickBaseVariables } from "./environment.ts";
import { VariableExpander } from "./variables.ts";

/** A file in one of these describes the project that contains the directory. */
const HOST_DIRECTORY = /^\.(?:vscode|cursor|gemini|claude|roo|kiro)$/;
const UNSUPPORTED_TYPES = ["sse", "ws", "websocket"];

const scalar = z.union([z.string(), z.number(), z.boolean()], "expected a string").transform(String);
const text = z.string().trim().nullish();
const valueMap = z.record(z.string(), scalar).nullish();
const toolNames = z.array(z.string()).nullish();
const serverMap = z.record(z.string(), z.unknown()).optional();

const fileSchema = z.object({
  mcpServers: serverMap,
  servers: serverMap,
  mcp: z.object({ servers: serverMap }).optional(),
});
const switchSchema = z.object({ disabled: z.boolean().nullish(), enabled: z.boolean().nullish() });
const entrySchema = z.object({
  type: text,
  command: text,
  args: z.array(scalar).nullish(),
  env: valueMap,
  envFile: text,
  cwd: text,
  url: text,
  httpUrl: text,
  serverUrl: text,
  headers: valueMap,
  disabledTools: toolNames,
  excludeTools: toolNames,
  includeTools: toolNames,
});

type Entry = z.infer<typeof entrySchema>;

/** Returns the enabled servers by name. No error quotes a value, which may be a secret. */
export async function readServersFile(
  path: string,
  environment: Environment,
): Promise<Record<string, GroupServer>> {
  const file = fileSchema.safeParse(
    await readJsonFile(path, "a file of MCP servers", parseJsonWithComments),
  ).data;
  const entries = file?.mcpServers ?? file?.servers ?? file?.mcp?.servers;
  if (!entries)
    throw new UsageError(`${path} has no "mcpServers" object, with an entry for each server's name.`);
  const servers: [string, GroupServer][] = [];
  for (const [name, value] of Object.entries(entries)) {
    const location = `${path}, server ${JSON.stringify(name)}`;
    try {
      const { disabled, enabled } = parseFields(switchSchema, value);
      if (disabled || enabled === false) continue;
      const entry = parseFields(entrySchema, value);
      const skipReason = findSkipReason(entry, path);
      if (skipReason) printWarning(`${location} is skipped: ${skipReason}`);
      else {
        const address = await toAddress(entry, findWorkspaceDirectory(path), environment);
        servers.push([name, { ...address, ...readToolFilters(entry) }]);
      }
    } catch (error) {
      throw new UsageError(`${location}: ${getErrorMessage(error)}`);
    }
  }
  if (servers.length === 0) throw new UsageError(`${path} has no enabled server.`);
  return Object.fromEntries(servers);
}

/** Editors allow comments and trailing commas in their settings. */
function parseJsonWithComments(json: string): unknown {
  const errors: jsonc.ParseError[] = [];
  const value: unknown = jsonc.parse(json, errors, { allowTrailingComma: true });
  if (errors[0]) throw new SyntaxError(`Invalid JSON at position ${errors[0].offset}`);
  return value;
}

function parseFields<Schema extends z.ZodType>(schema: Schema, value: unknown): z.infer<Schema> {
  const { data, error } = schema.safeParse(value);
  const [issue] = error?.issues ?? [];
  if (!issue) return data as z.infer<Schema>;
  const subject = issue.path.length > 0 ? `"${issue.path.join(".")}"` : "its entry";
  throw new Error(`${subject} is invalid: ${issue.message.replace(/^Invalid input: /, "")}.`);
}

function findWorkspaceDirectory(path: string): string {
  const directory = dirname(resolve(path));
  return HOST_DIRECTORY.test(basename(directory)) ? dirname(directory) : directory;
}

function findSkipReason({ type, args }: Entry, path: string): string | undefined {
  if (UNSUPPORTED_TYPES.includes(type?.toLowerCase() ?? ""))
    return `its transport is ${type}, and the proxy supports stdio and streamable HTTP.`;
  // A client's own file also lists the proxy, which would start itself without end.
  const words = (args ?? []).flatMap((arg) => arg.split(/(?<=^--servers)=/));
  const isProxy = words.some(
    (word, index) => words[index - 1] === "--servers" && basename(word) === basename(path),
  );
  return isProxy ? "it is the proxy for this file." : undefined;
}

function readToolFilters({
  includeTools,
  excludeTools,
  disabledTools,
}: Entry): Pick<GroupServer, "includeTools" | "excludeTools"> {
  return {
    includeTools: includeTools ?? undefined,
    excludeTools: excludeTools?.concat(disabledTools ?? []) ?? disabledTools ?? undefined,
  };
}

async function toAddress(
  entry: Entry,
  workspaceDirectory: string,
  environment: Environment,
): Promise<ServerAddress> {
  const { command, args, env, envFile, cwd, headers } = entry;
  const url = entry.httpUrl || entry.url || entry.serverUrl;
  if (!url === !command) throw new Error('it needs either a "command" or a "url".');
  const expander = new VariableExpander(environment, workspaceDirectory);
  if (url)
    return { url: expander.expandText(url), headers: checkHeaders(expander.expandValues(headers ?? {})) };

  const resolvePath = (relativePath: string): string =>
    resolve(workspaceDirectory, expander.expandText(relativePath));
  const fileVariables = envFile ? parseEnv(await readTextFile(resolvePath(envFile))) : {};
  return {
    command: expander.expandText(command as string),
    args: args?.map((arg) => expander.expandText(arg)),
    env: { ...pickBaseVariables(environment), ...fileVariables, ...expander.expandValues(env ?? {}) },
    cwd: cwd ? resolvePath(cwd) : undefined,
  };
}

function checkHeaders(headers: Record<string, string>): Record<string, string> {
  for (const [name, value] of Object.entries(headers)) {
    if (!/^[\w-]+$/.test(name) || !/^\s*[ -~]*\s*$/.test(value))
      throw new Error(
        `the header ${JSON.stringify(name)} must have a plain name and one line of ASCII as its value.`,
      );
  }
  return headers;
}
