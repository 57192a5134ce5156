import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { openSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import getPort from "get-port";

export const CHECKREIN = fileURLToPath(
  new URL("bin/checkrein.js", import.meta.resolve("checkrein/package.json")),
);

const REPORT_PEAK = `data:text/javascript,import { writeSync } from "node:fs";
  process.on("exit", () => writeSync(3, String(process.resourceUsage().maxRSS * 1024)));`;

export interface CommandCost {
  milliseconds: number;
  peakBytes: number;
}

/** Runs a long command once. It throws unless the command succeeds. */
export function runCommand(args: string[], output: number | "ignore" = "ignore"): CommandCost {
  const start = performance.now();
  const result = spawnSync(process.execPath, ["--import", REPORT_PEAK, CHECKREIN, ...args], {
    stdio: ["ignore", output, "inherit", "pipe"],
  });
  const milliseconds = performance.now() - start;
  if (result.status !== 0) throw new Error(`checkrein ${args.join(" ")} failed.`);
  return { milliseconds, peakBytes: Number(result.output[3]) };
}

export interface Server {
  url: string;
  stop(): Promise<unknown>;
}

/** Starts `program` on a free loopback port, and waits until `/health` responds. Its output goes to `log`. */
export async function startServer(
  program: string,
  createArgs: (port: number) => string[],
  log: string,
): Promise<Server> {
  const port = await getPort({ host: "127.0.0.1" });
  const url = `http://127.0.0.1:${port}`;
  const output = openSync(log, "a");
  const child = spawn(program, createArgs(port), { stdio: ["ignore", output, output] });
  const exited = once(child, "exit");
  process.once("exit", () => child.kill());
  while (!(await fetch(`${url}/health`).catch(() => undefined))?.ok) {
    if (child.exitCode !== null)
      throw new Error(`${child.spawnargs.join(" ")} did not start:\n${readFileSync(log)}`);
    await sleep(10);
  }
  return {
    url,
    stop() {
      child.kill();
      return exited;
    },
  };
}
