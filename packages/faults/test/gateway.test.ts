import { renameSync, rmSync, writeFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { NETWORK_FAULTS } from "../src/balancer.ts";
import { Deployment, TEST_OPTIONS } from "../src/deployment.ts";
import { isBlockedBy, isPaidRefund } from "../src/load.ts";
import { PING, POLICY_VARIANTS } from "../src/workload.ts";

const POLL_OPTIONS = { timeout: 60_000 };

describe("a gateway", TEST_OPTIONS, () => {
  it("tolerates dropped, truncated, delayed and reordered responses", async () => {
    const deployment = new Deployment();
    const { balancer, url } = await deployment.startBalancer([await deployment.startGateway()]);
    const guards = [
      await deployment.connect(url, { timeoutMs: 500 }),
      await deployment.connect(url, { timeoutMs: 500 }),
    ];
    const expectedFaults = NETWORK_FAULTS.flatMap((name) => [
      `${name} /v1/pre-check`,
      `${name} /v1/post-check`,
    ]);

    await deployment.runScenario(guards, async (load) => {
      balancer.injectedFaults.clear();
      balancer.selectFault = () =>
        NETWORK_FAULTS[Math.floor(deployment.random() * NETWORK_FAULTS.length * 3)];
      await load.waitUntilHealthy();
      await expect
        .poll(() => expectedFaults.filter((name) => !balancer.injectedFaults.has(name)), POLL_OPTIONS)
        .toEqual([]);

      const { outcome } = await load.injectDuringCall(async () => {
        balancer.selectFault = () => "drop";
      });
      expect(outcome).toMatchObject({ verdict: "withhold", rule: "unavailable" });
      await load.waitForAttempts(
        "calls whose every response is lost",
        isBlockedBy("unavailable", /did not answer/),
        6,
      );
      balancer.selectFault = () => undefined;
    });
  });

  it("survives a policy that is revised, tightened and broken", async () => {
    const deployment = new Deployment();
    const gateway = await deployment.startGateway();
    const admin = await deployment.openAdmin();

    async function swapPolicy({ text, policy }) {
      writeFileSync(`${deployment.policyFile}.new`, text);
      renameSync(`${deployment.policyFile}.new`, deployment.policyFile);
      const getActiveDigest = async () =>
        (await admin.events({ type: "before", newest: true, limit: 1 }))[0].policy;
      await expect.poll(getActiveDigest, POLL_OPTIONS).toBe(policy.digest);
    }

    async function breakPolicy(damage, report) {
      gateway.log = "";
      damage();
      await expect.poll(() => gateway.log, POLL_OPTIONS).toMatch(report);
      expect(await gateway.getHealth()).toEqual({ code: 200, policy: "stale" });
    }

    await deployment.runScenario([await deployment.connect(gateway.url)], async (load) => {
      await swapPolicy(POLICY_VARIANTS.revised);
      await load.waitForAttempts(
        "the higher cap",
        (attempt) => isPaidRefund(attempt) && attempt.call.args.amount > POLICY_VARIANTS.usual.cap,
      );
      // A call that was allowed under the old policy still gets its result.
      expect((await load.injectDuringCall(() => swapPolicy(POLICY_VARIANTS.strict))).outcome.verdict).toBe(
        "allow",
      );
      await load.waitForAttempts("the lower budget", isBlockedBy("limits", /of 150 /));

      const misspelled = POLICY_VARIANTS.usual.text.replace("max_amount", "max_amout");
      await breakPolicy(() => writeFileSync(deployment.policyFile, misspelled), /stays active.*max_amout/s);
      await breakPolicy(() => writeFileSync(deployment.policyFile, ""), /stays active/);
      await breakPolicy(() => rmSync(deployment.policyFile), /stays active/);
      await load.waitUntilHealthy();
      await load.waitForAttempts(
        "the lower cap",
        (attempt) =>
          isBlockedBy("max_amount")(attempt) && attempt.call.args.amount <= POLICY_VARIANTS.usual.cap,
      );

      await swapPolicy(POLICY_VARIANTS.usual);
      expect(await gateway.getHealth()).toEqual({ code: 200, policy: "current" });
    });
  });

  it("withholds the result of a running tool that is removed from the policy", async () => {
    const deployment = new Deployment();
    const ping = /ping: .*/;
    writeFileSync(
      deployment.policyFile,
      POLICY_VARIANTS.usual.text.replace(ping, "ping: { redact: [email] }"),
    );
    const gateway = await deployment.startGateway();
    const guard = await deployment.connect(gateway.url);

    const outcome = await guard.run(PING, async () => {
      writeFileSync(deployment.policyFile, POLICY_VARIANTS.usual.text.replace(ping, ""));
      await expect.poll(() => gateway.log, POLL_OPTIONS).toContain("Reloaded");
      return "ana@example.com";
    });
    expect(outcome).toMatchObject({ verdict: "withhold", rule: "declared_tools" });
    expect(JSON.stringify([outcome, await (await deployment.openAdmin()).events()])).not.toContain("ana@");
  });
});
