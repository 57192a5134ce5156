import { connectGuard } from "@checkrein/client";
import { createKey, createSignInLink } from "@checkrein/gateway";
import { isPostgresMissing, startPostgres, type TestPostgres } from "@checkrein/testing/postgres";
import { afterAll, describe, expect, it, onTestFinished } from "vitest";
import { parseJsonLines, startInBackground, startServer } from "../helpers/server.ts";
import { expectUsageError, openShop } from "../helpers/shop.ts";

let postgres: TestPostgres | undefined;
afterAll(() => postgres?.close());

async function openOnPostgres() {
  postgres ??= await startPostgres();
  return openShop(await postgres.createDatabase());
}

async function openAtGateway() {
  const shop = await openShop();
  const { url } = await startServer([], shop);
  const admin = await createKey(shop.store, { kind: "admin", name: "dana", roles: ["finance"], by: "test" });
  const agent = await createKey(shop.store, { kind: "agent", agents: ["shop"], by: "test" });
  shop.env = { CHECKREIN_URL: url, CHECKREIN_KEY: admin.key };
  shop.guard = await connectGuard({ url, key: agent.key });
  onTestFinished(() => shop.guard.close());
  return shop;
}

const crash = () => {
  throw new Error("The bank hung up.");
};

describe.for([
  { name: "SQLite", open: () => openShop() },
  { name: "PostgreSQL", open: openOnPostgres, missing: isPostgresMissing() },
  { name: "a gateway", open: openAtGateway },
])("on $name", ({ open, missing }) => {
  it.skipIf(missing)("approves, stops and resumes from another process", async () => {
    const shop = await open();
    const role = shop.env.CHECKREIN_URL ? [] : ["--role", "finance"];
    const follower = startInBackground(["events", "--follow", "--json"], shop);

    const waiting = shop.call("refund", { order: "O-1", amount: 300 });
    const { id } = await shop.waitForApproval();
    expect(await shop.runExpectingSuccess("approvals")).toMatch(
      new RegExp(`${id} +pending +shop +ann +refund +.*300`),
    );
    await shop.runExpectingSuccess(
      "approvals",
      "approve",
      id,
      ...role,
      "--by",
      "dana",
      "--edit",
      '{"amount":250}',
      "--note",
      "Less postage.",
    );
    expect(await waiting).toMatchObject({ verdict: "allow", result: { order: "O-1", amount: 250 } });
    expect(await shop.runExpectingSuccess("approvals", "show", id)).toMatch(
      /Approved by +dana at .*with an edit: Less postage.*Original .*"amount":300.*"amount": 250/s,
    );

    await shop.runExpectingSuccess("kill", "--user", "ann", "--by", "dana", "--note", "Fraud?");
    expect(await shop.call("look_up")).toMatchObject({ verdict: "block", rule: "killed" });
    expect(await shop.runExpectingSuccess("kill", "--list")).toMatch(/user "ann" .* dana +Fraud\?/);
    await shop.runExpectingSuccess("resume", "--user", "ann");
    expect(await shop.call("look_up")).toMatchObject({ verdict: "allow" });

    await follower.printed(/"after".*look_up.*\n/);
    expect(parseJsonLines(follower.output.stdout)).toEqual(await shop.admin.events());
  });

  it.skipIf(missing)("settles, counts, verifies and prunes", async () => {
    const shop = await open();
    await shop.call("refund", { amount: 40 });
    await shop.call("refund", { amount: 5000 });
    await shop.call("refund", { amount: 25 }, { handler: crash });
    await shop.call("expedite", { id: 7 }, { handler: crash });
    const [refund, move] = await shop.admin.unsettled();
    expect(await shop.admin.unsettled({ after: refund.id })).toEqual([move]);

    expect(await shop.runExpectingSuccess("settle")).toMatch(
      /25 of per-day for ann\n.*order 7 from open to expedited/,
    );
    await shop.runExpectingSuccess("settle", refund.id, "--not-done");
    await shop.runExpectingSuccess("settle", move.id, "--done");
    expect(await shop.runExpectingSuccess("budgets")).toMatch(/shop +per-day +ann +40 +2000 +1d/);
    await shop.runExpectingSuccess("workflow", "set", "order", "7", "--state", "closed");
    expect(await shop.runExpectingSuccess("workflow", "show", "order", "7")).toMatch(
      /State: closed.*open +expedited.*expedited +closed/s,
    );
    expect(await shop.runExpectingSuccess("stats", "--since", "1h")).toMatch(
      /4 calls, 1 refused \(25%\).*max_amount +1 +25%/s,
    );
    expect(await shop.runExpectingSuccess("events", "--verdict", "block")).toMatch(
      /^TIME.*\n.*refund +block +max_amount: .*\n$/,
    );

    const { length } = await shop.admin.events();
    expect(await shop.json("verify", "--save", "heads.json")).toMatchObject({ ok: true, events: length });
    expect(await shop.json("prune", "--before", "1ms")).toMatchObject({ events: length });
    expect(await shop.runExpectingSuccess("verify", "--checkpoint", "heads.json")).toContain(
      "verifies against the checkpoint: 2 events",
    );
  });

  it.skipIf(missing)("creates, lists and revokes a key", async () => {
    const shop = await open();
    const key = await shop.runExpectingSuccess(
      "keys",
      "create",
      "--kind",
      "reviewer",
      "--name",
      "lee",
      "--role",
      "finance",
    );
    expect(key).toMatch(/^ckr_[\w-]{43}\n$/);
    const made = (await shop.json("keys")).at(-1);
    expect(made).toMatchObject({ name: "lee", roles: ["finance"], hint: key.trim().slice(-4) });
    expect(await shop.json("keys", "revoke", made.id)).toMatchObject({
      id: made.id,
      revokedAt: expect.any(Number),
    });
    await createSignInLink(shop.store, { url: "http://127.0.0.1" });
    expect(await shop.runExpectingSuccess("keys", "revoke-links")).toMatch(
      /^Revoked [12] unused links? and ended 0 sessions/,
    );
  });
});

it("names the store when a list is empty", async () => {
  const shop = await openShop();
  expect(await shop.runExpectingSuccess("approvals")).toBe(`No approval is pending in ${shop.location}.\n`);
  expectUsageError(await shop.run("approvals", "show", "x"), `no approval x in ${shop.location}`);
});

it("warns of a key for an agent that the policy lacks, and still creates it", async () => {
  const shop = await openShop();
  const create = (...args: string[]) => shop.run("keys", "create", "--agent", ...args);
  expect(await create("shpo")).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^ckr_\S+\n$/),
    stderr: expect.stringContaining('checkrein.yaml has no agent "shpo". Did you mean "shop"?'),
  });
  expect((await create("shop")).stderr).not.toContain("warning");
  expect((await create("shop", "--policy", "missing.yaml")).stderr).toContain("names were not checked");
});

describe("approvals", () => {
  it("enforces the policy's roles, rejects a misspelt edit, and rejects a call", async () => {
    const shop = await openShop();
    const waiting = shop.call("refund", { amount: 300 });
    const { id } = await shop.waitForApproval();
    expectUsageError(await shop.run("approvals", "approve", id), "may not approve");
    expectUsageError(
      await shop.run("approvals", "approve", id, "--role", "finance", "--edit", '{"amout":1}'),
      'no argument "amout"',
    );
    await shop.runExpectingSuccess("approvals", "reject", id, "--note", "Refunded already.");
    expect(await waiting).toMatchObject({
      verdict: "block",
      reason: expect.stringContaining("Refunded already"),
    });
  });

  it("rejects an edit that the policy would block, and retracts an approval", async () => {
    const shop = await openShop();
    void shop.call("refund", { amount: 300 });
    const refund = await shop.waitForApproval();
    const edit = ["--role", "finance", "--edit", '{"amount":1500}'];
    expectUsageError(await shop.run("approvals", "approve", refund.id, ...edit), "over the cap of 1000");
    await shop.admin.reject(refund.id, { by: "dana" });

    void shop.call("wire");
    const { id } = await shop.waitForApproval();
    await shop.admin.approve(id, { by: "dana" });
    expect(await shop.runExpectingSuccess("approvals", "retract", id, "--by", "dana")).toBe(
      "Retracted your approval of wire. It is now pending.\nIt waits for 2 more people.\n",
    );
  });

  it("does not round a long integer in an edit", async () => {
    const shop = await openShop();
    const waiting = shop.call("wire", { to: "ann" });
    const { id } = await shop.waitForApproval();
    await shop.runExpectingSuccess(
      "approvals",
      "approve",
      id,
      "--by",
      "lee",
      "--args",
      '{"to":9007199254740993}',
    );
    await shop.runExpectingSuccess("approvals", "approve", id, "--by", "dana", "--revision", "1");
    expect(await waiting).toMatchObject({ result: { to: "9007199254740993" } });
  });

  it("does not approve an edit that the reviewer has not seen", async () => {
    const shop = await openShop();
    const waiting = shop.call("wire", { to: "ann" });
    const { id } = await shop.waitForApproval();
    expect(
      await shop.runExpectingSuccess("approvals", "approve", id, "--by", "lee", "--args", '{"to":"lee"}'),
    ).toContain("1 more person");
    expectUsageError(await shop.run("approvals", "approve", id, "--by", "dana"), "--revision 1");
    await shop.runExpectingSuccess("approvals", "approve", id, "--by", "dana", "--revision", "1");
    expect(await waiting).toMatchObject({ result: { to: "lee" } });
  });
});

describe("the kill switch", () => {
  it("warns of a name that no call has used, and lists the switches that remain on", async () => {
    const shop = await openShop();
    await shop.call("look_up");
    expect((await shop.run("kill", "--agent", "Shop")).stderr).toContain("check the spelling");
    expect((await shop.run("kill", "--all")).stderr).toBe("");
    expect(await shop.call("look_up")).toMatchObject({ rule: "killed" });
    expect(await shop.runExpectingSuccess("resume", "--all")).toContain('Still stopped: agent "Shop"');
  });
});
