import { fileURLToPath } from "node:url";

export const SERVER_SCRIPT = fileURLToPath(new URL("../fixtures/mcp-server.mjs", import.meta.url));

/** An `mcpServers` entry for a server whose tools are in `toolsFile`. */
export const createEntry = (toolsFile, fields = {}) => ({
  command: process.execPath,
  args: [SERVER_SCRIPT, toolsFile],
  ...fields,
});

export const createTool = (name, fields = {}) => ({ name, inputSchema: { type: "object" }, ...fields });
