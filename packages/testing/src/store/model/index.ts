import fc from "fast-check";
import { expect, it } from "vitest";
import type { StoreFactory } from "../helpers.ts";
import { ScenarioRunner } from "./runner.ts";
import { RARE_STEPS_SCENARIO, scenario } from "./scenarios.ts";

const EXPECTED_COVERAGE = [
  ..."killed invalid_call calls_per_turn deny_tools max_risk grants declared_tools max_amount require".split(
    " ",
  ),
  ..."labels transition limits repeats needs_approval withhold_if replay replayed guidance edited".split(" "),
  "removed approval",
  "pauses",
  "calls an inner guard",
];

interface ModelOptions {
  scenarioCount: number;
  /** For a bounded store: writing this much makes it evict every unpinned entry. */
  evictionBytes?: number;
}

/** `CHECKREIN_TEST_SEED` and `CHECKREIN_TEST_SCENARIOS` select another seed and a longer run. */
export function describeReferenceModel(
  factory: StoreFactory,
  { scenarioCount, evictionBytes = 0 }: ModelOptions,
): void {
  it("agrees with the reference model on random policies, calls and operations", {
    timeout: 600_000,
  }, async () => {
    const coverage = new Set<string | undefined>();
    const property = fc.asyncProperty(scenario, async (generated) => {
      const { store, reopen } = await factory();
      const secondStore = (await reopen?.()) ?? store;
      try {
        await new ScenarioRunner(generated, {
          stores: [store, secondStore],
          evictionBytes,
          coverage,
        }).runScenario();
      } finally {
        await Promise.all([store.close(), secondStore.close()]);
      }
    });
    const { CHECKREIN_TEST_SEED = 1, CHECKREIN_TEST_SCENARIOS = scenarioCount } = process.env;
    await fc.assert(property, {
      examples: [[RARE_STEPS_SCENARIO]],
      seed: Number(CHECKREIN_TEST_SEED),
      numRuns: Number(CHECKREIN_TEST_SCENARIOS),
    });
    expect([...coverage]).toEqual(expect.arrayContaining(EXPECTED_COVERAGE));
  });
}
