import { expect, test, vi } from "vitest";
import { cacheByItems } from "../../src/util/cache.ts";

test("cacheByItems computes again only after an item is added, replaced or removed", () => {
  const compute = vi.fn((items) => items.join());
  const getText = cacheByItems(compute);
  const items = ["a"];
  const texts = [getText(items), getText(items)];
  for (const change of [() => items.push("b"), () => items.fill("c", 1), () => items.pop()]) {
    change();
    texts.push(getText(items), getText(items));
  }
  expect(texts).toEqual(["a", "a", "a,b", "a,b", "a,c", "a,c", "a", "a"]);
  expect(compute).toHaveBeenCalledTimes(4);
});
