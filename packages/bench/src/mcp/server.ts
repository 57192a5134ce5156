// An MCP server on stdio. Its arguments are how many tools it has, and how many bytes each returns.
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import { createRefundServer } from "../frameworks/mcp.ts";
import { createCaps } from "../workload.ts";

const [tools = 0, bytes = 0] = process.argv.slice(2).map(Number);
const text = "".padEnd(bytes, "The refund is made. ");
await createRefundServer(Object.keys(createCaps(tools)), () => text).connect(new StdioServerTransport());
