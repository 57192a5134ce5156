import { type ChildProcess, execFile, fork } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

const run = promisify(execFile);
const COMMAND = fileURLToPath(new URL("../node_modules/checkrein/bin/checkrein.js", import.meta.url));
const CLOCK = new URL("../dist/clock.js", import.meta.url).href;

export async function createAgentKey(agent: string, store: string): Promise<string> {
  const { stdout } = await run(process.execPath, [
    COMMAND,
    "keys",
    "create",
    "--agent",
    agent,
    "--store",
    store,
  ]);
  return stdout.trim();
}

/** A `checkrein serve` process, on a free port. */
export class Gateway {
  url = "";
  /** The process's standard error so far. */
  log = "";
  readonly #child: ChildProcess;
  readonly #exit: Promise<unknown[]>;

  constructor(policyFile: string, store: string) {
    const args = [
      "serve",
      "--json",
      "--policy",
      policyFile,
      "--store",
      store,
      "--host",
      "127.0.0.1",
      "--port",
      "0",
    ];
    this.#child = fork(COMMAND, args, { execArgv: ["--import", CLOCK], silent: true });
    this.#exit = once(this.#child, "exit");
    this.#child.stderr?.on("data", (chunk) => {
      this.log += chunk;
    });
  }

  async waitUntilListening(): Promise<this> {
    for await (const line of createInterface(this.#child.stdout as Readable)) {
      this.url = JSON.parse(line).url;
      return this;
    }
    throw new Error(`The gateway did not start:\n${this.log}`);
  }

  async getHealth(): Promise<{ code: number; policy?: string }> {
    const response = await fetch(`${this.url}/health`);
    return { code: response.status, policy: ((await response.json()) as { policy?: string }).policy };
  }

  /** Returns the process's `Date.now()` after the change. */
  async moveClock(offsetMs: number): Promise<number> {
    this.#child.send(offsetMs);
    return (await once(this.#child, "message"))[0];
  }

  /** Makes the process's writes beyond offset `bytes` of any file fail, as on a full disk. */
  async limitFileSize(bytes: number | "unlimited"): Promise<void> {
    await run("prlimit", [`--pid=${this.#child.pid}`, `--fsize=${bytes}:`]);
  }

  /** Returns the exit code, or the signal that ended it. */
  async kill(signal: "SIGTERM" | "SIGKILL"): Promise<unknown> {
    this.#child.kill(signal);
    const [code, exitSignal] = await this.#exit;
    return code ?? exitSignal;
  }
}
