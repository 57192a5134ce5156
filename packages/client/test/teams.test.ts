import { createAdmin, definePolicy } from "@checkrein/core";
import { expect, test } from "vitest";
import { connectAdmin } from "../src/index.ts";
import { createFixture, refund } from "./fixture.ts";

const limits = [{ name: "daily", scope: "policy", sum: "variables.total", max: 100 }];
const policy = definePolicy({
  version: 1,
  variables: { total: "variables.net + 1", net: "args.amount", secret: "'only billing reads this'" },
  agents: {
    support: { declared_tools: { refund: { limits } } },
    billing: { declared_tools: { refund: { limits, require: [{ that: "variables.secret != ''" }] } } },
  },
});

test("agents share a budget through a gateway, and each key gets only its agents' variables", async () => {
  const { url, key, connect, createKeyFor, admin } = await createFixture({ policy });
  const support = await connect();
  const billing = await connect({ key: await createKeyFor({ kind: "agent", agents: ["billing"] }) });
  expect(support.describe({ name: "refund" }).readsArgument(["amount"])).toBe(true);
  expect((await support.run(refund(59), () => "done")).verdict).toBe("allow");
  expect((await billing.run(refund(40), () => "done")).rule).toBe("limits");
  expect(await admin.budgets()).toEqual([
    { sharedBy: ["support", "billing"], limit: "daily", used: "60", max: "100" },
  ]);

  const setup = await fetch(`${url}/v1/setup`, { headers: { authorization: `Bearer ${key}` } });
  expect(Object.keys((await setup.json()).policy.variables)).toEqual(["total", "net"]);
});

test("an admin reads a policy that is defined in code as JSON, unless it is limited to tenants", async () => {
  const { admin, url, store, createKeyFor } = await createFixture({ policy });
  const { files, place } = await admin.policy(policy.digest, { path: "variables.net" });
  expect(files[0].text.split("\n")[place.line - 1]).toContain('"net": "args.amount"');
  expect(await admin.policy("unknown")).toBeUndefined();

  const key = await createKeyFor({ kind: "admin", name: "eli", tenants: ["acme"] });
  for (const scoped of [connectAdmin({ url, key }), createAdmin({ store, tenants: ["acme"] })])
    await expect(scoped.policy(policy.digest)).rejects.toMatchObject({ code: "forbidden" });
});
