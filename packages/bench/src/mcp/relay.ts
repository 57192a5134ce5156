// A minimal proxy that parses and forwards each message. Its arguments are the server's command.
import { spawn } from "node:child_process";
import type { Readable, Writable } from "node:stream";

function forwardMessages(from: Readable, to: Writable): void {
  let partialLine = "";
  from.setEncoding("utf8");
  from.on("data", (chunk: string) => {
    const lines = chunk.split("\n");
    lines[0] = partialLine + lines[0];
    partialLine = lines.pop() ?? "";
    for (const line of lines) to.write(`${JSON.stringify(JSON.parse(line))}\n`);
  });
}

const [command = "", ...args] = process.argv.slice(2);
const server = spawn(command, args, { stdio: ["pipe", "pipe", "inherit"] });
forwardMessages(process.stdin, server.stdin);
forwardMessages(server.stdout, process.stdout);
process.stdin.on("end", () => server.stdin.end());
