import { expect, test } from "vitest";
import { createFixture, createRefund } from "../fixture.ts";

const ROUTE = "POST /v1/cancel-approvals";
const IDENTITY = { user: "customer-17", conversation: "ticket-1" };
const CANCELLATION = { ...IDENTITY, reason: "The user sent a new message." };

test("only an agent key that lists the approval's agent can cancel it", async () => {
  const { agent, preCheck, reviewer, createCaller } = await createFixture();
  const { id } = (await preCheck(createRefund(200, IDENTITY))).approval;
  await reviewer(`POST /v1/approvals/${id}/approve`);
  for (const kind of ["viewer", "reviewer", "admin"]) {
    const caller = await createCaller({ kind, name: kind });
    expect((await caller(ROUTE, CANCELLATION)).status, kind).toBe(403);
  }
  const billing = await createCaller({ kind: "agent", agents: ["billing"] });
  expect((await billing(ROUTE, CANCELLATION)).body).toEqual({ ids: [] });
  expect((await billing(ROUTE, { ...CANCELLATION, agents: ["support"] })).status).toBe(400);

  expect((await agent(ROUTE, CANCELLATION)).body).toEqual({ ids: [id] });
  expect((await preCheck(createRefund(200, { ...IDENTITY, approval: id }))).verdict).toBe("block");
});

test.each([
  ["integer ids", { user: 17, conversation: 4821 }, {}],
  ["an empty user", { user: "", conversation: "c" }, {}],
  ["a blank user", { user: " ", conversation: "c" }, {}],
  ["a null user", { user: null, conversation: "c" }, {}],
  ["an id that is redacted in the log", { user: "4242424242424242", conversation: "c" }, {}],
  ["a transcript", { transcript: "digest" }, { transcript: undefined, conversation: "digest" }],
])("the identity of a pre-check with %s selects its approval", async (_, identity, overrides) => {
  const { agent, preCheck } = await createFixture();
  const { id } = (await preCheck(createRefund(200, identity))).approval;
  const { body } = await agent(ROUTE, { ...identity, ...overrides, reason: "Superseded." });
  expect(body).toEqual({ ids: [id] });
});

test("another user's approvals and those of `exceptTurn` stay pending, and `reason` is redacted", async () => {
  const { agent, preCheck, localAdmin } = await createFixture();
  const { id } = (await preCheck(createRefund(200, { ...IDENTITY, turn: 1 }))).approval;
  await preCheck(createRefund(200, { ...IDENTITY, turn: 2 }));
  await preCheck(createRefund(200, { ...IDENTITY, user: "customer-18" }));
  const { body } = await agent(ROUTE, { ...IDENTITY, exceptTurn: 2, reason: "Card 4242424242424242." });
  expect(body).toEqual({ ids: [id] });
  expect((await localAdmin.approval(id)).voided).toBe("Card [redacted].");
  expect(await localAdmin.approvals()).toHaveLength(2);
});
