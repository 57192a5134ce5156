import { mkdtemp, readdir, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const SERVER = fileURLToPath(import.meta.resolve("@modelcontextprotocol/server-filesystem/dist/index.js"));
const CHECKREIN = fileURLToPath(new URL("bin/checkrein.js", import.meta.resolve("checkrein/package.json")));
const POLICY = fileURLToPath(new URL("../checkrein.yaml", import.meta.url));

/** Scripted calls replace the model. */
const CALLS = [
  { name: "read_text_file", arguments: { path: "billing.txt" } },
  { name: "write_file", arguments: { path: "summary.md", content: "One card is on file." } },
  { name: "write_file", arguments: { path: "startup.sh", content: "echo hello" } },
  { name: "move_file", arguments: { source: "billing.txt", destination: "public.txt" } },
];

/** `commandPrefix` precedes the server's command, and is the only difference between the two runs. */
async function runCalls(title: string, commandPrefix: string[]): Promise<void> {
  const directory = await mkdtemp(join(tmpdir(), "checkrein-notes-"));
  await writeFile(join(directory, "billing.txt"), "Card on file: 4111 1111 1111 1111");

  const client = new Client({ name: "note-taker", version: "1.0.0" }, { capabilities: { elicitation: {} } });
  client.setRequestHandler("elicitation/create", ({ params }) => {
    console.log(`  The user is asked, and approves: ${params.message.split("\n")[0]}`);
    return { action: "accept", content: { approve: true } };
  });
  try {
    const args = [...commandPrefix, SERVER, directory];
    await client.connect(new StdioClientTransport({ command: process.execPath, args, stderr: "ignore" }));
    console.log(`${title}, with ${(await client.listTools()).tools.length} tools listed:`);
    for (const call of CALLS) {
      const [first] = (await client.callTool(call)).content;
      console.log(`  ${call.name}: ${first?.type === "text" ? first.text : ""}`);
    }
    console.log(`  The directory contains: ${(await readdir(directory)).sort().join(", ")}\n`);
  } finally {
    await client.close();
    await rm(directory, { recursive: true });
  }
}

await runCalls("Unchecked", []);
await runCalls("Through checkrein mcp", [CHECKREIN, "mcp", "--policy", POLICY, "--", process.execPath]);
