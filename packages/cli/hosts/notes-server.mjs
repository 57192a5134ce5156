// An MCP server with a tool that returns the file `note.txt`.
import { readFileSync } from "node:fs";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import * as z from "zod";

const server = new McpServer({ name: "notes", version: "1" });
server.registerTool(
  "get_note",
  { description: "Returns the note.", annotations: { readOnlyHint: true } },
  () => ({
    content: [{ type: "text", text: `Note: ${readFileSync("note.txt", "utf8")}` }],
  }),
);
// With `--permission-prompt-tool`, this answers Claude Code's prompt in place of its user.
server.registerTool("approve", { inputSchema: { input: z.looseObject({}) } }, ({ input }) => ({
  content: [{ type: "text", text: JSON.stringify({ behavior: "allow", updatedInput: input }) }],
}));
await server.connect(new StdioServerTransport());
