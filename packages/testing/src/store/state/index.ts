import type { Store } from "@checkrein/core/store";
import { describeApprovalStages } from "./approval-stages.ts";
import { describeBudgets } from "./budgets.ts";
import { describeDeferredCalls } from "./deferred-calls.ts";
import { Fixture } from "./fixture.ts";
import { describeIdentities } from "./identities.ts";
import { describeKills } from "./kills.ts";
import { describePolicyHistory } from "./policy-history.ts";
import { describePruning } from "./pruning.ts";
import { describeRetention } from "./retention.ts";
import { describeTenants } from "./tenants.ts";
import { describeWaiters } from "./waiters.ts";

/** State that must survive policy changes, pruning, wrong clocks and interrupted kills. */
export function describeState(open: () => Promise<Store>): void {
  const createFixture = async (): Promise<Fixture> => new Fixture(await open());
  describeBudgets(createFixture);
  describePruning(createFixture);
  describeRetention(createFixture);
  describeWaiters(createFixture);
  describeApprovalStages(createFixture);
  describePolicyHistory(createFixture);
  describeDeferredCalls(createFixture);
  describeKills(createFixture);
  describeIdentities(createFixture);
  describeTenants(createFixture);
}
