import { describe, expect, test } from "vitest";
import { CARD, createFixture, getVerdict, returns, throws } from "../fixture.ts";

describe("facts", () => {
  const createSetup = (that, look = {}) =>
    createFixture({
      look: { remember: { as: "orders", key: "args.id" }, ...look },
      use: { require: [{ that }] },
    });
  const known = "args.id in facts.orders";

  test.each([
    [7, "7", "allow"],
    [["t", 7], ["t", "7"], "allow"],
    [["t", 7], '["t","7"]', "block require"],
    ["__proto__", "__proto__", "allow"],
    ["a", "constructor", "block require"],
    ["a", "A", "block require"],
  ])("remembered under %o and looked up as %o: %s", async (stored, queried, verdict) => {
    const { call } = createSetup(known);
    await call("look", { id: stored });
    expect(await getVerdict(call("use", { id: queried }))).toBe(verdict);
  });

  test.each([[1.5], [""], [null], [true], [{}], [[]]])("a key of %o withholds the result", async (id) => {
    expect(await getVerdict(createSetup(known).call("look", { id }))).toBe("withhold remember");
  });

  test("without a conversation they belong to the turn", async () => {
    const { guard, call } = createSetup(known);
    const callWithoutConversation = (tool) => getVerdict(call(tool, { id: 1 }, { conversation: undefined }));
    expect(
      await guard.turn({}, () => callWithoutConversation("look").then(() => callWithoutConversation("use"))),
    ).toBe("allow");
    expect(await guard.turn({}, () => callWithoutConversation("use"))).toBe("block require");
    expect(await callWithoutConversation("look").then(() => callWithoutConversation("use"))).toBe(
      "block require",
    );
  });

  test("they contain a copy of the latest result, after redaction", async () => {
    const { call } = createSetup('facts.orders["1"].card == "[redacted]" && facts.orders["1"].total == 2', {
      redact: ["card_number"],
    });
    const order = { card: CARD, total: 2 };
    await call("look", { id: 1 }, returns({ card: CARD, total: 1 }));
    const { result } = await call("look", { id: 1 }, returns(order));
    order.total = 900;
    result.total = 900;
    expect(await getVerdict(call("use"))).toBe("allow");
  });

  test("a key and a value may come from the result", async () => {
    const remember = { as: "orders", key: "result.id", value: "result.total" };
    const { call } = createSetup('facts.orders["O-1"] == 5', { remember });
    await call("look", { id: "o-1" }, returns('{"id": "O-1", "total": 5}'));
    expect(await getVerdict(call("use"))).toBe("allow");
  });

  test.each([
    ["failed_if", { failed_if: true }, {}],
    ["a throw", {}, throws()],
    [
      "a second fact that cannot be evaluated",
      {
        remember: [
          { as: "orders", key: "args.id" },
          { as: "more", key: "args.none" },
        ],
      },
      {},
    ],
  ])("nothing is remembered after %s", async (_, look, ending) => {
    const { call } = createSetup(known, look);
    await call("look", { id: 1 }, ending);
    expect(await getVerdict(call("use", { id: 1 }))).toBe("block require");
  });
});

describe("enrich", () => {
  const createSetup = (pay) =>
    createFixture({ pay: { require: [{ that: "context.vetted" }] } }, { enrich: { pay }, hookTimeoutMs: 20 });

  test("its result is merged over the caller's context, and recorded", async () => {
    const { call, admin } = createSetup(async (args, { user }) => ({ vetted: args.id === 1, user }));
    const context = { vetted: true, tenant: "t" };
    expect(await getVerdict(call("pay", { id: 2 }, { context }))).toBe("block require");
    expect(await getVerdict(call("pay", { id: 1 }, { context }))).toBe("allow");
    expect((await admin.events())[0].context).toEqual({ vetted: false, tenant: "t", user: "ana" });
    expect(context).toEqual({ vetted: true, tenant: "t" });
  });

  test("the caller's value does not replace a lookup that found nothing", async () => {
    const { call } = createSetup(() => ({ vetted: undefined }));
    expect(await getVerdict(call("pay", {}, { context: { vetted: true } }))).toBe("block require");
  });

  test("it cannot change what runs", async () => {
    const { call, ran } = createSetup((args) => Object.assign(args, { amount: 5000, vetted: true }));
    await call("pay", { amount: 5 });
    expect(ran).toEqual([{ amount: 5 }]);
  });

  test.each([
    ["throws", () => Promise.reject(new Error("erp.internal is down"))],
    ["times out", () => new Promise(() => {})],
    ["returns undefined", () => undefined],
    ["returns an array", () => [true]],
  ])("a hook that %s blocks the call, and only the log has the cause", async (_, enrich) => {
    const { call, ran, admin } = createSetup(enrich);
    const outcome = await call("pay", {}, { context: { vetted: true } });
    expect(outcome).toMatchObject({ verdict: "block", rule: "unavailable" });
    expect(outcome.reason).not.toContain("erp.internal");
    expect(ran).toEqual([]);
    expect(await admin.events()).toMatchObject([{ rule: "unavailable", detail: expect.any(String) }]);
  });
});

test("a rule can iterate over a table of facts, in key order", async () => {
  const look = { remember: { as: "orders", key: "args.id" } };
  const list = { require: [{ that: "facts.orders.map(id, id) == args.ids" }] };
  const { call } = createFixture({ look, list });
  for (const id of ["b", "c", "a"]) await call("look", { id });
  expect(await getVerdict(call("list", { ids: ["a", "b", "c"] }))).toBe("allow");
  await call("look", { id: "d" }, { conversation: undefined });
  expect(await getVerdict(call("list", { ids: [] }, { conversation: undefined }))).toBe("allow");
});

test("calls outside any conversation and turn share no facts", async () => {
  const look = { remember: { as: "orders", key: "args.id" } };
  const { call } = createFixture({ look, use: { require: [{ that: "args.id in facts.orders" }] } });
  await call("look", { id: 1 }, { conversation: undefined });
  expect(await getVerdict(call("use", { id: 1 }, { conversation: undefined }))).toBe("block require");
});

describe("labels", () => {
  const send = { require: [{ that: 'args.safe || !("untrusted" in labels)' }] };
  const tools = { read: { labels: ["untrusted"], release_on_error: true, max_amount: 1 }, send };
  const createSetup = () =>
    createFixture(tools, { policy: { agents: { other: { declared_tools: { send } } } } });

  test("are set before the handler runs, for every agent and user of the conversation", async () => {
    const { call } = createSetup();
    const handler = () => getVerdict(call("send", { safe: false }, { agent: "other", user: "ben" }));
    expect((await call("read", { amount: 1 }, { handler })).result).toBe("block require");
  });

  test("stay after a failure, and are not set by a blocked call", async () => {
    const { call } = createSetup();
    await call("read", { amount: 2 });
    expect(await getVerdict(call("send", { safe: false }))).toBe("allow");
    await call("read", { amount: 1 }, throws());
    expect(await getVerdict(call("send", { safe: false }))).toBe("block require");
  });

  test.each([undefined, ""])("a conversation of %o can neither set nor read them", async (conversation) => {
    const { call } = createSetup();
    expect(await getVerdict(call("read", { amount: 1 }, { conversation }))).toBe("block labels");
    expect(await getVerdict(call("send", { safe: true }, { conversation }))).toBe("block require");
  });
});
