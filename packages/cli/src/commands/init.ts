import {
  DEFAULT_AGENT,
  forceOption,
  isValidPolicyName,
  requireNoOverwrite,
  writePolicy,
} from "../authoring/policy-file.ts";
import { createStarterPolicy } from "../authoring/starter.ts";
import { listMcpTools, listModuleTools } from "../authoring/tool-lists.ts";
import { DEFAULT_POLICY, defineCommand } from "../runtime/command.ts";
import { UsageError } from "../runtime/exit.ts";
import { escapeUnprintable, formatCount, print, printJson } from "../runtime/output.ts";
import { withProgress } from "../runtime/progress.ts";

export default defineCommand({
  description: "Write a short starter policy: empty, or with the tools of a module or an MCP server.",
  usage: "[server...]",
  options: {
    from: {
      value: "MODULE",
      multiple: true,
      help: "import this module, and declare the tools that it exports",
    },
    mcp: { help: "declare an MCP server's tools; give its URL, or its command after --" },
    servers: {
      value: "FILE",
      help: "declare the tools of every server in an mcpServers file, as server__tool",
    },
    agent: { value: "NAME", default: DEFAULT_AGENT, help: "the agent's name" },
    out: { value: "FILE", short: "o", default: DEFAULT_POLICY, help: "where to write it" },
    force: forceOption,
  },
  examples: [
    "checkrein init",
    "checkrein init --from ./dist/tools.js --agent support-assistant",
    "checkrein init --mcp -- npx -y @modelcontextprotocol/server-filesystem ./docs",
    "checkrein init --servers .mcp.json",
  ],
  async run({ from, mcp, servers, agent, out, force, json }, server) {
    if (servers && server.length > 0) throw new UsageError("Give one server or --servers, and not both.");
    if (mcp && !servers && server.length === 0)
      throw new UsageError("--mcp needs the server's URL, its command after --, or --servers.");
    if (!mcp && server.length > 0) {
      throw new UsageError(
        "Name a module with --from, an MCP server with --mcp, and the file to write with --out.",
      );
    }
    if (!isValidPolicyName(agent)) throw new UsageError("--agent must be one agent's name.");
    requireNoOverwrite(out, force);
    const lists = await withProgress({ label: "Listing tools" }, () =>
      Promise.all([...from.map(listModuleTools), mcp || servers ? listMcpTools(servers, server) : []]),
    );
    const tools = [...new Map(lists.flat().map((tool) => [tool.name, tool])).values()];
    await writePolicy(out, createStarterPolicy(out, agent, tools), force);

    const names = tools.map(({ name }) => name).filter(isValidPolicyName);
    if (json) printJson({ file: out, agent, tools: names });
    else
      print(
        `Wrote ${escapeUnprintable(out)}, with ${formatCount(names.length, "tool")}. Edit it, then run checkrein check.`,
      );
  },
});
