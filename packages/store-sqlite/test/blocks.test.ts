import { recordEvents, times } from "@checkrein/testing/store";
import { expect, it } from "vitest";
import { BLOCK_SIZE } from "../src/blocks.ts";
import { createTempPath, disableRandomUpdates, openStore } from "./helpers.ts";

const HOUR = 3_600_000;
const START = Date.UTC(2027, 0, 4);

it("searches and tallies more blocks than one step reads, most of them within one hour", async () => {
  disableRandomUpdates();
  const store = await openStore(createTempPath());
  const eventCount = 67 * BLOCK_SIZE + 10;
  // An event's id is its index plus one. These are at the edges of blocks, of a step and of the log.
  const rareIds = [1, BLOCK_SIZE - 1, 66 * BLOCK_SIZE - 1, 66 * BLOCK_SIZE, eventCount];
  const log = times(eventCount, (index) => ({
    type: "before",
    time: START + index * 200,
    verdict: index % 3 === 0 ? "block" : "allow",
    user: rareIds.includes(index + 1) ? "rare" : "common",
    text: "{}",
  }));
  await recordEvents(store, log);

  for (const query of [{}, { newest: true }, { isTextOnly: true }]) {
    const events = await store.events({ user: "rare", limit: 9, ...query });
    expect(events.map(({ cursor }) => Number(cursor))).toEqual(rareIds);
  }

  const range = { since: START + 300_001, until: START + 3 * HOUR + 7 };
  const expected = {};
  for (const { time, verdict } of log.filter(({ time }) => time >= range.since && time < range.until)) {
    const key = `${time - (time % HOUR)} ${verdict}`;
    expected[key] = (expected[key] ?? 0) + 1;
  }
  const tallies = await store.tally(range);
  expect(
    Object.fromEntries(tallies.map(({ hour, verdict, count }) => [`${hour} ${verdict}`, count])),
  ).toEqual(expected);
});
