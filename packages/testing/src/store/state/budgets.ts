import { describe, expect, it } from "vitest";
import { START } from "../helpers.ts";
import { DAY, type Fixture } from "./fixture.ts";

export function describeBudgets(createFixture: () => Promise<Fixture>): void {
  describe("budgets", () => {
    it.each(["30d", undefined])(
      "keeps the charges of per: %s when another policy has per: 1d",
      async (per) => {
        const fixture = await createFixture();
        await fixture.pay(400, per);
        fixture.now += 2 * DAY;
        expect(await fixture.pay(100, "1d")).toBe("allow");
        fixture.now += 2 * DAY;
        await fixture.pruneAll();
        expect([await fixture.pay(1, per), await fixture.pay(500, "1d")]).toEqual(["limits", "allow"]);
      },
    );

    it.each(["30d", undefined])(
      "counts earlier charges after a prune, once per: 1d becomes %s",
      async (per) => {
        const fixture = await createFixture();
        await fixture.pay(500, "1d");
        fixture.now += 2 * DAY;
        await fixture.pruneAll();
        expect(await fixture.pay(1, per)).toBe("limits");
        expect(await fixture.admin.budgets()).toMatchObject([{ used: "500" }]);
      },
    );

    it.each([
      ["call", (fixture: Fixture) => fixture.pay(0, "30d")],
      ["prune", (fixture: Fixture) => fixture.pruneAll()],
    ])("loses no charge to a %s whose clock is a year ahead", async (_, runOperation) => {
      const fixture = await createFixture();
      await fixture.pay(500, "30d");
      fixture.now = START + 365 * DAY;
      await runOperation(fixture);
      fixture.now = START + DAY;
      expect(await fixture.pay(1, "30d")).toBe("limits");
      fixture.now = START + 30 * DAY;
      expect(await fixture.pay(500, "30d")).toBe("allow");
    });

    it("expires a charge dated a year ahead, and later ones, one window after the clock is corrected", async () => {
      const fixture = await createFixture();
      fixture.now = START + 365 * DAY;
      await fixture.pay(300, "1d");
      fixture.now = START;
      expect([await fixture.pay(201, "1d"), await fixture.pay(200, "1d")]).toEqual(["limits", "allow"]);
      fixture.now = START + DAY - 1;
      expect(await fixture.pay(1, "1d")).toBe("limits");
      for (const day of [1, 2, 365]) {
        fixture.now = START + day * DAY;
        expect([await fixture.pay(500, "1d"), await fixture.pay(1, "1d")]).toEqual(["allow", "limits"]);
      }
    });
  });
}
