import { type ChildProcess, execFile, spawn, spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { promisify } from "node:util";

const DEBIAN_VERSIONS = "/usr/lib/postgresql";

/** Returns the directory of PostgreSQL's server programs, if they are installed. */
export function findBinaries(): string | undefined {
  const onPath = process.env.PATH?.split(delimiter) ?? [];
  const configured = spawnSync("pg_config", ["--bindir"], { encoding: "utf8" }).stdout?.trim();
  const versions = existsSync(DEBIAN_VERSIONS) ? readdirSync(DEBIAN_VERSIONS) : [];
  const debian = versions.sort((a, b) => Number(b) - Number(a)).map((v) => join(DEBIAN_VERSIONS, v, "bin"));
  return [...onPath, configured, ...debian].find(
    (directory) =>
      directory && ["initdb", "postgres", "pg_basebackup"].every((name) => existsSync(join(directory, name))),
  );
}

/** A temporary PostgreSQL server, on loopback, with its default durability. */
export class Cluster {
  readonly url: string;
  readonly #binaries: string;
  readonly #port: number;
  readonly #owner = getUnprivilegedUser();
  readonly #directory = mkdtempSync(join(tmpdir(), "checkrein-postgres-"));
  readonly #data = join(this.#directory, "data");
  readonly #password: string;
  #server: ChildProcess | undefined;

  static async create(binaries: string): Promise<Cluster> {
    const cluster = new Cluster(binaries, await findFreePort(), randomUUID());
    process.once("exit", cluster.#discard);
    await cluster.#initialize();
    await cluster.start();
    return cluster;
  }

  private constructor(binaries: string, port: number, password: string) {
    this.#password = password;
    this.#binaries = binaries;
    this.#port = port;
    this.url = `postgres://checkrein:${this.#password}@127.0.0.1:${port}/postgres`;
  }

  /** Starts an asynchronous streaming replica of this server. The caller removes it. */
  async createStandby(): Promise<Cluster> {
    const standby = new Cluster(this.#binaries, await findFreePort(), this.#password);
    process.once("exit", standby.#discard);
    await standby.#runProgram("pg_basebackup", ["-d", this.url, "-R", "--checkpoint=fast", "--no-sync"]);
    await standby.start();
    return standby;
  }

  /** Starts the server again after `stop`, with the same data and port. */
  async start(): Promise<void> {
    if (this.#server) return;
    const args = [
      "-D",
      this.#data,
      "-h",
      "127.0.0.1",
      "-p",
      `${this.#port}`,
      "-k",
      "",
      "-c",
      "lc_messages=C",
    ];
    const server = spawn(join(this.#binaries, "postgres"), args, {
      ...this.#owner,
      cwd: this.#directory,
      stdio: ["ignore", "ignore", "pipe"],
    });
    this.#server = server;
    server.once("exit", () => {
      this.#server = undefined;
    });
    await waitUntilReady(server);
  }

  /** `crash` skips the shutdown checkpoint, so the next start has to recover from the write-ahead log. */
  async stop({ crash = false }: { crash?: boolean } = {}): Promise<void> {
    if (!this.#server) return;
    this.#server.kill(crash ? "SIGQUIT" : "SIGINT");
    await once(this.#server, "exit");
  }

  async remove(): Promise<void> {
    await this.stop({ crash: true });
    process.off("exit", this.#discard);
    this.#discard();
  }

  async #initialize(): Promise<void> {
    const passwordFile = join(this.#directory, "password");
    writeFileSync(passwordFile, this.#password);
    const access = ["--username=checkrein", "--auth=scram-sha-256", `--pwfile=${passwordFile}`];
    await this.#runProgram("initdb", [...access, "--encoding=UTF8", "--no-locale", "--no-sync"]);
  }

  async #runProgram(name: string, args: string[]): Promise<void> {
    if (this.#owner) {
      for (const entry of [".", ...readdirSync(this.#directory)])
        chownSync(join(this.#directory, entry), this.#owner.uid, this.#owner.gid);
    }
    const options = { ...this.#owner, cwd: this.#directory };
    await promisify(execFile)(join(this.#binaries, name), ["-D", this.#data, ...args], options);
  }

  readonly #discard = (): void => {
    this.#server?.kill("SIGQUIT");
    rmSync(this.#directory, { recursive: true, force: true, maxRetries: 5 });
  };
}

function waitUntilReady(server: ChildProcess): Promise<void> {
  return new Promise((resolve, reject) => {
    let log = "";
    const onLogChunk = (chunk: Buffer): void => {
      log += chunk;
      if (!/ready to accept (read.only )?connections/.test(log)) return;
      server.stderr?.off("data", onLogChunk).resume();
      resolve();
    };
    server.stderr?.on("data", onLogChunk);
    server.once("error", reject).once("close", () => reject(new Error(`PostgreSQL did not start:\n${log}`)));
  });
}

/** PostgreSQL refuses to run as root. */
function getUnprivilegedUser(): { uid: number; gid: number } | undefined {
  if (process.getuid?.() !== 0) return undefined;
  const getId = (flag: string): number =>
    Number(spawnSync("id", [flag, "nobody"], { encoding: "utf8" }).stdout);
  return { uid: getId("-u"), gid: getId("-g") };
}

async function findFreePort(): Promise<number> {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}
