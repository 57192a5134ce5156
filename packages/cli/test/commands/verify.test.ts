import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createAdmin } from "@checkrein/core";
import { sqliteStore } from "@checkrein/store-sqlite";
import { describe, expect, it } from "vitest";
import { startServer } from "../helpers/server.ts";
import { expectUsageError, openShop, openShopWithEvents } from "../helpers/shop.ts";

describe("verify", () => {
  it("names an edited event, exits with 1, and stores the failure for a gateway", async () => {
    const shop = await openShop();
    await shop.call("look_up", { order: "O-1001" });
    await shop.store.close();
    writeFileSync(
      shop.location,
      readFileSync(shop.location, "latin1").replaceAll("O-1001", "O-2002"),
      "latin1",
    );
    expect(await shop.run("verify")).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/Event 1 of chain .* was edited/),
    });

    const { url, signInLink } = await startServer([], shop);
    const body = JSON.stringify({ token: signInLink.split("#token=")[1] });
    const { headers } = await fetch(`${url}/v1/session`, { method: "POST", body });
    const response = await fetch(`${url}/v1/verify`, { headers: { cookie: headers.getSetCookie()[0] } });
    expect((await response.json()).last.verification).toMatchObject({
      ok: false,
      problem: { kind: "edited" },
    });
  });

  it("checks a checkpoint before replacing it, and replaces nothing else", async () => {
    const shop = await openShopWithEvents(3);
    const replaced = await sqliteStore(join(shop.cwd, "replaced.db"));
    await createAdmin({ store: replaced }).kill({ by: "test" });
    await replaced.close();
    await shop.runExpectingSuccess("verify", "--save", "heads.json");
    const saved = `\ufeff${readFileSync(join(shop.cwd, "heads.json"), "utf8")}\r\n`;
    writeFileSync(join(shop.cwd, "heads.json"), saved);

    const outcome = await shop.run("verify", "--store", "replaced.db", "--save", "heads.json");
    expect(outcome).toMatchObject({ code: 1, stdout: expect.stringContaining("is missing") });
    expect(readFileSync(join(shop.cwd, "heads.json"), "utf8")).toBe(saved);
    expectUsageError(await shop.run("verify", "--save", "checkrein.yaml"), "as a checkpoint");
  });
});
