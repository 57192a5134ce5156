import { createGuard } from "@checkrein/core";
import { expect, test } from "vitest";
import { createFixture, policy, refund } from "./fixture.ts";

const ITEM_COUNT = 1002;

test("a response has at most 1,000 approvals, and the client reads every page", async () => {
  const { store, url, admin, local, createKeyFor } = await createFixture();
  let time = Date.now();
  const guard = createGuard({ policy, store, agent: "support", now: () => time-- });
  for (let index = 0; index < ITEM_COUNT; index++)
    await guard.hold({ ...refund(101), resumeKey: `r${index}` });
  const ids = (await local.approvals()).map(({ id }) => id);
  expect(ids).toHaveLength(ITEM_COUNT);

  const headers = { authorization: `Bearer ${await createKeyFor({ kind: "viewer", name: "vera" })}` };
  const page = await (await fetch(`${url}/v1/approvals`, { headers })).json();
  expect([page.approvals.length, page.next]).toEqual([1000, ids[999]]);
  for (const limit of [undefined, 0, 1001])
    expect((await admin.approvals({ limit })).map(({ id }) => id)).toEqual(ids.slice(0, limit));
});

test("the client reads every page of a workflow's history", async () => {
  const { admin, local } = await createFixture();
  for (let index = 0; index < ITEM_COUNT; index++)
    await local.setWorkflow("order", "O-1", { state: "open", by: `operator-${index}` });
  const state = await admin.workflow("order", "O-1");
  expect(state.history).toHaveLength(ITEM_COUNT);
  expect(state).toEqual(await local.workflow("order", "O-1"));
  expect(await admin.workflow("order", "O-1", { limit: 1001 })).toMatchObject({ next: 1001 });
});
