import { isPostgresMissing, runSql, startPostgres, type TestPostgres } from "@checkrein/testing/postgres";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { Deployment, TEST_OPTIONS } from "../src/deployment.ts";
import { isBlockedBy } from "../src/load.ts";
import { DAY, moveClocks } from "./clocks.ts";

describe.skipIf(isPostgresMissing({ restartable: true }))("on PostgreSQL", TEST_OPTIONS, () => {
  let server: TestPostgres;
  beforeAll(async () => {
    server = await startPostgres({ restartable: true });
  });
  afterAll(() => server?.close());

  it("survives a crash and a restart of the server", async () => {
    const deployment = new Deployment(await server.createDatabase());
    const gateway = await deployment.startGateway();
    const guards = [await deployment.openGuard(), await deployment.connect(gateway.url)];
    const getStartTime = () => runSql(deployment.location, "select pg_postmaster_start_time()::text");

    await deployment.runScenario(guards, async (load) => {
      for (const crash of [true, false]) {
        const before = await getStartTime();
        const { outcome } = await load.injectDuringCall(() => server.cluster.stop({ crash }));
        expect(outcome).toMatchObject({ verdict: "withhold", rule: "unavailable" });
        const down = isBlockedBy("unavailable", /PostgreSQL store cannot be reached/);
        await Promise.all(guards.map((guard) => load.waitForAttempts("the store down", down, 3, guard)));
        expect(await gateway.getHealth()).toMatchObject({ code: 503 });

        await server.cluster.start();
        await load.waitUntilHealthy();
        expect(await getStartTime()).not.toEqual(before);
      }
    });
  });

  it("tolerates SIGKILL of one of two gateways", async () => {
    const deployment = new Deployment(await server.createDatabase());
    const gateways = await Promise.all([deployment.startGateway(), deployment.startGateway()]);
    const { balancer, url } = await deployment.startBalancer(gateways);

    await deployment.runScenario(
      [await deployment.connect(url), await deployment.connect(url)],
      async (load) => {
        const [victim, survivor] = gateways.splice(0);
        // With the other out of rotation, the call in flight was started by the gateway that dies.
        balancer.gateways.delete(survivor.url);
        await load.waitUntilHealthy();
        const { outcome } = await load.injectDuringCall(async () => {
          balancer.gateways.add(survivor.url);
          expect(await victim.kill("SIGKILL")).toBe("SIGKILL");
          await expect.poll(() => [...balancer.gateways], { timeout: 60_000 }).toEqual([survivor.url]);
        });
        expect(outcome).toEqual({ verdict: "allow", result: "done" });

        const replacement = await deployment.startGateway();
        balancer.gateways.add(replacement.url);
        gateways.push(survivor, replacement);
      },
    );
  });

  it("uses the database's clock regardless of the other clocks' offsets", async () => {
    const deployment = new Deployment(await server.createDatabase());
    const start = Date.now();
    await moveClocks(deployment, [30 * DAY, -30 * DAY]);
    const times = (await (await deployment.openAdmin()).events()).map(({ time }) => time);
    expect(times.filter((time) => Math.abs(time - start) > DAY)).toEqual([]);
  });
});
