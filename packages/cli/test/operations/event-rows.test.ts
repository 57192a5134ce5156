import { expect, test } from "vitest";
import { openShop } from "../helpers/shop.ts";

test("the events table shows a rule's evaluation error", async () => {
  const shop = await openShop();
  await shop.call("expedite", {});
  expect(await shop.runExpectingSuccess("events")).toMatch(/transition: \(args\.id is missing\)/);
});
