import { createGuard, definePolicy } from "@checkrein/core";
import { expect, test, vi } from "vitest";
import * as z from "zod";
import { createFixture, refund, startFaultProxy } from "./fixture.ts";

test("a deferred call is run once by one of several workers, even if a response is lost", async () => {
  const { connect, admin, url } = await createFixture();
  const guard = await connect({ approver: "defer" });
  const handler = vi.fn(() => "refunded");
  const call = { ...refund(400), args: { amount: 400, card: "4242 4242 4242 4242", on: new Date(0) } };
  const { approval } = await guard.run(call, handler);
  expect(await guard.run(call, handler)).toMatchObject({ approval });
  await admin.approve(approval, { by: "dana" });

  const proxy = await startFaultProxy(url, { "/v1/pre-check": ["drop response", "drop response"] });
  const workers = [await connect({ url: proxy.url }), await connect({ url: proxy.url })];
  const results = await Promise.all(
    workers.map((each) => each.runApprovedCalls({ handlers: { refund: handler } })),
  );
  expect(results.flat()).toMatchObject([{ id: approval, user: "ana", outcome: { result: "refunded" } }]);
  expect(await guard.run(call, handler)).toMatchObject({ result: "refunded", replayed: true });
  expect(handler.mock.calls.map(([args]) => args)).toEqual([call.args]);
});

test("only a key for its agent and tenant runs or cancels a deferred call", async () => {
  const { connect, admin, createKeyFor } = await createFixture();
  const guard = await connect({ approver: "defer" });
  const { approval } = await guard.run({ ...refund(400), tenant: "acme" }, () => {});
  await admin.approve(approval, { by: "dana" });
  for (const scope of [{ agents: ["billing"] }, { agents: ["support"], tenants: ["globex"] }]) {
    const other = await connect({ key: await createKeyFor({ kind: "agent", ...scope }) });
    expect(await other.runApprovedCalls({ handlers: { refund: () => {} } })).toEqual([]);
    await expect(other.cancelApproval(approval, "No.")).rejects.toMatchObject({ code: "not_found" });
  }
  const own = await connect({
    key: await createKeyFor({ kind: "agent", agents: ["support"], tenants: ["acme"] }),
  });
  expect(await own.cancelApproval(approval, "No.")).toMatchObject({ status: "voided", voided: "No." });
});

test("a worker without the requester's schema leaves an edit that adds an argument", async () => {
  const { connect, admin } = await createFixture();
  const guard = await connect({ approver: "defer" });
  const schema = z.looseObject({ amount: z.number() });
  const { approval } = await guard.run(refund(400), () => {}, { schema });
  await admin.approve(approval, { by: "dana", args: { amount: 400, memo: "Late." } });
  const handlers = { refund: ({ memo }) => memo };
  expect(await guard.runApprovedCalls({ handlers })).toMatchObject([{ outcome: { rule: "unavailable" } }]);
  expect(await guard.runApprovedCalls({ handlers, schemas: { refund: schema } })).toMatchObject([
    { outcome: { result: "Late." } },
  ]);
});

test("a reviewer retracts their approval through the gateway", async () => {
  const { connect, admin } = await createFixture();
  const guard = await connect({ approver: "defer" });
  const { approval } = await guard.run(refund(400), () => {});
  await admin.approve(approval, { by: "dana" });
  expect(await admin.eligibility(approval, { by: "dana" })).toMatchObject({
    canApprove: false,
    canRetract: true,
  });
  expect(await admin.retract(approval, { by: "dana" })).toMatchObject({ status: "pending", answers: [] });
  expect(await guard.runApprovedCalls({ handlers: { refund: () => {} } })).toEqual([]);
});

test.each(["a local guard", "a gateway"])(
  "a redacted value that an edit replaced is not logged or kept, when %s runs the call",
  async (runner) => {
    const ship = { needs_approval: true, redact: [{ field: "address" }] };
    const policy = definePolicy({ version: 1, agents: { support: { declared_tools: { ship } } } });
    const { connect, admin, store } = await createFixture({ policy });
    const guard =
      runner === "a gateway"
        ? await connect({ approver: "defer" })
        : createGuard({ policy, store, approver: "defer" });
    const call = { tool: "ship", args: { address: "7 Elm Street" }, input: "Send it to 7 Elm Street" };
    const { approval } = await guard.run(call, () => {});
    const by = "dana";
    await admin.approve(approval, { by, args: { address: "8 Oak Street" }, note: "Not 7 Elm Street." });
    await admin.retract(approval, { by, note: "Neither 7 Elm Street nor 8 Oak Street." });
    await admin.approve(approval, { by, args: { address: "9 Ash Street" }, note: "Not 8 Oak Street." });

    const handler = vi.fn(() => "shipped");
    await guard.runApprovedCalls({ handlers: { ship: handler } });
    expect(handler.mock.calls.map(([args]) => args)).toEqual([{ address: "9 Ash Street" }]);
    expect((await admin.events()).at(-1)).toMatchObject({ type: "after", input: "Send it to [redacted]" });
    const dump = [await admin.events(), await admin.approval(approval), await store.list("", { limit: 99 })];
    expect(JSON.stringify(dump)).not.toMatch(/Street/);
  },
);
