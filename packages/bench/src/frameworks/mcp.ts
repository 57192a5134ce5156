import { governClient, governServer } from "@checkrein/mcp";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { type AgentRunner, description, type RunContext, schema as refundSchema } from "./runs.ts";

export const PROGRAM = { name: "benchmark", version: "1" };

export function createRefundServer(
  names: string[],
  handler: () => string,
  schema: RunContext["schema"] = refundSchema,
): McpServer {
  const server = new McpServer(PROGRAM);
  for (const name of names) {
    server.registerTool(name, { description, inputSchema: schema }, () => ({
      content: [{ type: "text", text: handler() }],
    }));
  }
  return server;
}

export async function setUp(
  { names, schema, handler, guard }: RunContext,
  entry?: string,
): Promise<AgentRunner> {
  const server = createRefundServer(names, handler, schema);
  const client = new Client(PROGRAM);
  if (guard && entry === "governServer") governServer(server, guard);
  if (guard && entry === "governClient") governClient(client, guard);
  const [clientTransport, serverTransport] = InMemoryTransport.createLinkedPair();
  await Promise.all([server.connect(serverTransport), client.connect(clientTransport)]);
  return ({ tool, args }, serial) =>
    client.callTool({ name: tool, arguments: { ...args, order_id: `O-${serial}` } });
}
