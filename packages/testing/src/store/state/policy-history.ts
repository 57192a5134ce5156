import { type Policy, parsePolicy } from "@checkrein/core";
import { recordPolicyActivation } from "@checkrein/core/internal/engine";
import { describe, expect, it } from "vitest";
import { DAY, type Fixture } from "./fixture.ts";

const formatPolicy = (cap: number): string =>
  `version: 1\nagents:\n  clerk:\n    declared_tools:\n      pay: { max_amount: ${cap} } # “é”\n`;

export function describePolicyHistory(open: () => Promise<Fixture>): void {
  describe("policy history", () => {
    it("records one event when gateways race to a policy, and keeps each text through a prune", async () => {
      const fixture = await open();
      const { store, admin } = fixture;
      const [first, second] = [1, 2].map((cap) => parsePolicy(formatPolicy(cap), "p.yaml")) as [
        Policy,
        Policy,
      ];
      const activateAll = (policy: Policy, replacedDigest?: string): Promise<unknown> =>
        Promise.all(
          ["a", "b", "c"].map((gatewayId) =>
            store.transact(
              (tx) => recordPolicyActivation(tx, { policy, gatewayId, replacedDigest }),
              fixture.now,
            ),
          ),
        );
      await activateAll(first);
      await activateAll(second, first.digest);
      expect(await admin.events()).toMatchObject([{ policy: second.digest, previousPolicy: first.digest }]);

      fixture.now += DAY;
      await fixture.pruneAll();
      const path = "agents.clerk.declared_tools.pay.max_amount";
      expect(await admin.policy(first.digest, { path })).toEqual({
        digest: first.digest,
        files: [{ file: "p.yaml", text: formatPolicy(1) }],
        place: { path, file: "p.yaml", line: 5 },
      });
    });

    it("prunes a text once no gateway has run it for 30 days, and stores it again when one does", async () => {
      const fixture = await open();
      const policies = [1, 2].map((cap) => parsePolicy(formatPolicy(cap), "p.yaml"));
      const [first, second] = policies as [Policy, Policy];
      const activate = async (gatewayId: string, policy: Policy): Promise<void> =>
        fixture.store.transact(
          (tx) => recordPolicyActivation(tx, { policy, gatewayId, replacedDigest: undefined }),
          fixture.now,
        );
      async function findTextsAfter(elapsedMs: number): Promise<boolean[]> {
        fixture.now += elapsedMs;
        await fixture.pruneAll();
        return Promise.all(policies.map(async ({ digest }) => Boolean(await fixture.admin.policy(digest))));
      }
      await activate("a", first);
      await activate("b", first);
      await activate("a", second);
      expect(await findTextsAfter(90 * DAY)).toEqual([true, true]);
      await activate("b", second);
      expect(await findTextsAfter(30 * DAY)).toEqual([true, true]);
      expect(await findTextsAfter(DAY)).toEqual([false, true]);
      await activate("b", first);
      expect(await findTextsAfter(90 * DAY)).toEqual([true, true]);
    });
  });
}
