import { expect, test } from "vitest";
import { createAdmin, memoryStore } from "../../src/index.ts";
import { recordPolicyActivation } from "../../src/state/policy-history.ts";
import { createPolicy } from "../fixture.ts";

const POLICIES = [0, 1, 2, 3].map((cap) => createPolicy({ pay: { max_amount: cap } }));
const getVersion = (digest) => POLICIES.findIndex((policy) => policy.digest === digest);

/** In `steps`, `a1` starts gateway a with version 1, and `a1>2` reloads it. Gateway `?` has no id. */
async function listChanges(steps) {
  const store = memoryStore();
  for (const step of steps.split(" ")) {
    const versions = step.slice(1).split(">");
    const activation = {
      gatewayId: step[0] === "?" ? undefined : step[0],
      policy: POLICIES[versions.pop()],
      replacedDigest: POLICIES[versions.pop()]?.digest,
    };
    await store.transact((tx) => recordPolicyActivation(tx, activation));
  }
  const events = await createAdmin({ store }).events();
  return events.map((event) => `${getVersion(event.previousPolicy)}>${getVersion(event.policy)}`).join(" ");
}

test.each([
  ["restarts and new gateways", "a1 a1 b1 ?1", ""],
  ["a reload that changes only comments", "a1 a1>1", ""],
  ["a change while stopped, and its rollback", "a1 a2 a2 a1", "1>2 2>1"],
  ["the same without ids", "?1 ?2 ?2 ?1", "1>2 2>1"],
  ["a change that two gateways reload, and its rollback", "a1 b1 a1>2 b1>2 b2>1 a2>1 a1>2", "1>2 2>1 1>2"],
  ["a gateway that is two changes behind", "a1 b1 a1>2 a2>3 b1>2 b2>3", "1>2 2>3"],
  ["a restart before a change reaches that gateway", "a1 b1 a1>2 b1 a2 b1>2", "1>2"],
  ["a rolling deployment to new hosts, and its rollback", "a1 b1 c2 d2 e1 f1", "1>2 2>1"],
  ["a reload that is retried after its commit", "a1 a1>2 a1>2", "1>2"],
])("%s: %s records [%s]", async (_, steps, changes) => {
  expect(await listChanges(steps)).toBe(changes);
});
