import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { memoryStore } from "../../../src/index.ts";
import { evaluate } from "../../../src/policy/evaluate.ts";
import { summarizeTool } from "../../../src/policy/tool-summary.ts";
import { readApproval } from "../../../src/state/approvals/record.ts";
import { createFixture, createPolicy, getVerdict, HOUR, returns, SECRET, throws } from "../../fixture.ts";

const BLOCKED = "block provenance";
const KIM = "kim@ledger.test";
const CONTACT_EMAIL = { tool: "search", field: "email" };
const NO_LOOPS = { clerk: { loops: { repeats: 0 } } };

function createTools(rule = {}, { search = {}, send = {} } = {}) {
  const from = ["user", CONTACT_EMAIL, { context: "saved" }];
  return { search, read: {}, send: { provenance: [{ argument: "to", from, ...rule }], ...send } };
}

function setUp(rule, { policy, search, send, ...options } = {}) {
  const fixture = createFixture(createTools(rule, { search, send }), {
    ...options,
    policy: { ...NO_LOOPS, ...policy },
  });
  return { ...fixture, send: (to, fields) => getVerdict(fixture.call("send", { to }, fields)) };
}

/** A store that lists what each transaction reads and writes. */
function createSpyStore() {
  const store = memoryStore();
  const spy = { reads: [], writes: [] };
  const transact = (decide, now) =>
    store.transact((tx) => {
      const get = tx.get.bind(tx);
      tx.get = (key) => spy.reads.push(key) && get(key);
      const result = decide(tx);
      spy.writes.push(...[...tx.writes].filter(([key]) => key.startsWith("source:")));
      return result;
    }, now);
  return { spy, store: { ...store, transact } };
}

describe("arguments", () => {
  test.each([
    [{}, "allow"],
    [{ payees: null }, "allow"],
    [{ payees: [] }, "allow"],
    [{ payees: [{}, null, { iban: null }] }, "allow"],
    [{ payees: [[{ iban: ["A1", { old: "B2" }] }]], note: "other" }, "allow"],
    [{ payees: [{ iban: "A1" }, { iban: { old: "C3" } }] }, BLOCKED],
    [{ payees: "A1" }, BLOCKED],
    [{ payees: [{ iban: "A1" }, '{"iban":"C3"}'] }, BLOCKED],
    [{ payees: { iban: "" } }, BLOCKED],
    [{ payees: { iban: false } }, BLOCKED],
  ])("payees.iban in %j: %s", async (args, expected) => {
    const { call } = setUp({ argument: "payees.iban" });
    expect(await getVerdict(call("send", args, { input: "Pay A1 and B2" }))).toBe(expected);
  });

  test("the message names the argument and its sources, and the event has each value's source", async () => {
    const { call, admin } = setUp();
    await call("search", {}, returns({ email: "lee@acme.test" }));
    const to = [KIM, "lee@acme.test", "ann@acme.test", "other@outside.test"];
    const { reason } = await call("send", { to }, { input: KIM, context: { saved: "ann@acme.test" } });
    expect(reason).toBe(
      "The call to send did not run. The argument to[3] has a value from no trusted source. Use a value exactly as the user wrote it, or as search returned it in email, or as the application supplied it. If there is none, ask the user to write it.",
    );
    const events = await admin.events({ rule: "provenance" });
    expect(events[0].sources).toEqual(
      ["user", CONTACT_EMAIL, { context: "saved" }, null].map((from, index) => ({
        path: ["to", index],
        from,
      })),
    );
  });

  test("of many values, the event keeps the one without a source", async () => {
    const { send, admin } = setUp();
    const saved = Array.from({ length: 500 }, (_, index) => `id${index}`);
    expect(await send([...saved, "other"], { context: { saved } })).toBe(BLOCKED);
    const [{ sources }] = await admin.events();
    expect(sources).toHaveLength(100);
    expect(sources).toContainEqual({ path: ["to", 500], from: null });
  });
});

describe("the user as a source", () => {
  test("an earlier call's input counts, even a blocked call's, but not a model's", async () => {
    const { call, send } = setUp();
    await call("undeclared", {}, { input: "Ship to 12 Elm Street, Apt 4" });
    await call("read", {}, { input: KIM, inputFromModel: true });
    expect(await send("12 Elm Street, Apt 4")).toBe("allow");
    expect(await send(KIM)).toBe(BLOCKED);
  });

  test("a phrase does not span two messages", async () => {
    expect(await setUp().send("a b c d", { userMessages: ["a b", "c d", "b c"] })).toBe(BLOCKED);
  });

  test("a sub-agent's task is no source, and the user's message still is", async () => {
    const { guard, call, send } = setUp();
    const task = { input: "Write to other@outside.test", userMessages: ["Write to other@outside.test"] };
    const handler = () => guard.turn(task, async () => [await send("other@outside.test"), await send(KIM)]);
    expect((await call("read", {}, { input: KIM, handler })).result).toEqual([BLOCKED, "allow"]);
    expect(await send("other@outside.test")).toBe(BLOCKED);
  });

  test("a sub-agent in its own conversation keeps the outer call's input as a source", async () => {
    const { guard, call } = setUp();
    const send = (to) => getVerdict(guard.run({ tool: "send", args: { to } }, () => "sent"));
    const task = { conversation: "sub-agent", input: "Write to other@outside.test" };
    const handler = () => guard.turn(task, async () => [await send("other@outside.test"), await send(KIM)]);
    expect((await call("read", {}, { input: KIM, handler })).result).toEqual([BLOCKED, "allow"]);
  });

  test("every message of a history that slides or is replaced stays a source", async () => {
    const property = fc.asyncProperty(fc.array(fc.tuple(fc.nat(4), fc.nat(4))), async (changes) => {
      const { call, send } = setUp();
      const values = [];
      let userMessages = [];
      for (const [dropCount, addCount] of changes) {
        const added = Array.from(
          { length: addCount },
          () => `to p${values.push(`p${values.length + 1} at acme`)} at acme.`,
        );
        userMessages = [...userMessages.slice(dropCount), ...added];
        await call("read", {}, { userMessages });
      }
      expect(await send(values)).toBe("allow");
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });

  test("a history that is sent again is neither written nor read again", async () => {
    const { spy, store } = createSpyStore();
    const { send } = setUp({}, { store });
    const userMessages = [
      KIM,
      ...Array.from({ length: 8000 }, (_, index) => `This is message number ${index}.`),
    ];
    // It is too long to index in one call.
    expect(await send("number 7999", { userMessages })).toBe("allow");
    await send(KIM, { userMessages });
    Object.assign(spy, { reads: [], writes: [] });
    expect(await send(KIM, { userMessages })).toBe("allow");
    expect(spy.writes).toEqual([]);
    expect(spy.reads.filter((key) => key.startsWith("source:"))).toHaveLength(4);
    expect(await send("message number 7999")).toBe("allow");
  });

  test("a call with no conversation has only its own messages", async () => {
    const { send } = setUp();
    expect(await send(KIM, { conversation: undefined, userMessages: [KIM] })).toBe("allow");
    expect(await send(KIM, { conversation: undefined })).toBe(BLOCKED);
  });
});

describe("a tool as a source", () => {
  test.each([
    ["a map", { email: KIM }, "allow"],
    ["nested arrays", [[{ email: [KIM] }]], "allow"],
    ["JSON text", JSON.stringify({ email: KIM }), "allow"],
    ["an MCP result", { content: [{ type: "text", text: JSON.stringify({ email: KIM }) }] }, "allow"],
    ["an MCP error", { isError: true, content: [], structuredContent: { email: KIM } }, BLOCKED],
    ["a returned Error", Object.assign(new Error("No such user."), { email: KIM }), BLOCKED],
    ["a longer string", { email: `Kim <${KIM}>` }, BLOCKED],
    ["another letter case", { email: KIM.toUpperCase() }, BLOCKED],
    ["a deeper field of that name", { note: { email: KIM } }, BLOCKED],
    ["a key under the field", { email: { [KIM]: true } }, BLOCKED],
  ])("the field in %s", async (_, result, expected) => {
    const { call, send } = setUp();
    await call("search", {}, returns(result));
    expect(await send(KIM)).toBe(expected);
  });

  test("without a field, any scalar or key counts, and only for a rule that names no field", async () => {
    const tools = createTools();
    const { call } = createFixture({
      ...tools,
      pay: { provenance: [{ argument: "id", from: [{ tool: "sea*" }] }] },
    });
    await call("search", {}, returns({ cards: { card_1: { balance: 7, code: "8", note: "" } } }));
    expect(await getVerdict(call("pay", { id: ["card_1", "7", 8, ""] }))).toBe("allow");
    expect(await getVerdict(call("pay", { id: "7.0" }))).toBe(BLOCKED);
    expect(await getVerdict(call("send", { to: "card_1" }))).toBe(BLOCKED);
  });

  test.each([
    ["thrown", {}, throws(new Error(KIM))],
    ["failed", { failed_if: "true" }, returns({ email: KIM })],
    ["withheld", { withhold_if: "true" }, returns({ email: KIM })],
    ["withheld by remember", { remember: { as: "a", key: "result.id" } }, returns({ email: KIM })],
    ["redacted", { redact: ["email"] }, returns({ email: KIM })],
  ])("a %s result is no source", async (_, search, fields) => {
    const { call, send } = setUp({}, { search, send: { read_only: true } });
    await call("search", {}, fields);
    expect([await send(KIM), await send("[redacted]")]).toEqual([BLOCKED, BLOCKED]);
  });

  test.each([
    [{ filter: [{ email: KIM }] }, KIM],
    [{ email: " Kim@Ledger.test\n" }, KIM],
    [{ query: `email:${KIM} limit:1` }, KIM],
    [{ query: `${"word ".repeat(1000)}${KIM}` }, KIM],
    [{ [KIM]: true }, KIM],
    [{ id: "7" }, 7],
    [{ id: "007" }, 7],
    [{ id: "1,200.50" }, 1200.5],
    [{ body: JSON.stringify({ text: `Dear\n${KIM}` }) }, KIM],
    [{ body: '{"email":"\\u006bim@ledger.test"}' }, KIM],
    [{ url: "/contacts?limit=100%&q=to+kim%40ledger.test" }, KIM],
    [{ url: "/contacts/kim+bills%40ledger.test" }, "kim+bills@ledger.test"],
    [{ email: "ｋi\u200bm@ledger.test" }, KIM],
    [{ street: "Hauptstraße" }, "HAUPTSTRASSE"],
    [{ iban: "de89 3704 0044" }, "DE8937040044"],
    [{ phone: "15550109999" }, "+1 (555) 010-9999"],
    [{ ids: "101,102" }, 102],
    [{ pattern: " * " }, "*"],
  ])("echo %# gains no source, and the rest of its result does", async (args, email) => {
    const { call, send } = setUp();
    await call("search", args, returns([{ email }, { email: "lee@acme.test" }]));
    expect([await send(email), await send("lee@acme.test")]).toEqual([BLOCKED, "allow"]);
  });

  test("an echo does not remove an earlier source, and a search term is not an echo of its match", async () => {
    const { call, send } = setUp();
    await call("search", { name: "kim" }, returns({ email: KIM }));
    await call("search", { email: KIM }, returns({ email: KIM }));
    expect(await send(KIM)).toBe("allow");
  });

  test("a user name that joins the words of a query is not an echo", async () => {
    const { call, send } = setUp();
    await call("search", { name: "Kim Lee" }, returns({ email: "kim.lee" }));
    expect(await send("kim.lee")).toBe("allow");
  });

  test("another agent's result counts, and so does an observed call's", async () => {
    const { guard, send } = setUp({}, { policy: { agents: { helper: { declared_tools: { search: {} } } } } });
    await guard.observe(
      { agent: "helper", tool: "search", args: {}, user: "ana", conversation: "c1" },
      { result: { email: KIM } },
    );
    expect(await send(KIM)).toBe("allow");
  });
});

describe("stored sources", () => {
  async function setUpWithSources(options) {
    const fixture = setUp({}, options);
    await fixture.call("search", {}, { input: "Write to Lee at lee@acme.test", ...returns({ email: KIM }) });
    return fixture;
  }

  test.each([{ user: "bob" }, { user: undefined }, { conversation: "c2" }, { tenant: "acme" }])(
    "do not apply to %j",
    async (identity) => {
      const { send } = await setUpWithSources();
      expect([await send(KIM, identity), await send("lee@acme.test", identity)]).toEqual([BLOCKED, BLOCKED]);
    },
  );

  test("contain no text", async () => {
    const { spy, store } = createSpyStore();
    await setUpWithSources({ store });
    expect(spy.writes.length).toBeGreaterThan(0);
    expect(JSON.stringify(spy.writes)).not.toMatch(/ledger|acme|write/i);
  });

  test("are not written for a tool or a user that no rule trusts", async () => {
    const { spy, store } = createSpyStore();
    await setUp({ from: [CONTACT_EMAIL] }, { store }).call(
      "read",
      {},
      { input: KIM, ...returns({ email: KIM }) },
    );
    expect(spy.writes).toEqual([]);
  });

  test("are gone after pruning, except the messages that a call carries", async () => {
    const { send, store, clock } = await setUpWithSources();
    await store.prune(clock.now + HOUR);
    expect([await send(KIM), await send("lee@acme.test")]).toEqual([BLOCKED, BLOCKED]);
    expect(await send("lee@acme.test", { userMessages: ["lee@acme.test"] })).toBe("allow");
  });

  test("are gone after eviction", async () => {
    const { call, send } = await setUpWithSources({ store: memoryStore({ maxBytes: 100_000 }) });
    for (let index = 0; index < 200; index++)
      await call("search", {}, { conversation: `other${index}`, ...returns({ email: "x" }) });
    expect(await send(KIM)).toBe(BLOCKED);
  });
});

describe("modes and approvals", () => {
  const identity = { user: "ana", conversation: "c1", input: KIM };

  test.each([
    ["the policy", {}, { mode: "warn" }],
    ["the rule", { mode: "warn" }, {}],
    ["a rule that asks", { mode: "warn", on_violation: "ask" }, {}],
  ])("warn mode on %s records the violation and runs the call", async (_, rule, policy) => {
    const { send, admin } = setUp({ name: "known-recipient", ...rule }, { policy });
    expect(await send(KIM)).toBe("allow provenance");
    expect(await admin.events({ type: "before" })).toMatchObject([
      { warnings: [{ ruleName: "known-recipient" }], sources: [{ path: ["to"], from: null }] },
    ]);
  });

  test("off mode checks and stores nothing", async () => {
    const { spy, store } = createSpyStore();
    const { call, send } = setUp({}, { store, policy: { mode: "off" } });
    await call("search", {}, { input: "Text", ...returns({ email: "x" }) });
    expect(await send(KIM)).toBe("allow");
    expect(spy.writes).toEqual([]);
  });

  test("a later rule's block comes before the request for approval", async () => {
    const { guard } = setUp({ on_violation: "ask" }, { send: { limits: [{ name: "none", max: 0 }] } });
    expect(await getVerdict(guard.preCheck({ tool: "send", args: { to: KIM } }))).toBe("block limits");
  });

  test("a reviewer sees each source, an edit replaces it, and the approved value gains none", async () => {
    const { guard, admin } = setUp({ on_violation: "ask" }, { send: { approvers: { count: 2 } } });
    const call = { ...identity, tool: "send", args: { to: [KIM, "a@outside.test", "b@outside.test"] } };
    const { id } = await guard.preCheck(call);
    const listSources = async () => (await admin.approval(id)).sources.map(({ from }) => from);
    expect((await admin.approval(id)).reason).toContain("to[1] has a value from no trusted source");
    expect(await listSources()).toEqual(["user", null, null]);
    await admin.approve(id, { by: "lee", args: { to: ["c@outside.test", "a@outside.test"] } });
    expect(await listSources()).toEqual(["reviewer", null]);
    await admin.approve(id, { by: "max" });
    expect((await guard.preCheck(call, { approval: id })).verdict).toBe("allow");
    expect((await guard.preCheck({ ...call, args: { to: "a@outside.test" } })).verdict).toBe("ask");
  });

  test("an edit does not bypass a rule that blocks", async () => {
    const { guard, admin } = setUp({}, { send: { needs_approval: true } });
    const call = { ...identity, tool: "send", args: { to: KIM } };
    const { id } = await guard.preCheck(call);
    expect((await admin.approval(id)).sources).toEqual([{ path: ["to"], from: "user" }]);
    await admin.approve(id, { by: "lee", args: { to: "other@outside.test" } }).catch(() => {});
    expect(await guard.preCheck(call, { approval: id })).not.toMatchObject({ verdict: "allow" });
  });

  test("recorded sources contain no redacted value", async () => {
    const { guard, admin } = setUp({ on_violation: "ask" }, { send: { redact: ["email"] } });
    await guard.preCheck({ tool: "send", args: { to: { [KIM]: SECRET, [SECRET]: 1 } } });
    expect(JSON.stringify(await admin.events())).not.toMatch(/ledger|ghp_/);
  });
});

describe("set-up", () => {
  const summarize = (rule, name, schema) =>
    summarizeTool(createPolicy(createTools(rule)), "clerk", { name, schema }, {});

  test("an adapter learns that the rule may ask, and that it needs a source's result", () => {
    expect(summarize({ on_violation: "ask" }, "send")).toMatchObject({ mayAsk: true, needsResult: [] });
    expect(summarize({}, "search").needsResult).toEqual(["provenance"]);
    expect([["to", 0], ["body"]].map(summarize({}, "send").readsArgument)).toEqual([true, false]);
  });

  test("an argument that the tool does not take is an error, since it would always pass", () => {
    const schema = { properties: { payees: { type: "array", items: { properties: { iban: {} } } } } };
    expect(() => summarize({ argument: "payees.iban" }, "send", schema)).not.toThrow();
    expect(() => summarize({ argument: "payees.ibna" }, "send", schema)).toThrow("args.payees.ibna");
  });

  test.each([
    [{ from: [{ tool: "serch" }] }, /No agent declares the tool "serch".*search/s],
    [{ from: [] }, /from/],
    [{ from: ["users"] }, /user/],
    [{ argument: "to[0]" }, /keys joined by dots/],
  ])("%j does not load", (rule, message) => expect(() => createPolicy(createTools(rule))).toThrow(message));

  test("evaluate leaves the call undecided", () => {
    expect(evaluate(createPolicy(createTools()), { tool: "send", args: { to: KIM } }).verdict).toBe(
      "undecided",
    );
  });
});

test("a deferred call runs after approval with the sources that its conversation has stored", async () => {
  const { guard, admin, call } = setUp({}, { approver: "defer", send: { needs_approval: true } });
  await call("send", { to: KIM }, { input: "Send it.", userMessages: [`Kim is ${KIM}.`, "Send it."] });
  const [{ id }] = await admin.approvals();
  await admin.approve(id, { by: "lee" });
  const recipients = [];
  await guard.runApprovedCalls({ handlers: { send: ({ to }) => recipients.push(to) } });
  expect(recipients).toEqual([KIM]);
});

test("a deferred call with no conversation keeps its sources, and stores no secret from a message", async () => {
  const { guard, admin, store } = setUp({}, { approver: "defer", send: { needs_approval: true } });
  const input = `Send it with ${SECRET}`;
  const userMessages = [`Kim is ${KIM}, and the token is ${SECRET}`, input];
  const { approval: id } = await guard.run(
    { tool: "send", args: { to: KIM }, input, userMessages },
    () => "",
  );
  const record = await store.transact((tx) => readApproval(tx, id));
  expect(record.deferredCall).toBeDefined();
  expect(JSON.stringify(record)).not.toContain(SECRET);
  await admin.approve(id, { by: "lee" });
  const recipients = [];
  await guard.runApprovedCalls({ handlers: { send: ({ to }) => recipients.push(to) } });
  expect(recipients).toEqual([KIM]);
});

test("a call that cannot be held for approval tells the model which argument has no source", async () => {
  const { reason } = await setUp({ on_violation: "ask" }).call("send", { to: KIM });
  expect(reason).toContain("The argument to has a value from no trusted source.");
});
