import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { openShop } from "../helpers/shop.ts";

it("lists the fullest budget with the policy's current maximum, and looks one up", async () => {
  const shop = await openShop();
  for (const [user, amount] of Object.entries({ ann: 10, bob: 90 }))
    await shop.call("refund", { amount }, { user });
  const policyFile = join(shop.cwd, "checkrein.yaml");
  writeFileSync(policyFile, readFileSync(policyFile, "utf8").replace("max: 2000", "max: 100"));
  expect(await shop.runExpectingSuccess("budgets", "--limit", "1")).toMatch(/per-day +bob +90 +100 +1d\n$/);
  expect(await shop.json("budgets", "--for", "ann")).toMatchObject([{ by: "ann", used: "10" }]);
});
