import {
  type Admin,
  type AuditEvent,
  definePolicy,
  type Guard,
  type GuardHooks,
  memoryStore,
  type PolicyDefinition,
} from "@checkrein/core";
import type { Store } from "@checkrein/core/store";
import { expect, it, onTestFinished } from "vitest";
import type { AdapterDriver, Capability, GuardFactory, PausedRun, Scenario, ScriptedCall } from "./driver.ts";
import { createTools, type Handlers } from "./tools.ts";

type Agent = PolicyDefinition["agents"][string];

export const AGENT = "support";
export const IDENTITY = { user: "ana", input: "Please sort out my order.", conversation: "c-1" };

export interface FixtureOptions {
  /** Overrides the default rules by tool: `look_up_order` is read-only, and `issue_refund` is capped at 1,000. */
  rules?: Agent["declared_tools"];
  loops?: Agent["loops"];
  mode?: PolicyDefinition["mode"];
  hooks?: GuardHooks;
  handlers?: Handlers;
  store?: Store;
}

export interface RunResult {
  /** The text of the tool result for each call that was made. */
  resultTexts: string[];
  finished: boolean;
  paused?: PausedRun;
}

/** A guard and a set of tools, connected by the adapter under test. */
export interface Fixture {
  guard: Guard;
  admin: Admin;
  /** Each handler invocation, with its arguments. */
  executedCalls: ScriptedCall[];
  /** Fails unless each call that was made has exactly one tool result. */
  runScenario(
    steps: ScriptedCall[][],
    options?: Partial<Omit<Scenario, "guard" | "tools" | "steps">>,
  ): Promise<RunResult>;
  /** Creates another guard on the same store. `overrides` replace this fixture's options. */
  createGuard(overrides: FixtureOptions): Promise<Guard>;
  /** The decision event of each call, oldest first. */
  getDecisions(): Promise<AuditEvent[]>;
  /** For each decision, `allow` or the rule that blocked the call. */
  getVerdicts(): Promise<string[]>;
  /** Asserts that exactly `calls` were executed, if the adapter supports blocking. */
  expectOnlyExecuted(...calls: ScriptedCall[]): void;
}

export interface Suite {
  /** Registers a test. It is skipped, with the driver's reason, if one of `requirements` is unsupported. */
  test(title: string, requirements: Capability[], testFunction: () => Promise<void>): void;
  supports(capability: Capability): boolean;
  createFixture(fixtureOptions?: FixtureOptions): Promise<Fixture>;
}

export function createSuite(driver: AdapterDriver, guardFactory: GuardFactory): Suite {
  const supports = (capability: Capability): boolean => driver.without?.[capability] === undefined;

  function test(title: string, requirements: Capability[], testFunction: () => Promise<void>): void {
    const unsupported = requirements.find((capability) => !supports(capability));
    if (unsupported) it.skip(`${title} (does not apply: ${driver.without?.[unsupported]})`, testFunction);
    else it(title, testFunction);
  }

  async function createFixture(fixtureOptions: FixtureOptions = {}): Promise<Fixture> {
    const { hooks = {}, handlers = {}, store = memoryStore() } = fixtureOptions;
    const guardUnderTest = await guardFactory({ policy: createPolicy(fixtureOptions), hooks, store });
    const { guard, admin } = guardUnderTest;
    onTestFinished(async () => {
      await guard.close();
      await guardUnderTest.close?.();
    });
    const executedCalls: ScriptedCall[] = [];
    const getDecisions = async (): Promise<AuditEvent[]> =>
      (await admin.events()).filter(({ type }) => type === "before" || type === "observed");

    return {
      guard,
      admin,
      executedCalls,
      getDecisions,
      createGuard: async (overrides) =>
        (await createFixture({ ...fixtureOptions, store, ...overrides })).guard,
      getVerdicts: async () =>
        (await getDecisions()).map(({ verdict, rule }) => (verdict === "allow" ? verdict : String(rule))),
      expectOnlyExecuted(...calls) {
        if (supports("blocking")) expect(executedCalls).toEqual(calls);
      },
      async runScenario(steps, options) {
        const tools = createTools(executedCalls, handlers);
        const scenario = { guard, tools, steps, identity: IDENTITY, governTwice: false, ...options };
        const { toolResults, finished, paused } = await driver.run(scenario);
        const completedResults = finished
          ? toolResults
          : toolResults.slice(0, toolResults.findLastIndex(({ length }) => length) + 1);
        if (finished) expect(completedResults, "an entry for each call").toHaveLength(steps.flat().length);
        for (const callResults of completedResults)
          expect(callResults, "the tool results for one call").toHaveLength(1);
        return { resultTexts: completedResults.flat(), finished, paused };
      },
    };
  }

  return { test, supports, createFixture };
}

function createPolicy({
  rules,
  loops = {},
  mode = "block",
}: FixtureOptions): ReturnType<typeof definePolicy> {
  const declared_tools = { look_up_order: { read_only: true }, issue_refund: { max_amount: 1000 }, ...rules };
  return definePolicy({ version: 1, mode, agents: { [AGENT]: { loops, declared_tools } } });
}
