import { expect, test } from "vitest";
import { routes } from "../../src/api.ts";
import { createFixture, createRefund } from "../fixture.ts";

test("responses of GET routes match their schemas", async () => {
  const { preCheck, createCaller } = await createFixture();
  const admin = await createCaller({ kind: "admin", name: "root" });
  for (const amount of [40, 200, 5000]) await preCheck(createRefund(amount));
  await admin("POST /v1/kill", { agent: "billing" });
  await admin("POST /v1/verify");
  for (const { method, path, response } of Object.values(routes)) {
    if (method !== "GET" || !("parse" in response) || /:id|setup/.test(path)) continue;
    const { body } = await admin(`GET ${path}`);
    expect(response.parse(body), path).toEqual(body);
  }
  expect((await admin("GET /v1/verify")).body.last.verification.ok).toBe(true);
  expect((await admin("GET /v1/agents")).body.agents).toMatchObject([
    { name: "support", tools: [{ risk: "low" }, { rules: { max_amount: 1000 } }], keys: [{ kind: "agent" }] },
    { name: "billing", keys: [], killSwitch: { by: "root" } },
  ]);
});

test("events are filtered, and paged with a cursor", async () => {
  const { preCheck, reviewer } = await createFixture();
  const readEvents = async (query: string) =>
    (await reviewer(`GET /v1/events?agent=support&${query}`)).body.events;
  for (const amount of [1, 5000, 2]) await preCheck(createRefund(amount));
  expect(await readEvents("verdict=block")).toMatchObject([{ args: { amount: 5000 } }]);
  const [last] = await readEvents("newest=true&limit=1");
  await preCheck(createRefund(3));
  expect(await readEvents(`after=${last.cursor}`)).toMatchObject([{ args: { amount: 3 } }]);
  expect(await readEvents(`until=${last.time - 60_000}`)).toEqual([]);
  for (const query of ["since=soon", "limit=5000", "verdict=maybe", "agnet=x"]) {
    expect((await reviewer(`GET /v1/events?${query}`)).status, query).toBe(400);
  }
});

test("a kill switch with a null or misspelt scope stops nothing", async () => {
  const { reviewer, localAdmin } = await createFixture();
  for (const body of [{ agent: null }, { agent: "" }, { agnet: "support" }]) {
    expect((await reviewer("POST /v1/kill", body)).status).toBe(400);
  }
  expect(await localAdmin.killSwitches()).toEqual([]);
});

test("an id that no store accepts is a client error", async () => {
  const { reviewer } = await createFixture();
  for (const id of ["%00", "x".repeat(2000)]) {
    expect((await reviewer(`GET /v1/approvals/${id}`)).body.error.code).toMatch(/invalid|not_found/);
  }
});

test.each(["original", "logged"])(
  "a redacted user id filters events and scopes a kill switch in its %s form",
  async (form) => {
    const { preCheck, createCaller } = await createFixture();
    const admin = await createCaller({ kind: "admin", name: "root" });
    const [user, otherUser] = ["4242424242424242", "4000056655665556"];
    const { approval } = await preCheck(createRefund(200, { user }));
    await preCheck(createRefund(1, { user: otherUser }));
    expect(approval.user).toMatch(/^\[redacted\]#\w+$/);
    const scope = { user: form === "logged" ? approval.user : user };
    const { events } = (await admin(`GET /v1/events?${new URLSearchParams(scope)}`)).body;
    expect(events).toMatchObject([{ call: approval.id }]);

    await admin("POST /v1/kill", scope);
    expect((await preCheck(createRefund(1, { user }))).rule).toBe("killed");
    expect((await preCheck(createRefund(1, { user: otherUser }))).verdict).toBe("allow");
    expect((await admin(`GET /v1/approvals/${approval.id}`)).body.status).toBe("voided");
    for (const path of ["events", "kill-switches"])
      expect((await admin(`GET /v1/${path}`)).text).not.toContain(user);

    const [listed] = (await admin("GET /v1/kill-switches")).body.killSwitches;
    expect((await admin("POST /v1/resume", { user: listed.user })).status).toBe(200);
    expect((await preCheck(createRefund(1, { user }))).verdict).toBe("allow");
  },
);
