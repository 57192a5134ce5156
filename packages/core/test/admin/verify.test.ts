import { expect, test } from "vitest";
import { createAdmin } from "../../src/index.ts";
import { createFixture, START } from "../fixture.ts";

/** A log of refusals, one a millisecond, and an admin that sees it as `alter` leaves it. */
async function logOf(length) {
  const made = createFixture({});
  for (let i = 0; i < length; i++, made.clock.now++) await made.call("pay");
  const stored = await made.store.events({ limit: length });
  function altered(alter) {
    const all = alter(stored).map((event, i) => ({ ...event, cursor: String(i + 1) }));
    const events = async ({ after = 0, limit }) => all.slice(Number(after)).slice(0, limit);
    return createAdmin({ store: { ...made.store, events } });
  }
  return { ...made, altered, checkpoint: (await made.admin.verify()).checkpoint };
}
const second = (change) => (log) => log.with(1, { ...log[1], ...change(log[1]) });

test.each([
  ["edited", 2, second(({ text }) => ({ text: text.replace("not run", "run, and") }))],
  ["edited", 2, second(() => ({ user: "ben" }))],
  ["edited", 2, second(() => ({ time: 0 }))],
  ["removed", 1, (log) => log.slice(1)],
  ["removed", 2, (log) => log.toSpliced(1, 1)],
  ["removed", 2, ([a, b, c]) => [a, c, { ...b, chain: "another" }]],
  ["reordered", 2, ([a, b, c, d]) => [a, c, d, b]],
  ["reordered", 2, ([a, b]) => [a, b, b]],
  ["cut", 4, (log) => log.slice(0, 3)],
  ["removed", 1, () => []],
])("a log that was %s at event %i does not verify (%#)", async (kind, seq, alter) => {
  const { altered, checkpoint } = await logOf(4);
  expect(await altered(alter).verify(checkpoint)).toMatchObject({ ok: false, problem: { kind, seq } });
});

test("only a checkpoint shows a chain that was rewritten whole", async () => {
  const { admin, call, checkpoint } = await logOf(2);
  await call("pay");
  expect(await admin.verify(checkpoint)).toMatchObject({ ok: true, events: 3 });
  const heads = [{ ...checkpoint.heads[0], hash: "0".repeat(64) }];
  expect(await admin.verify({ version: 1, heads })).toMatchObject({ problem: { kind: "edited", seq: 2 } });
});

test.each([2, 4])("pruning %i events while the log is read is not reported", async (count) => {
  const { store, checkpoint } = await logOf(4);
  const events = (query) => store.prune(START + count).then(() => store.events(query));
  const admin = createAdmin({ store: { ...store, events } });
  expect(await admin.verify(checkpoint)).toMatchObject({ ok: true, events: 4 - count });
});

test("pruning does not hide a gap after it", async () => {
  const { store, altered } = await logOf(4);
  await store.prune(START + 1);
  expect(await altered((log) => log.slice(2)).verify()).toMatchObject({
    problem: { kind: "removed", seq: 2 },
  });
});

test("a long log reports its progress", async () => {
  const { admin } = await logOf(1001);
  const reports = [];
  await admin.verify(undefined, (...report) => reports.push(report));
  expect(reports).toEqual([[1000, 1001]]);
});
