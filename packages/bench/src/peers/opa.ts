import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadPolicy } from "@open-policy-agent/opa-wasm";
import which from "which";
import { type Server, startServer } from "../processes.ts";
import type { Caps, Refund } from "../workload.ts";

export const opa = process.env.CHECKREIN_BENCH_OPA ?? which.sync("opa", { nothrow: true });

// With the caps as data, a decision is one look-up however many tools there are.
const REGO = `package refunds

default allow := false

allow if {
  input.args.amount >= 0
  input.args.amount <= data.caps[input.tool]
}
`;

function writeRego(directory: string): string {
  const path = join(directory, "refunds.rego");
  writeFileSync(path, REGO);
  return path;
}

export async function createOpaWasmEvaluator(
  program: string,
  caps: Caps,
  directory: string,
): Promise<(call: Refund) => boolean> {
  const bundle = join(directory, "bundle.tar.gz");
  execFileSync(program, ["build", "-t", "wasm", "-e", "refunds/allow", "-o", bundle, writeRego(directory)]);
  const policy = await loadPolicy(execFileSync("tar", ["-xzOPf", bundle, "/policy.wasm"]));
  policy.setData({ caps });
  return ({ tool, args }) => policy.evaluate({ tool, args })[0].result;
}

export const OPA_DECISION = "/v1/data/refunds/allow";

/** The server needs no key, and writes its decision log to `log` without fsync. */
export function startOpaServer(program: string, caps: Caps, directory: string, log: string): Promise<Server> {
  const data = join(directory, "data.json");
  writeFileSync(data, JSON.stringify({ caps }));
  const args = [
    ...["run", "--server", "--skip-version-check", "--optimize-store-for-read-speed", "--log-level=error"],
    ...["--set=decision_logs.console=true", writeRego(directory), data],
  ];
  return startServer(program, (port) => [...args, `--addr=127.0.0.1:${port}`], log);
}
