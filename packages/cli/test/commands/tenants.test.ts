import { join } from "node:path";
import { connectGuard } from "@checkrein/client";
import { createGuard, loadPolicy } from "@checkrein/core";
import { expect, it, onTestFinished } from "vitest";
import { startServer } from "../helpers/server.ts";
import { expectUsageError, openShop } from "../helpers/shop.ts";

it("creates keys for a tenant, which read, call and stop only that tenant", async () => {
  const shop = await openShop();
  const local = createGuard({
    policy: await loadPolicy(join(shop.cwd, "checkrein.yaml")),
    store: shop.store,
  });
  for (const tenant of ["acme", "globex"])
    await local.hold({ tenant, tool: "wire", args: {}, resumeKey: "k" });
  const [reviewer, agent, filtered, { url }] = await Promise.all([
    shop.json("keys", "create", "--kind", "reviewer", "--name", "mia", "--tenant", "acme"),
    shop.json("keys", "create", "--agent", "shop", "--tenant", "acme"),
    shop.json("approvals", "--tenant", "globex"),
    startServer([], shop),
  ]);
  expect(filtered).toMatchObject([{ tenant: "globex" }]);

  const guard = await connectGuard({ url, key: agent.key });
  onTestFinished(() => guard.close());
  const lookUp = async (tenant) => (await guard.run({ tenant, tool: "look_up", args: {} }, () => 1)).rule;
  expect([await lookUp("acme"), await lookUp("globex"), await lookUp(undefined)]).toEqual([
    undefined,
    "unavailable",
    "unavailable",
  ]);

  shop.env = { CHECKREIN_URL: url, CHECKREIN_KEY: reviewer.key };
  const [table, killAll, ambiguous] = await Promise.all([
    shop.runExpectingSuccess("approvals"),
    shop.run("kill", "--all"),
    shop.run("kill", "--all", "--tenant", "acme"),
  ]);
  expect(table).toMatch(/^ID .* TENANT .*\n.* acme .*\n$/);
  expect(killAll.stderr).toContain("must be one of your tenants: acme");
  expectUsageError(ambiguous, "--tenant goes alone");
  expect(await shop.runExpectingSuccess("kill", "--tenant", "acme", "--tool", "wire")).toContain(
    'tool "wire" in tenant "acme"',
  );
  expect(await shop.admin.approvals()).toMatchObject([{ tenant: "globex" }]);
});
