import { definePolicy } from "@checkrein/core";
import { describe, expect, test } from "vitest";
import { createFixture, createRefund, policy } from "../fixture.ts";

const workflowPolicy = definePolicy({
  ...policy.definition,
  workflows: { order: { initial: "paid", transitions: { paid: ["refunded"] } } },
  agents: {
    support: {
      declared_tools: { refund: { transition: { workflow: "order", key: "args.amount", to: "refunded" } } },
    },
  },
});

async function createTwoKeyFixture(options = {}) {
  const fixture = await createFixture(options);
  const other = await fixture.createCaller({ kind: "agent", agents: ["support", "billing"] });
  return {
    ...fixture,
    sendAsOther: (route, body) => other(`POST /v1/${route}`, { agent: "support", ...body }),
    getTotal: async () => (await fixture.localAdmin.budgets())[0]?.used,
  };
}

describe("outerCalls", () => {
  test.each(["pre-check", "observe"])(
    "%s shares a charge only with a call of the same key",
    async (route) => {
      const { agent, preCheck, sendAsOther, getTotal } = await createTwoKeyFixture();
      const inner = createRefund(40, { outerCalls: [(await preCheck(createRefund(40))).id] });
      expect((await agent(`POST /v1/${route}`, inner)).body.verdict).toBe("allow");
      expect(await getTotal()).toBe("40");
      expect((await sendAsOther(route, inner)).body.verdict).toBe("allow");
      expect(await getTotal()).toBe("80");
    },
  );

  test("shares an approval only with a call of the same key", async () => {
    const { preCheck, reviewer, sendAsOther } = await createTwoKeyFixture();
    const { id } = (await preCheck(createRefund(200))).approval;
    await reviewer(`POST /v1/approvals/${id}/approve`);
    await preCheck(createRefund(200, { approval: id }));
    const inner = createRefund(200, { outerCalls: [id] });
    expect((await preCheck(inner)).verdict).toBe("allow");
    expect((await sendAsOther("pre-check", inner)).body.verdict).toBe("ask");
  });

  test("shares an idempotency key only with a call of the same key", async () => {
    const { preCheck, sendAsOther } = await createTwoKeyFixture();
    const call = createRefund(40, { idempotencyKey: "k" });
    const inner = { ...call, outerCalls: [(await preCheck(call)).id] };
    expect((await sendAsOther("pre-check", inner)).body).toMatchObject({ verdict: "block", rule: "replay" });
    expect((await preCheck(inner)).verdict).toBe("allow");
  });

  test("shares a transition only with a call of the same key", async () => {
    const { preCheck, sendAsOther } = await createTwoKeyFixture({ policy: workflowPolicy });
    const inner = createRefund(40, { outerCalls: [(await preCheck(createRefund(40))).id] });
    expect((await sendAsOther("pre-check", inner)).body.verdict).toBe("block");
    expect((await preCheck(inner)).verdict).toBe("allow");
  });
});

describe("notStarted", () => {
  test("releases a charge and an idempotency key only for the key that owns the call", async () => {
    const { agent, preCheck, sendAsOther, getTotal } = await createTwoKeyFixture();
    const call = createRefund(40, { idempotencyKey: "k" });
    const { id } = await preCheck(call);
    expect((await sendAsOther("post-check", { ...call, id, notStarted: true })).status).toBe(404);
    await sendAsOther("observe", { ...call, outerCalls: [id], notStarted: true });
    const { id: innerId } = (await sendAsOther("pre-check", createRefund(40, { outerCalls: [id] }))).body;
    await sendAsOther("post-check", createRefund(40, { id: innerId, outerCalls: [id], notStarted: true }));
    expect([await getTotal(), (await preCheck(call)).rule]).toEqual(["40", "replay"]);

    await agent("POST /v1/post-check", { ...call, id, notStarted: true });
    expect([(await preCheck(call)).verdict, await getTotal()]).toEqual(["allow", "40"]);
  });

  test("releases nothing after the call's first post-check", async () => {
    const { agent, preCheck, getTotal } = await createTwoKeyFixture();
    const { id } = await preCheck(createRefund(40));
    await agent("POST /v1/post-check", createRefund(40, { id, error: "Timed out." }));
    await agent("POST /v1/post-check", createRefund(40, { id, notStarted: true }));
    expect(await getTotal()).toBe("40");
  });

  test("in an observation does not detach a rejected call from its approval", async () => {
    const { preCheck, reviewer, sendAsOther } = await createTwoKeyFixture();
    const call = createRefund(200, { resumeKey: "r" });
    await reviewer(`POST /v1/approvals/${(await preCheck(call)).approval.id}/reject`);
    await sendAsOther("observe", { ...call, notStarted: true });
    expect(await preCheck(call)).toMatchObject({ verdict: "block", rule: "needs_approval" });
  });
});
