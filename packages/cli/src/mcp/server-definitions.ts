import { getErrorMessage } from "@checkrein/core/internal/messages";
import {
  assignPrefixes,
  fetchDefinitions,
  type ProxyOptions,
  type ServerAddress,
  type ServerDefinitions,
  SINGLE_SERVER_NAME,
} from "@checkrein/mcp/proxy";
import { UsageError } from "../runtime/exit.ts";
import { escapeLines, printNote } from "../runtime/output.ts";

const MAX_STDERR_LENGTH = 1000;

export type ServerSelection = Pick<ProxyOptions, "server" | "servers">;

/** A server that failed has no `tools`. Each tool has the server's own name for it. */
export interface ListedServer extends Partial<ServerDefinitions> {
  name: string;
  /** What the proxy puts before the name of each tool. It is "" for a single server. */
  prefix: string;
}

/** Fetches the definitions of each server. One of several that fails is reported, and it throws only if all fail. */
export async function listServerDefinitions({ server, servers }: ServerSelection): Promise<ListedServer[]> {
  if (!servers) {
    const definitions = await fetchOrExplain(server as ServerAddress, "The MCP server");
    return [{ name: SINGLE_SERVER_NAME, prefix: "", ...definitions }];
  }
  const lists = await Promise.all(
    assignPrefixes(servers).map(({ name, prefix, address, isToolEnabled }) =>
      fetchOrExplain(address, `The MCP server "${name}"`).then(
        ({ tools, instructions }): ListedServer => ({
          name,
          prefix,
          instructions,
          tools: tools.filter((tool) => isToolEnabled(tool.name)),
        }),
        (error): ListedServer => {
          printNote(escapeLines(getErrorMessage(error)));
          return { name, prefix };
        },
      ),
    ),
  );
  if (lists.some(({ tools }) => tools)) return lists;
  throw new UsageError("No MCP server listed its tools.");
}

async function fetchOrExplain(server: ServerAddress, subject: string): Promise<ServerDefinitions> {
  let stderr = "";
  const onStderr = (text: string): void => {
    stderr = (stderr + text).slice(-MAX_STDERR_LENGTH);
  };
  try {
    return await fetchDefinitions("url" in server ? server : { ...server, onStderr });
  } catch (error) {
    const output = stderr.trim() && `\nIt wrote:\n${stderr.trim()}`;
    throw new UsageError(`${subject} did not list its tools: ${getErrorMessage(error)}${output}`);
  }
}
