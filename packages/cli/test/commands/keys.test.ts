import { createKey } from "@checkrein/gateway";
import { expect, it } from "vitest";
import { expectUsageError, openShop } from "../helpers/shop.ts";

it("creates a key with a subject and an expiry, and warns when the last admin key is revoked", async () => {
  const shop = await openShop();
  const create = ["keys", "create", "--kind", "admin", "--name", "Dana", "--subject", "u-1", "--expires"];
  expectUsageError(await shop.run(...create, "2001-01-01"), "in the future");
  const { info } = await shop.json(...create, "30d");
  expect(Math.round((info.expiresAt - info.createdAt) / 86_400_000)).toBe(30);
  expect(await shop.runExpectingSuccess("keys")).toMatch(/Dana +admin .* active until \d{4}-\S+ +u-1/);

  const other = await createKey(shop.store, { kind: "admin", name: "root", by: "test" });
  expect((await shop.run("keys", "revoke", other.info.id)).stderr).toBe("");
  expect((await shop.run("keys", "revoke", info.id)).stderr).toContain("the last admin key");
});
