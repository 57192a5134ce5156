import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { PROGRAM } from "../frameworks/mcp.ts";
import { createCaseSampler, expectResult, measureMedians, type Sampler } from "../measure.ts";
import { MIB } from "../payloads.ts";
import { CHECKREIN } from "../processes.ts";
import { atMost, formatCount, type Row, type Table } from "../report.ts";
import type { Settings } from "../suite.ts";
import {
  createCapRules,
  createCaps,
  createDefinition,
  createRefunds,
  ONE_LONG_TURN,
  type Refund,
  writePolicy,
} from "../workload.ts";

const resolveScript = (name: string): string => fileURLToPath(new URL(`../mcp/${name}.js`, import.meta.url));

/** Measures allowed calls, after checking the verdict on one over its cap. */
async function createProxySampler(args: string[], cases: Refund[], expectsBlock: boolean): Promise<Sampler> {
  const client = new Client(PROGRAM);
  await client.connect(new StdioClientTransport({ command: process.execPath, args }));
  await client.listTools();
  async function succeeds({ tool, args }: Refund, serial: number): Promise<boolean> {
    return !(await client.callTool({ name: tool, arguments: { ...args, order_id: `O-${serial}` } })).isError;
  }
  expectResult(await succeeds(cases.find(({ expected }) => !expected) as Refund, -1), !expectsBlock);
  const allowed = cases.filter(({ expected }) => expected);
  return Object.assign(createCaseSampler(allowed, succeeds), { close: () => client.close() });
}

interface Workload {
  toolCount: number;
  resultBytes: number;
  /** More than one uses `--servers`, and each has `toolCount` tools. */
  serverCount?: number;
  isLocked?: boolean;
}

const WORKLOADS: Workload[] = [
  { toolCount: 10, resultBytes: 100 },
  { toolCount: 10, resultBytes: 100, serverCount: 2, isLocked: true },
  { toolCount: 5000, resultBytes: 100 },
  { toolCount: 5000, resultBytes: 100, isLocked: true },
  { toolCount: 500, resultBytes: 100, serverCount: 8, isLocked: true },
  { toolCount: 10, resultBytes: MIB },
  { toolCount: 10, resultBytes: MIB, serverCount: 2, isLocked: true },
];

/** Writes the files of a proxy in front of `server`, and returns its arguments and its calls. */
function prepareProxy(
  { toolCount, serverCount = 1, isLocked }: Workload,
  server: string[],
  directory: string,
): [args: string[], cases: Refund[]] {
  const names = serverCount > 1 ? Array.from({ length: serverCount }, (_, index) => `s${index}`) : [];
  const ownCaps = Object.entries(createCaps(toolCount));
  const prefixedCaps = ownCaps.flatMap(([tool, cap]) => names.map((name) => [`${name}__${tool}`, cap]));
  const caps = Object.fromEntries(serverCount > 1 ? prefixedCaps : ownCaps);
  const policy = writePolicy(
    join(directory, "policy.yaml"),
    createDefinition(createCapRules(caps), ONE_LONG_TURN),
  );
  const serversFile = join(directory, "servers.json");
  const entries = names.map((name) => [name, { command: server[0], args: server.slice(1) }]);
  writeFileSync(serversFile, JSON.stringify({ mcpServers: Object.fromEntries(entries) }));
  const options = [
    ...["--policy", policy],
    ...(isLocked ? ["--lock", join(directory, "lock.json")] : []),
    ...(serverCount > 1 ? ["--servers", serversFile] : ["--", ...server]),
  ];
  if (isLocked) execFileSync(process.execPath, [CHECKREIN, "mcp", "lock", ...options], { stdio: "ignore" });
  return [[CHECKREIN, "mcp", ...options], createRefunds(caps)];
}

function formatWorkload({ toolCount, resultBytes, serverCount = 1, isLocked }: Workload): string {
  const servers = serverCount > 1 ? `${serverCount} servers of ` : "";
  const result = resultBytes === MIB ? "1 MiB" : `${resultBytes} B`;
  return `${servers}${formatCount(toolCount)} tools, results of ${result}${isLocked ? ", with `--lock`" : ""}`;
}

export default async function* ({ getSchedule, selectSize, tempDirectory }: Settings): AsyncGenerator<Table> {
  const rows: Row[] = [];
  for (const workload of WORKLOADS.slice(0, selectSize(WORKLOADS.length, 2))) {
    const { toolCount, resultBytes } = workload;
    const server = [process.execPath, resolveScript("server"), `${toolCount}`, `${resultBytes}`];
    const { proxy, relay } = await measureMedians(
      {
        proxy: await createProxySampler(...prepareProxy(workload, server, tempDirectory), true),
        relay: await createProxySampler(
          [resolveScript("relay"), ...server],
          createRefunds(createCaps(toolCount)),
          false,
        ),
      },
      getSchedule(15, 150),
    );
    rows.push({
      label: formatWorkload(workload),
      ours: proxy,
      baseline: ["A relay that parses and forwards", relay],
      target: atMost(1.25),
    });
  }
  yield { title: "A round trip through `checkrein mcp`", rows };
}
