import type { PolicyDefinition } from "@checkrein/core";
import { createKey } from "@checkrein/gateway";
import { sqliteStore } from "@checkrein/store-sqlite";
import { CHECKREIN, type Server, startServer } from "./processes.ts";
import { AGENT, writePolicy } from "./workload.ts";

export interface Gateway extends Server {
  agentKey: string;
  adminKey: string;
}

/** Creates keys in a SQLite file, and runs `checkrein serve` on it. */
export async function setUpGateway(
  definition: PolicyDefinition,
  file: string,
  nodeOptions: string[] = [],
): Promise<Gateway> {
  const store = await sqliteStore(file);
  const agent = await createKey(store, { kind: "agent", agents: [AGENT], by: "benchmark" });
  const admin = await createKey(store, { kind: "admin", name: "benchmark", by: "benchmark" });
  await store.close();
  const server = await startGateway(writePolicy(`${file}.yaml`, definition), file, nodeOptions);
  return { ...server, agentKey: agent.key, adminKey: admin.key };
}

export function startGateway(policy: string, file: string, nodeOptions: string[] = []): Promise<Server> {
  const args = [CHECKREIN, "serve", "--policy", policy, "--store", file, "--host", "127.0.0.1", "--port"];
  return startServer(process.execPath, (port) => [...nodeOptions, ...args, `${port}`], `${file}.log`);
}
