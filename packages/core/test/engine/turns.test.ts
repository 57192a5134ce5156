import { setImmediate as tick } from "node:timers/promises";
import { expect, test } from "vitest";
import { createFixture, getVerdict, returns, throws } from "../fixture.ts";

const TOOLS = { read: { read_only: true }, write: {}, poll: { polls: true } };
const createLoopFixture = (loops, agents) => createFixture(TOOLS, { policy: { clerk: { loops }, agents } });

async function inOrder(count, step) {
  const outcomes = [];
  for (let i = 0; i < count; i++) outcomes.push(await step(i));
  return outcomes;
}

test("by default a turn has 100 attempts", async () => {
  const { guard, call } = createFixture(TOOLS);
  const verdicts = await guard.turn({}, () => inOrder(101, (i) => getVerdict(call("write", { i }))));
  expect(verdicts).toEqual([...Array(100).fill("allow"), "block calls_per_turn"]);
});

test("an invalid call uses an attempt, and an exhausted turn is named before the policy's rules", async () => {
  const { guard, call } = createLoopFixture({ calls_per_turn: 1 });
  await guard.turn({}, async () => {
    expect(await getVerdict(call("write", null))).toBe("block invalid_call");
    expect(await getVerdict(call("undeclared"))).toBe("block calls_per_turn");
    expect(await getVerdict(call("write", null))).toBe("block invalid_call");
  });
});

test("concurrent turns of one user and conversation share no counts", async () => {
  const { guard, call } = createFixture(TOOLS);
  const turn = () =>
    guard.turn({}, () => inOrder(4, () => getVerdict(call("read", {}, { handler: () => tick() }))));
  const each = ["allow", "allow", "allow", "block repeats"];
  expect(await Promise.all([turn(), turn(), turn()])).toEqual([each, each, each]);
});

test("identical calls that start together count as repeats", async () => {
  const { guard, call, ran } = createFixture(TOOLS);
  await guard.turn({}, () => Promise.all(Array.from({ length: 10 }, () => call("write"))));
  expect(ran).toHaveLength(3);
});

test("a call outside any turn is a turn of its own", async () => {
  const { call } = createLoopFixture({ calls_per_turn: 1 });
  expect(await inOrder(5, () => call("read"))).toEqual(Array(5).fill({ verdict: "allow", result: "done" }));
});

test.each([
  ["0", { no_progress: 0, failures: 0, repeats: 0, calls_per_turn: 0 }, {}],
  ["loops: false", { calls_per_turn: 2 }, { loops: false }],
])("%s switches the guardrails off", async (_, loops, identity) => {
  const { guard, call } = createLoopFixture(loops);
  const outcomes = await guard.turn(identity, () =>
    inOrder(10, (i) => call("read", {}, i < 5 ? {} : throws())),
  );
  expect(outcomes.filter(({ verdict, guidance }) => verdict !== "allow" || guidance)).toEqual([]);
});

test.each([
  ["a new write", ["write", { n: 2 }], "allow"],
  ["a write made before", ["write", { n: 1 }], "block repeats"],
  ["a failed write", ["write", { n: 2 }, throws()], "block repeats"],
  ["a refused write", ["undeclared"], "block repeats"],
  ["another read", ["read", { n: 2 }], "block repeats"],
])("only progress lets a fourth identical read run: %s", async (_, between, verdict) => {
  const { guard, call } = createFixture(TOOLS);
  await guard.turn({}, async () => {
    await call("write", { n: 1 });
    await inOrder(3, () => call("read"));
    await call(...between);
    expect(await getVerdict(call("read"))).toBe(verdict);
  });
});

test("another tool's success does not end a streak of failures, and polling does not excuse one", async () => {
  const { guard, call } = createFixture(TOOLS);
  const failAfterSuccess = (i) => call("write", { i }).then(() => call("poll", {}, throws()));
  const outcomes = await guard.turn({}, () => inOrder(3, failAfterSuccess));
  expect(outcomes.map(({ guidance }) => guidance)).toEqual([
    undefined,
    undefined,
    expect.stringContaining("3 times"),
  ]);
});

test("a result is the same whatever the order of its keys", async () => {
  const { guard, call } = createFixture(TOOLS);
  await guard.turn({}, async () => {
    await call("read", {}, returns({ a: 1, b: 2 }));
    expect((await call("read", {}, returns({ b: 2, a: 1 }))).guidance).toContain("same result");
  });
});

test("a nested agent inherits its parent's user, conversation and turn", async () => {
  const helper = { loops: { calls_per_turn: 2 }, declared_tools: { read: {} } };
  const { guard, call, admin } = createLoopFixture({}, { helper });
  const nested = (i) => getVerdict(guard.forAgent("helper").run({ tool: "read", args: { i } }, () => 1));
  const { result } = await call("write", {}, { turn: "t1", handler: () => inOrder(2, nested) });
  expect(result).toEqual(["allow", "block calls_per_turn"]);
  const [event] = await admin.events({ agent: "helper" });
  expect(event).toMatchObject({ user: "ana", conversation: "c1", turn: "t1" });
});

test("a turn's identity reaches its calls, and ends with it", async () => {
  const { guard, admin } = createFixture(TOOLS);
  const identity = { user: "ben", input: "Hi.", conversation: "c2", channel: "slack", context: { tier: 1 } };
  const write = () => guard.run({ tool: "write", args: {} }, () => 1);
  await guard.turn(identity, () => tick().then(write));
  await write();
  const [inside, outside] = await admin.events({ type: "before" });
  expect(inside).toMatchObject(identity);
  expect(Object.keys(identity).filter((field) => field in outside)).toEqual([]);
});

test("each agent's failures are its own, and a pause is not one", async () => {
  const { guard, call } = createLoopFixture({ failures: 2 }, { other: { declared_tools: TOOLS } });
  const turn = { user: "ana", conversation: "c1", turn: "t1" };
  await call("write", { n: 1 }, { ...turn, agent: "other", ...throws() });
  await guard.postCheck(await guard.preCheck({ tool: "write", args: {}, ...turn }), { paused: true });
  const [first, second] = await inOrder(2, (n) => call("write", { n }, { ...turn, ...throws() }));
  expect([first.guidance, second.guidance]).toEqual([undefined, expect.stringContaining("failed 2 times")]);
});

test.each([
  ["withheld", { withhold_if: true }, () => 1],
  ["a stream", {}, () => new Blob([]).stream()],
])("guidance does not state whether a result that is %s was the same", async (_, rules, handler) => {
  const { call } = createFixture({ read: { read_only: true, ...rules } });
  const outcomes = await inOrder(2, () => call("read", {}, { turn: "t1", handler }));
  expect(outcomes.map(({ guidance }) => guidance)).toEqual([undefined, undefined]);
});

test.each([
  { user: "ana" },
  { conversation: "c1" },
  { turn: "t1" },
  { input: "Pay." },
  { channel: "slack" },
  { context: { tenant: 1 } },
])("a handler's own calls inherit %j, from the call, its framework or its turn", async (identity) => {
  const { guard } = createLoopFixture();
  const nested = async () => (await guard.preCheck({ tool: "read", args: {} })).identity;
  const run = (fields, options) => guard.run({ tool: "write", args: {}, ...fields }, nested, options);
  const outcomes = [run(identity), run({}, { identity }), guard.turn(identity, run)];
  for (const { result } of await Promise.all(outcomes)) expect(result).toMatchObject(identity);
});

test("the call's identity comes first, then its turn's, then its framework's", async () => {
  const { guard } = createLoopFixture();
  const call = { tool: "read", args: {}, user: "call", turn: "call", context: { a: "call" } };
  const turn = { user: "turn", channel: "turn", context: { a: "turn", b: "turn" } };
  const identity = { user: "frame", channel: "frame", input: "frame", context: { b: "frame", c: "frame" } };
  expect((await guard.turn(turn, () => guard.preCheck(call, { identity }))).identity).toEqual({
    user: "call",
    turn: "call",
    channel: "turn",
    input: "frame",
    // The call is for another user, who did not write it.
    inputFromModel: true,
    context: { a: "call", b: "turn", c: "frame" },
  });
  const odd = guard.turn(turn, () => guard.preCheck({ ...call, context: "text" }));
  expect(await getVerdict(odd)).toBe("block invalid_call");
});
