import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import type { Admin } from "@checkrein/core";
import { describe, expect, it, onTestFinished } from "vitest";
import { closeAfterTest, createSeededRandom, times } from "./helpers.ts";
import { BUDGET, createRefundFixture } from "./refunds.ts";
import type { JournalEntry, WorkerConfig } from "./worker.ts";

export interface SharedStore {
  /** The URL of a built module, which plain Node can import. */
  module: string;
  /** The name of its export that opens a store, given a location. */
  open: string;
  /** A path or URL with no store at it yet. It is called inside each test. */
  location(): string | Promise<string>;
}

const KILL_COUNT = Number(process.env.CHECKREIN_TEST_KILLS ?? 9);
const CONCURRENT_WORKER_COUNT = 3;

/** Several processes on one store, and the journal in which they record their actions. */
class WorkerPool {
  readonly #config: WorkerConfig;

  constructor({ module, open }: SharedStore, location: string) {
    const directory = mkdtempSync(join(tmpdir(), "checkrein-workers-"));
    onTestFinished(() => rmSync(directory, { recursive: true }));
    this.#config = { module, open, location, journal: join(directory, "journal") };
    writeFileSync(this.#config.journal, "");
  }

  /** The workers open the store at the same moment, and start to work at the same moment. */
  async start(count: number, task: Pick<WorkerConfig, "refundCount" | "firstKey">): Promise<ChildProcess[]> {
    const serializedConfig = JSON.stringify({ ...this.#config, ...task });
    const workers = times(count, () =>
      fork(new URL("./worker.js", import.meta.url), [serializedConfig], { execArgv: [] }),
    );
    onTestFinished(() => {
      for (const worker of workers) worker.kill("SIGKILL");
    });
    for (const step of ["open", "work"]) {
      await Promise.all(workers.map(waitUntilReady));
      for (const worker of workers) worker.send(step);
    }
    return workers;
  }

  async race(count: number, refundsEach: number): Promise<void> {
    const workers = await this.start(count, { refundCount: refundsEach });
    const exits = await Promise.all(workers.map((worker) => once(worker, "exit")));
    expect(exits).toEqual(times(count, () => [0, null]));
  }

  readJournal<Type extends JournalEntry["type"]>(type: Type): Extract<JournalEntry, { type: Type }>[] {
    const lines = readFileSync(this.#config.journal, "utf8").split("\n");
    return lines
      .filter((line) => line.startsWith(`{"type":"${type}"`) && line.endsWith("}"))
      .map((line) => JSON.parse(line));
  }

  async openAdmin(): Promise<Admin> {
    const { module, open, location } = this.#config;
    return createRefundFixture(closeAfterTest(await (await import(module))[open](location))).admin;
  }
}

function waitUntilReady(worker: ChildProcess): Promise<unknown> {
  return new Promise((resolve, reject) => {
    worker.once("message", resolve);
    worker.once("exit", (code) =>
      reject(new Error(`A worker exited with code ${code} before it was ready.`)),
    );
  });
}

/** The conformance suite for a store shared by processes. `CHECKREIN_TEST_KILLS` sets the number of kills. */
export function describeProcesses(name: string, shared: SharedStore): void {
  const createPool = async (): Promise<WorkerPool> => new WorkerPool(shared, await shared.location());

  describe(`${name}, shared by processes`, { timeout: 120_000 }, () => {
    it("runs exactly 71 when four processes each race 50 refunds of 7 for a budget of 500", async () => {
      const pool = await createPool();
      await pool.race(4, 50);
      expect(pool.readJournal("unavailable")).toEqual([]);
      expect(pool.readJournal("ran")).toHaveLength(71);
      expect(await (await pool.openAdmin()).verify()).toMatchObject({ ok: true, events: 200 + 71 });
    });

    it("is initialized once when eight processes open it together", async () => {
      const pool = await createPool();
      await pool.race(8, 1);
      const admin = await pool.openAdmin();
      expect(await admin.budgets()).toMatchObject([{ used: "56" }]);
      expect(await admin.verify()).toMatchObject({ ok: true, events: 16 });
    });

    it(`keeps its guarantees through ${KILL_COUNT} kills`, {
      timeout: 60_000 + KILL_COUNT * 10_000,
    }, async () => {
      const pool = await createPool();
      const random = createSeededRandom(7);
      for (let killed = 0; killed < KILL_COUNT; killed += CONCURRENT_WORKER_COUNT) {
        // Each round's workers share their keys, and begin by retrying the last ones of the round before.
        const ranBefore = pool.readJournal("ran");
        const firstKey = Math.max(0, (ranBefore.at(-1)?.key ?? 0) - 16);
        const workers = await pool.start(Math.min(CONCURRENT_WORKER_COUNT, KILL_COUNT - killed), {
          firstKey,
        });
        const exits = workers.map((worker) => once(worker, "exit"));
        await expect
          .poll(() => pool.readJournal("ran").length, { interval: 5, timeout: 30_000 })
          .toBeGreaterThan(ranBefore.length);
        for (const worker of workers) {
          await setTimeout(random() * 60);
          worker.kill("SIGKILL");
        }
        expect(await Promise.all(exits)).toEqual(workers.map(() => [null, "SIGKILL"]));
      }

      const admin = await pool.openAdmin();
      const log = await admin.events();
      const hashes = new Set(log.map(({ hash }) => hash));
      const acknowledged = pool.readJournal("committed");
      expect(acknowledged).not.toEqual([]);
      expect(acknowledged.filter(({ hash }) => !hashes.has(hash))).toEqual([]);

      const events = log.filter(({ verdict }) => verdict === "allow");
      const recorded = new Set(events.map(({ type, call }) => `${type} ${call}`));
      const ran = pool.readJournal("ran");
      expect(ran.filter(({ call }) => !recorded.has(`before ${call}`))).toEqual([]);
      expect(pool.readJournal("finished").filter(({ call }) => !recorded.has(`after ${call}`))).toEqual([]);
      expect(new Set(ran.map(({ key }) => key)).size).toBe(ran.length);

      const allowed = new Map<string | undefined, number>();
      for (const { type, user } of events)
        if (type === "before") allowed.set(user, (allowed.get(user) ?? 0) + 7);
      const budgets = await admin.budgets({ limit: allowed.size + 1 });
      expect(new Map(budgets.map(({ by, used }) => [by, Number(used)]))).toEqual(allowed);
      expect(Math.max(...allowed.values())).toBeLessThanOrEqual(BUDGET);
      expect(await admin.verify()).toMatchObject({ ok: true });
    });
  });
}
