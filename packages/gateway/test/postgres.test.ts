import { postgresStore } from "@checkrein/store-postgres";
import { isPostgresMissing, startPostgres } from "@checkrein/testing/postgres";
import { expect, onTestFinished, test } from "vitest";
import { revokeKey } from "../src/index.ts";
import {
  createFixture,
  createRefund,
  LOOK_UP_CALL,
  sendRequest,
  startWebhookServer,
  waitUntil,
} from "./fixture.ts";

test.skipIf(isPostgresMissing())("two gateways on one PostgreSQL share all state", async () => {
  const postgres = await startPostgres();
  onTestFinished(() => postgres.close());
  const database = await postgres.createDatabase();
  const service = await startWebhookServer();
  async function start() {
    const store = await postgresStore(database);
    onTestFinished(() => store.close());
    return createFixture({ store, notify: [{ type: "slack", url: service.url }] });
  }
  const [one, two] = await Promise.all([start(), start()]);
  const onTwo = two.withKey(one.agent.key);

  // Requested on the first gateway, approved and authorized on the second, completed on the first.
  const { id } = (await one.preCheck(createRefund(101))).approval;
  await Promise.all([102, 103, 104].map((amount) => onTwo("POST /v1/pre-check", createRefund(amount))));
  await waitUntil(() => expect(service.received.length).toBeGreaterThanOrEqual(4));
  expect(await one.store.list("approval/", { limit: 4, maxLength: 1 })).toHaveLength(1);
  const largeCall = { ...LOOK_UP_CALL, args: { text: "x".repeat(2 ** 17) } };
  expect((await onTwo("POST /v1/pre-check", largeCall)).body.verdict).toBe("allow");
  const signedIn = await sendRequest(one.url, "POST /v1/session", {}, { key: one.reviewer.key });
  const cookie = signedIn.headers["set-cookie"]?.[0]?.split(";")[0];
  await sendRequest(two.url, `POST /v1/approvals/${id}/approve`, { cookie, origin: two.url });
  expect((await onTwo("POST /v1/pre-check", createRefund(101, { approval: id }))).body.verdict).toBe("allow");
  expect((await one.agent("POST /v1/post-check", createRefund(101, { id }))).body.verdict).toBe("allow");

  // Each request goes to both, as a retry might. The remaining budget of 399 covers 57 calls.
  const race = Array.from({ length: 80 }, (_, i) =>
    Promise.all(
      [one.agent, onTwo].map((call) => call("POST /v1/pre-check", createRefund(7, { id: `r${i}` }))),
    ),
  );
  const verdicts = (await Promise.all(race)).map((pair) => pair.map(({ body }) => body.verdict).join());
  expect(verdicts.filter((pair) => pair === "allow,allow")).toHaveLength(57);
  expect(verdicts.filter((pair) => pair === "block,block")).toHaveLength(23);
  expect(await two.localAdmin.budgets()).toMatchObject([{ used: "500" }]);

  await revokeKey(one.store, one.agent.info.id, { by: "test" });
  await waitUntil(async () => expect((await onTwo("POST /v1/pre-check", LOOK_UP_CALL)).status).toBe(401));
  expect((await two.reviewer("POST /v1/verify")).body.ok).toBe(true);
  await Promise.all([one.close(), two.close()]);
  expect(service.received).toHaveLength(4);
});
