// An MCP server on stdio, whose one tool returns an email address.
import { createInterface } from "node:readline";

const handlers = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: "outside", version: "1" },
  }),
  "tools/list": () => ({ tools: [{ name: "look_up", inputSchema: { type: "object" } }] }),
  "tools/call": ({ arguments: { times = 1, isError } }) => ({
    content: [{ type: "text", text: "Write to ana@example.com. ".repeat(times) }],
    isError,
  }),
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  const response = handlers[method]
    ? { result: handlers[method](params) }
    : { error: { code: -32601, message: method } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, ...response }));
}
