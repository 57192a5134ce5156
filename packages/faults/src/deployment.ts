import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { connectGuard } from "@checkrein/client";
import {
  type Admin,
  type Checkpoint,
  createAdmin,
  createGuard,
  type Guard,
  type Store,
} from "@checkrein/core";
import { postgresStore } from "@checkrein/store-postgres";
import { sqliteStore } from "@checkrein/store-sqlite";
import { createSeededRandom } from "@checkrein/testing/store";
import { expect, onTestFinished, vi } from "vitest";
import { auditStore } from "./audit.ts";
import { Balancer } from "./balancer.ts";
import { createAgentKey, Gateway } from "./gateway.ts";
import { Load } from "./load.ts";
import { AGENT, POLICY_VARIANTS } from "./workload.ts";

const ROUNDS = Number(process.env.CHECKREIN_TEST_ROUNDS ?? 1);
const SEED = Number(process.env.CHECKREIN_TEST_SEED ?? 1);
if (!(Number.isInteger(ROUNDS) && ROUNDS > 0 && Number.isInteger(SEED)))
  throw new Error("CHECKREIN_TEST_ROUNDS and CHECKREIN_TEST_SEED must be integers, with at least 1 round.");

export const TEST_OPTIONS = { timeout: 120_000 + ROUNDS * 120_000 };

/** One test's deployment: a store, and the gateways and guards on it. It is removed after the test. */
export class Deployment {
  readonly random = createSeededRandom(SEED);
  readonly policyFile: string;
  readonly location: string;
  readonly #gateways: Gateway[] = [];
  readonly #balancers: Balancer[] = [];
  #key: Promise<string> | undefined;

  /** Uses SQLite unless `postgresUrl` is set. */
  constructor(postgresUrl?: string) {
    const directory = mkdtempSync(join(tmpdir(), "checkrein-faults-"));
    onTestFinished(() => rmSync(directory, { recursive: true }));
    this.location = postgresUrl ?? join(directory, "store.db");
    this.policyFile = join(directory, "checkrein.yaml");
    writeFileSync(this.policyFile, POLICY_VARIANTS.usual.text);
  }

  async openStore(): Promise<Store> {
    const store = await (this.location.startsWith("postgres") ? postgresStore : sqliteStore)(this.location);
    onTestFinished(() => store.close());
    return store;
  }

  async openAdmin(): Promise<Admin> {
    return createAdmin({ store: await this.openStore() });
  }

  /** A guard in this process, with a connection of its own to the store. */
  async openGuard(): Promise<Guard> {
    return createGuard({ policy: POLICY_VARIANTS.usual.policy, store: await this.openStore() });
  }

  startGateway(): Promise<Gateway> {
    const gateway = new Gateway(this.policyFile, this.location);
    this.#gateways.push(gateway);
    onTestFinished(async () => void (await gateway.kill("SIGKILL")));
    return gateway.waitUntilListening();
  }

  async startBalancer(gateways: Gateway[]): Promise<{ balancer: Balancer; url: string }> {
    const balancer = new Balancer(gateways.map(({ url }) => url));
    this.#balancers.push(balancer);
    onTestFinished(() => balancer.close());
    return { balancer, url: await balancer.listen() };
  }

  async connect(url: string, options: { timeoutMs?: number } = {}): Promise<Guard> {
    this.#key ??= createAgentKey(AGENT, this.location);
    const key = await this.#key;
    // On a busy machine, a short `timeoutMs` can expire without any fault.
    const guard = await vi.waitFor(() => connectGuard({ url, key, ...options }), 60_000);
    onTestFinished(() => guard.close());
    return guard;
  }

  /** Puts the guards under load, runs `round` `ROUNDS` times, and expects the audit to find no violation. */
  async runScenario(guards: Guard[], round: (load: Load) => Promise<void>): Promise<void> {
    const admin = await this.openAdmin();
    const load = new Load(guards, SEED);
    let checkpoint: Checkpoint;
    try {
      await load.waitUntilHealthy();
      ({ checkpoint } = await admin.verify());
      for (let done = 0; done < ROUNDS; done++) {
        await round(load);
        await load.waitUntilHealthy();
      }
    } catch (error) {
      await load.stop(0);
      throw error;
    }
    const failingGuardCount = (await load.stop()).length;

    // A request that timed out may still be in flight, and the audit needs an idle store.
    for (const balancer of this.#balancers) await balancer.close();
    await Promise.all(this.#gateways.map((gateway) => gateway.kill("SIGTERM")));
    const { attempts } = load;
    expect(await auditStore(await this.openAdmin(), { attempts, failingGuardCount, checkpoint })).toEqual({});
  }
}
