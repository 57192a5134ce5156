import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { createGuard, memoryStore, parsePolicy } from "../../src/index.ts";
import { getVerdict, HOUR, MINUTE, START } from "../fixture.ts";

const page = readFileSync(new URL("../../../../docs/recipes.md", import.meta.url), "utf8");

/** A test of the policy under a heading. `is` makes a call, and expects its verdict. */
function recipe(heading, play) {
  test(heading, () => {
    const policy = parsePolicy(page.split(`## ${heading}`)[1].split(/```(?:yaml)?/)[1]);
    const world = { now: START, answers: [] };
    const hooks = { now: () => world.now, approver: () => world.answers };
    const guard = createGuard({ policy, store: memoryStore(), ...hooks });
    async function expectVerdict(verdict, tool, args, { handler = () => "done", ...caller } = {}) {
      const call = { tool, args, user: "ana", conversation: "c1", turn: "t1", ...caller };
      expect(await getVerdict(guard.run(call, handler)), JSON.stringify(call)).toBe(verdict);
    }
    return play(expectVerdict, world);
  });
}

recipe("Refund no more than the order cost", async (expectVerdict) => {
  const order = (customer) => ({ handler: () => ({ id: "O-1", customer, total: 50 }) });
  await expectVerdict("block require", "issue_refund", { order_id: "O-1", amount: 1 });
  for (const order_id of ["O-1", "o-1"])
    await expectVerdict("allow", "look_up_order", { order_id }, order("ana"));
  await expectVerdict("allow", "issue_refund", { order_id: "O-1", amount: 30 });
  await expectVerdict("block limits", "issue_refund", { order_id: "o-1", amount: 20.01 });
  await expectVerdict("block limits", "issue_refund", { order_id: "o-1", amount: -1 });
  await expectVerdict("allow", "issue_refund", { order_id: "o-1", amount: 20 });
  await expectVerdict("allow", "look_up_order", { order_id: "O-2" }, order("ben"));
  await expectVerdict("block require", "issue_refund", { order_id: "O-2", amount: 0 });
});

recipe("One daily budget for two tools", async (expectVerdict, world) => {
  await expectVerdict("allow", "issue_refund", { amount: 300 });
  await expectVerdict("block limits", "send_voucher", { value: 201 });
  await expectVerdict("allow", "send_voucher", { value: 201 }, { user: "ben" });
  world.now += 24 * HOUR;
  await expectVerdict("allow", "send_voucher", { value: 500 });
});

recipe("Do something once", async (expectVerdict, world) => {
  await expectVerdict("allow", "grant_trial", {}, { handler: () => Promise.reject(new Error("Declined.")) });
  await expectVerdict("allow", "grant_trial", {});
  world.now += 100_000 * HOUR;
  await expectVerdict("block limits", "grant_trial", {}, { conversation: "c2" });
  await expectVerdict("allow", "grant_trial", {}, { user: "ben" });
});

recipe("Pay each invoice once", async (expectVerdict, world) => {
  const pay = (verdict, amount, invoice, { id = "acme", approved = true, ...caller } = {}) => {
    const context = { invoice: invoice && { total: amount, supplier: { id, approved }, ...invoice } };
    return expectVerdict(verdict, "pay_invoice", { amount }, { context, turn: undefined, ...caller });
  };
  await pay("block require", 400, null);
  await pay("block require", 400, { number: "7" }, { approved: false });
  await pay("block require", 399, { number: "7", total: 400 });
  await pay("allow", 400, { number: "7" });
  await pay("block limits", 400, { number: "7" }, { conversation: "c2" });
  await pay("allow", 400, { number: "7" }, { id: "globex" });
  world.answers = { approved: false, by: "dana" };
  await pay("block needs_approval", 4000, { number: "8" });
  world.answers = { approved: true, by: "dana" };
  await pay("allow", 4000, { number: "8" });
  await pay("block limits", 201, { number: "9" });
  world.now += 25 * HOUR;
  await pay("allow", 201, { number: "9" });
  await pay("block limits", 400, { number: "7" });
});

recipe("Lose rights after reading untrusted text", async (expectVerdict) => {
  await expectVerdict("allow", "send_email", { to: "eve@other.test" });
  await expectVerdict("allow", "read_inbox", {});
  await expectVerdict("allow", "send_email", { to: "Ben <ben@ACME.test>" });
  for (const to of ["eve@other.test", "ben@acme.test, eve@other.test", "eve@acme.test.other.test", ""])
    await expectVerdict("block require", "send_email", { to });
  await expectVerdict("block require", "send_email", { to: "ben@acme.test" }, { conversation: undefined });
});

recipe("Restrict paths and hosts", async (expectVerdict) => {
  await expectVerdict("allow", "read_file", { path: "/srv/docs/a.md" });
  for (const path of ["/srv/docs/../keys", "/srv/docs-old/a.md", "a.md"])
    await expectVerdict("block require", "read_file", { path });
  await expectVerdict("allow", "fetch_page", { url: "https://DOCS.acme.test/a" });
  for (const url of ["https://docs.acme.test@other.test/", "https://docs.acme.test.other.test/", "/a"])
    await expectVerdict("block require", "fetch_page", { url });
});

recipe("Two people for large payments, in office hours", async (expectVerdict, world) => {
  const signed = (...names) => names.map((by) => ({ approved: true, by, roles: ["finance"] }));
  await expectVerdict("allow", "send_payment", { amount: 5000 });
  await expectVerdict("block max_amount", "send_payment", { amount: 50_001 });
  world.answers = signed("ana", "dana");
  await expectVerdict("block needs_approval", "send_payment", { amount: 5001 });
  world.answers = signed("dana", "eli");
  await expectVerdict("allow", "send_payment", { amount: 5001 });
  for (const [time, verdict] of Object.entries({
    "2027-01-04T08:59Z": "block require",
    "2027-01-04T17:00Z": "block require",
    "2027-01-09T12:00Z": "block require",
    "2027-01-10T12:00Z": "block require",
    "2027-07-09T08:00Z": "allow",
  })) {
    world.now = Date.parse(time);
    await expectVerdict(verdict, "send_payment", { amount: 1 });
  }
});

recipe("Cap a basket", async (expectVerdict) => {
  const basket = (...items) => ({ items: items.map(([price, quantity]) => ({ price, quantity })) });
  await expectVerdict("allow", "place_order", basket([999.9, 2], [0.1, 2]));
  await expectVerdict("block max_amount", "place_order", basket([999.9, 2], [0.1, 3]));
  await expectVerdict("block require", "place_order", basket([3000, 1], [1000, -1]));
});

recipe("Wait for a job without tripping the repeat breaker", async (expectVerdict, world) => {
  for (let i = 0; i < 12; i++) await expectVerdict("allow", "get_job_status", { job_id: 1 });
  await expectVerdict("block limits", "get_job_status", { job_id: 1 });
  world.now += MINUTE;
  await expectVerdict("allow", "get_job_status", { job_id: 1 });
});
