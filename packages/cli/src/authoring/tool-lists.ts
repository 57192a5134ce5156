import { guessRisk } from "@checkrein/core/internal/authoring";
import type { ServerAddress } from "@checkrein/mcp/proxy";
import { getServerEnvironment } from "../mcp/environment.ts";
import { UsageError } from "../runtime/exit.ts";
import { inspectModule } from "./module-process.ts";
import { type DiscoveredTool, readTool } from "./tool-discovery.ts";

export async function listModuleTools(file: string): Promise<DiscoveredTool[]> {
  const tools = await inspectModule(file, "tools");
  if (tools.length > 0) return tools;
  throw new UsageError(
    `${file} exports no tools. Export them directly, in an array or a map, or on an agent.`,
  );
}

/** Lists the servers of `serversFile`, or else `target`: a URL, or the command that starts a server. */
export async function listMcpTools(
  serversFile: string | undefined,
  [target = "", ...args]: readonly string[],
): Promise<DiscoveredTool[]> {
  const { listServerDefinitions } = await import("../mcp/server-definitions.ts");
  const { readServersFile } = await import("../mcp/servers-file.ts");
  const env = getServerEnvironment();
  const server: ServerAddress = /^https?:\/\//.test(target)
    ? { url: target }
    : { command: target, args, env };
  const lists = await listServerDefinitions(
    serversFile ? { servers: await readServersFile(serversFile, env) } : { server },
  );
  return lists.flatMap(({ prefix, tools = [] }) => {
    const names = tools.map(({ name }) => name);
    return tools.flatMap((definition) => {
      const { name } = definition;
      const tool = readTool({ inputSchema: {}, ...definition }, name);
      return tool ? { ...tool, name: prefix + name, ownName: removeNamespace(name, names) } : [];
    });
  });
}

/** Turns `slack_list_channels` into `list_channels` if all `names` start with `slack_`. */
function removeNamespace(name: string, names: readonly string[]): string {
  const [, namespace = "", rest = ""] = /^([a-z\d]+[_.-])(.+)$/i.exec(name) ?? [];
  const isNamespace = names.length > 1 && names.every((each) => each.startsWith(namespace));
  // The first word stays if it is a verb that writes, or if the rest does not start with a reading verb.
  return isNamespace && guessRisk(rest) === "low" && guessRisk(`get_${name}`) === "low" ? rest : name;
}
