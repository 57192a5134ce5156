import { expect, test } from "vitest";
import { createFixture, createRefund } from "../fixture.ts";

const ROUTE = "POST /v1/poll-approvals";

test("a poll reports only the approvals of the key's agents and tenants", async () => {
  const { agent, preCheck, createCaller, reviewer } = await createFixture();
  const { id } = (await preCheck(createRefund(200, { tenant: "acme" }))).approval;
  const request = { ids: [id, "absent"], changes: { after: "0" } };
  const { body } = await agent(ROUTE, request);
  expect(body).toMatchObject({ pending: [{ id, revision: 0 }], changes: { ids: [id], hasMore: false } });
  for (const scope of [{ agents: ["billing"] }, { agents: ["support"], tenants: ["globex"] }]) {
    const other = await createCaller({ kind: "agent", ...scope });
    expect((await other(ROUTE, request)).body).toMatchObject({ pending: [], changes: { ids: [] } });
  }

  await reviewer(`POST /v1/approvals/${id}/reject`, {});
  const next = await agent(ROUTE, { ids: [id], changes: { after: body.changes.cursor } });
  expect(next.body).toMatchObject({ pending: [], changes: { ids: [id] } });
});

test.each([{ ids: Array(101).fill("a") }, { ids: ["a/b"] }, { ids: [], changes: { after: "x" } }])(
  "an invalid poll gets status 400 (%#)",
  async (request) => {
    const { agent } = await createFixture();
    expect((await agent(ROUTE, request)).status).toBe(400);
  },
);
