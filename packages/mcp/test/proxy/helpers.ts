import { createInterface } from "node:readline";
import { PassThrough } from "node:stream";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";
import { proxyStdio } from "../../src/proxy/index.ts";
import { createGovernance, createRequest, INFO, waitUntil } from "../helpers.ts";

export const getEchoCommand = (...args) => ({
  command: process.execPath,
  args: [fileURLToPath(new URL("echo-server.mjs", import.meta.url)), ...args],
});
export const INITIALIZE = createRequest(0, "initialize", {
  protocolVersion: "2025-11-25",
  capabilities: {},
  clientInfo: INFO,
});

export function isAlive(pid) {
  try {
    return process.kill(Number(pid), 0);
  } catch {
    return false;
  }
}

export async function startStdioProxy(
  rules = { "*": {} },
  { hooks, servers, server = servers ? undefined : getEchoCommand() } = {},
) {
  const governed = createGovernance(rules, hooks);
  const [input, output, lines, errors] = [new PassThrough(), new PassThrough(), [], []];
  const onError = ({ message }) => errors.push(message);
  const proxy = await proxyStdio(governed.guard, { server, servers, input, output, onError });
  onTestFinished(proxy.close);
  createInterface({ input: output }).on("line", (line) => lines.push(line));
  async function send(message) {
    const before = lines.length;
    input.write(`${typeof message === "string" ? message : JSON.stringify(message)}\n`);
    return JSON.parse(await waitUntil(() => lines[before]));
  }
  return { ...governed, ...proxy, input, lines, errors, send };
}
