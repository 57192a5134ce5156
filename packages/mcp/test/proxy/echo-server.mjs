// A server with no SDK, whose tools return what it received.
import { createInterface } from "node:readline";

const tools = ["line", "raw", "env", "pid", "crash", "hang"].map((name) => ({ name }));
const write = (text) => process.stdout.write(`${text}\n`);

if (process.argv[2] === "ignore-sigterm") {
  process.on("SIGTERM", () => {});
  setInterval(() => {}, 1000);
}
write("Starting up…");

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  const respond = (result) => write(JSON.stringify({ jsonrpc: "2.0", id, result }));
  const respondWithText = (text) => respond({ content: [{ type: "text", text }] });
  const serverInfo = { name: "echo", version: "1" };
  if (method === "initialize")
    respond({ protocolVersion: "2025-11-25", capabilities: { tools: {} }, serverInfo });
  if (method === "tools/list") respond({ tools });
  if (params?.name === "line") respondWithText(line);
  if (params?.name === "raw") write(`{"jsonrpc":"2.0","id":"${id}","result":${params.arguments.json}}`);
  if (params?.name === "env") respondWithText(JSON.stringify(process.env));
  if (params?.name === "pid") respondWithText(String(process.pid));
  if (params?.name === "crash") process.exit(7);
}
