import { runCaseFile } from "@checkrein/core/cases";
import type { Store } from "@checkrein/core/store";
import { describe, expect, it } from "vitest";
import { describeDurable } from "./durable.ts";
import { describeEntries } from "./entries.ts";
import { describeGoverned } from "./governed.ts";
import { closeAfterTest, type StoreFactory, type StoreFixture } from "./helpers.ts";
import { describeLog } from "./log.ts";
import { describeProvenance } from "./provenance.ts";
import { describeSearch } from "./search.ts";
import { describeState } from "./state/index.ts";
import { describeStatistics } from "./statistics.ts";
import { describeFixture, writeFixture } from "./upgrades.ts";
import { describeVerification } from "./verification.ts";

/**
 * The conformance suite for a store. `factory` is called inside each test, so it may clean up with
 * `onTestFinished`. A store is assumed to be durable, and must supply `reopen` and `tamper`, unless
 * `durable` is false.
 */
export function describeStore(name: string, factory: StoreFactory, { durable = true } = {}): void {
  const open = async (): Promise<Store> => closeAfterTest((await factory()).store);

  async function openDurable(): Promise<Required<StoreFixture>> {
    const { store, reopen, tamper } = await factory();
    closeAfterTest(store);
    if (!reopen || !tamper) throw new Error("A durable store's factory must supply `reopen` and `tamper`.");
    return { store, tamper, reopen: async () => closeAfterTest(await reopen()) };
  }

  async function openTwice(): Promise<[Store, Store]> {
    if (!durable) return open().then((store) => [store, store]);
    const { store, reopen } = await openDurable();
    return [store, await reopen()];
  }

  describe(name, () => {
    it("passes the cases on budgets, labels and workflows", async () => {
      const results = await runCaseFile(new URL("../../cases/state.yaml", import.meta.url), { store: open });
      expect(results.filter(({ passed }) => !passed)).toEqual([]);
      expect(results).toHaveLength(9);
    });

    it("passes the cases on tenants and approval stages", async () => {
      const results = await runCaseFile(new URL("../../cases/tenants.yaml", import.meta.url), {
        store: open,
      });
      expect(results).toMatchObject([{ passed: true }, { passed: true }]);
    });

    it("passes the cases on variables, warn mode and shared budgets", async () => {
      const results = await runCaseFile(new URL("../../cases/teams.yaml", import.meta.url), { store: open });
      expect(results.map(({ failure }) => failure)).toEqual([undefined, undefined]);
    });

    describeEntries(open);
    describeLog(open);
    describeSearch(openTwice);
    describeStatistics(open);
    describeVerification(open);
    describeState(open);
    describeGoverned(openTwice);
    describeProvenance(open, openTwice);
    describeFixture("with every kind of state in it", async () => {
      const { store } = await factory();
      await writeFixture(store);
      return store;
    });
    if (durable) describeDurable(openDurable);
  });
}
