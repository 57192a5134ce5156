import { describe, expect, it } from "vitest";
import { startCli } from "../helpers/cli.ts";
import { parseJsonLines, startInBackground } from "../helpers/server.ts";
import { openShop, openShopWithEvents } from "../helpers/shop.ts";

const createRange = (from: number, to: number) =>
  Array.from({ length: to - from }, (_, i) => String(from + i));

describe("events", () => {
  it("pages from either end, and continues from a cursor", async () => {
    const shop = await openShopWithEvents(1300);
    const notes = async (...args: string[]) =>
      parseJsonLines(await shop.runExpectingSuccess("events", "--json", ...args)).map(({ note }) => note);
    expect(await notes("--last", "1000")).toEqual(createRange(300, 1300));
    expect(await notes("--last", "5000", "--follow", "--limit", "1300")).toEqual(createRange(0, 1300));
    const { stderr } = await shop.run("events", "--limit", "501");
    expect(await notes("--after", stderr.trim().split(" ").at(-1))).toEqual(createRange(501, 1300));
  });

  it("streams a log that is larger than its heap", async () => {
    const shop = await openShopWithEvents(20_000, { filler: "lorem ipsum ".repeat(350) });
    const { child, ended } = startCli(["events", "--json"], {
      env: { ...shop.env, NODE_OPTIONS: "--max-old-space-size=64" },
    });
    let bytes = 0;
    child.stdout.removeAllListeners("data").on("data", (text) => {
      bytes += text.length;
    });
    expect(await ended).toMatchObject({ code: 0, stderr: "" });
    expect(bytes).toBeGreaterThan(80e6);
  });

  it("exits without an error when the pipe closes", async () => {
    const { child, ended } = startInBackground(
      ["events", "--follow", "--json"],
      await openShopWithEvents(3000),
    );
    child.stdout.once("data", () => child.stdout.destroy());
    expect(await ended).toMatchObject({ code: 0, stderr: "" });
  });
});

it("escapes recorded control characters, and preserves them in JSON", async () => {
  const shop = await openShop();
  const text = "a\u001b[2Jb\u009b\r\n\u202ec\u007f";
  const waiting = shop.call("refund", { amount: 300, [text]: text }, { user: text });
  const { id } = await shop.waitForApproval();
  await shop.call(text, {}, { user: text });
  await shop.call("refund", { amount: 1 }, { user: text, handler: () => Promise.reject(new Error(text)) });
  await shop.admin.kill({ tool: text, by: text, note: text });

  const commands = [
    ["events"],
    ["events", "--json"],
    ["approvals"],
    ["approvals", "show", id],
    ["stats"],
    ["settle"],
    ["budgets"],
    ["kill", "--list"],
    ["approvals", "show", text],
  ];
  const results = await Promise.all(commands.map((args) => shop.run(...args)));
  for (const { stdout, stderr } of results) {
    expect(stdout + stderr).toContain("a\\u001b[2Jb\\u009b");
    expect(stdout + stderr).not.toMatch(/[^\n -~]/);
  }
  expect(parseJsonLines(results[1].stdout)[0].user).toBe(text);
  await shop.admin.reject(id, { by: "test" });
  await waiting;
});
