import { expect, test } from "vitest";
import { memoryStore } from "../../src/index.ts";
import { createFixture, getVerdict, returns, SECRET, throws } from "../fixture.ts";

const TOOLS = {
  read: { read_only: true, redact: ["secret"] },
  write: {},
  reply: { allow_placeholder: true },
};
const SETTINGS = returns(`port = 80\ntoken = ${SECRET}`);
const EDITED = { text: "port = 81\ntoken = [redacted]" };

test.each(["block", "warn", "off"])("a placeholder cannot be written back in %s mode", async (mode) => {
  const { call, ran } = createFixture(TOOLS, { policy: { mode } });
  await call("read", {}, SETTINGS);
  expect(await call("write", EDITED)).toMatchObject({
    verdict: "block",
    rule: "placeholder",
    reason: expect.stringContaining("Edit around it"),
  });
  expect(ran).toEqual([{}]);
  expect(await getVerdict(call("write", { old_string: "port = 80", new_string: "port = 81" }))).toBe("allow");
});

test.each([
  { old_string: "token = [redacted]", new_string: "" },
  { edits: [{ "[redacted]": 1 }] },
  { url: "https://example.com/?token=%5Bredacted%5D" },
  { command: String.raw`sed 's/\[redacted\]/x/'` },
])("the placeholder is found in %j", async (args) => {
  const { call } = createFixture(TOOLS);
  await call("read", {}, SETTINGS);
  expect(await getVerdict(call("write", args))).toBe("block placeholder");
});

test("a read-only tool, an exempt tool and a literal placeholder are allowed", async () => {
  const { call } = createFixture(TOOLS);
  await call("read", {}, returns("The log shows [redacted]."));
  expect(await getVerdict(call("write", EDITED))).toBe("allow");
  await call("read", {}, SETTINGS);
  expect(await getVerdict(call("read", EDITED))).toBe("allow");
  expect(await getVerdict(call("reply", EDITED))).toBe("allow");
});

test.each([
  [{}, { user: "ben" }, { conversation: "c2" }],
  [{ conversation: undefined, turn: "t1" }, {}, { turn: "t2" }],
  [{ conversation: undefined }, {}, { user: "ben" }],
])("the caller %j includes %j and excludes %j", async (caller, same, other) => {
  const { call } = createFixture(TOOLS);
  await call("read", {}, { ...caller, ...SETTINGS });
  expect(await getVerdict(call("write", EDITED, { ...caller, ...same }))).toBe("block placeholder");
  expect(await getVerdict(call("write", EDITED, { ...caller, ...other }))).toBe("allow");
});

test.each([
  ["an error", {}, throws(new Error(`rejected ${SECRET}`))],
  ["a custom check", { resultChecks: [() => ({ replace: "[redacted]" })] }, returns("private")],
])("a placeholder from %s counts", async (_, hooks, handler) => {
  const { call } = createFixture(TOOLS, hooks);
  await call("read", {}, handler);
  expect(await getVerdict(call("write", EDITED))).toBe("block placeholder");
});

test("a placeholder in a replayed result counts, and does not block a replay", async () => {
  const { call } = createFixture(TOOLS);
  const inTurn = (turn, idempotencyKey?) => ({ conversation: undefined, turn, idempotencyKey });
  await call("write", EDITED, inTurn("t0", "w"));
  await call("read", {}, { ...inTurn("t1", "r"), ...SETTINGS });
  await call("read", {}, inTurn("t2", "r"));
  expect(await getVerdict(call("write", EDITED, inTurn("t2")))).toBe("block placeholder");
  expect(await call("write", EDITED, inTurn("t2", "w"))).toMatchObject({ replayed: true, result: "done" });
});

test("pruning and eviction do not lift the block", async () => {
  const { call, store } = createFixture(TOOLS, { store: memoryStore({ maxBytes: 2 ** 20 }) });
  await call("read", {}, SETTINGS);
  await store.prune(Number.MAX_SAFE_INTEGER);
  expect(await getVerdict(call("write", EDITED))).toBe("block placeholder");
  for (let index = 0; index < 10_000; index++) store.transact((tx) => tx.set(`k${index}`, 1, "while-room"));
  expect(store.transact((tx) => tx.get('placeholder:["c1"]'))).toBeUndefined();
  expect(await getVerdict(call("write", EDITED))).toBe("block placeholder");
});
