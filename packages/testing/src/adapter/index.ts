import { createAdmin, createGuard } from "@checkrein/core";
import { describe } from "vitest";
import { registerApprovalTests } from "./approvals.ts";
import { registerCancellationTests } from "./cancellation.ts";
import { registerCombinationTests } from "./combinations.ts";
import { registerDeferralTests } from "./deferral.ts";
import type { AdapterDriver, GuardFactory } from "./driver.ts";
import { createSuite } from "./fixture.ts";
import { registerHistoryTests } from "./history.ts";
import { registerPauseTests } from "./pauses.ts";
import { registerProvenanceTests } from "./provenance.ts";
import { registerResultTests } from "./results.ts";
import { registerStateTests } from "./state.ts";
import { registerTenantTests } from "./tenants.ts";
import { registerTurnTests } from "./turns.ts";
import { registerVerdictTests } from "./verdicts.ts";

export type * from "./driver.ts";

const createLocalGuard: GuardFactory = ({ policy, hooks, store }) => ({
  guard: createGuard({ policy, store, ...hooks }),
  admin: createAdmin({ store }),
});

/** Registers the tests that every adapter passes. Call it at the top level of a test file. */
export function describeAdapter(driver: AdapterDriver, guardFactory: GuardFactory = createLocalGuard): void {
  const suite = createSuite(driver, guardFactory);
  describe(`${driver.name} conforms`, () => {
    describe("verdicts", () => registerVerdictTests(suite));
    describe("turns", () => registerTurnTests(suite));
    describe("state", () => registerStateTests(suite));
    describe("approvals", () => registerApprovalTests(suite));
    describe("pauses", () => registerPauseTests(suite));
    describe("deferral", () => registerDeferralTests(suite));
    describe("cancellation", () => registerCancellationTests(suite));
    describe("history", () => registerHistoryTests(suite));
    describe("provenance", () => registerProvenanceTests(suite));
    describe("tenants", () => registerTenantTests(suite));
    describe("results", () => registerResultTests(suite));
    describe("combinations", () => registerCombinationTests(suite));
  });
}
