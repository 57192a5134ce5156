import { expect, test, vi } from "vitest";
import { createFixture, LOOK_UP_CALL } from "./fixture.ts";

const OTHER_CHECKPOINT = { version: 1, heads: [{ chain: "other", seq: 1, hash: "0" }] };

test.each([{}, { checkpoint: OTHER_CHECKPOINT }])(
  "a failure found with %j is reported by another gateway, until the log verifies",
  async (body) => {
    const { store, preCheck, reviewer, close } = await createFixture();
    await preCheck({ ...LOOK_UP_CALL, input: "O-1001" });
    const readEvents = store.events.bind(store);
    const tampering = vi.spyOn(store, "events").mockImplementation(async (query) =>
      (await readEvents(query)).map((event) => ({
        ...event,
        text: event.text.replace("O-1001", "O-2002"),
      })),
    );
    await reviewer("POST /v1/verify", body);
    await close();

    const { reviewer: restarted } = await createFixture({ store });
    const { problem } = (await restarted("GET /v1/verify")).body.last.verification;
    expect(problem.kind).toBe("edited");
    expect((await restarted(`GET /v1/events?cursor=${problem.cursor}`)).body.events).toMatchObject([
      { input: "O-2002" },
    ]);
    tampering.mockRestore();
    await restarted("POST /v1/verify");
    expect((await restarted("GET /v1/verify")).body.last.verification.ok).toBe(true);
  },
);

test("another log's checkpoint raises no alarm", async () => {
  const { reviewer } = await createFixture();
  expect((await reviewer("POST /v1/verify", { checkpoint: OTHER_CHECKPOINT })).body.ok).toBe(false);
  expect((await reviewer("GET /v1/verify")).body.last.verification.ok).toBe(true);
});
