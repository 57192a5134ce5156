import { definePolicy } from "@checkrein/core";
import { expect, test } from "vitest";
import { createFixture, createRefund, LOOK_UP_CALL, policy, sendRequest } from "../fixture.ts";

test("a pre-check returns allow, block or ask", async () => {
  const { preCheck } = await createFixture();
  const identity = { agent: "support", user: 17, input: "Hi", conversation: "c", turn: "t", channel: null };
  const extras = { ...identity, context: { tier: "gold" }, risk: "low", idempotencyKey: "k" };
  expect(await preCheck(createRefund(40, extras))).toMatchObject({ verdict: "allow" });
  expect(await preCheck(createRefund(5000))).toEqual({
    verdict: "block",
    rule: "max_amount",
    reason: expect.any(String),
  });
  expect(await preCheck(createRefund(200))).toMatchObject({
    verdict: "ask",
    rule: "needs_approval",
    reason: expect.any(String),
  });
});

test.each([
  ["an array", '{"tool":"look_up","args":[]}'],
  ["a string", '{"tool":"look_up","args":"{}"}'],
  ["null", '{"tool":"look_up","args":null}'],
  ["missing", '{"tool":"look_up"}'],
  ["infinite", '{"tool":"look_up","args":{"n":1e999}}'],
  ["too deep", `{"tool":"look_up","args":{"n":${"[".repeat(100_000)}${"]".repeat(100_000)}}}`],
  ["too large", JSON.stringify({ tool: "look_up", args: { text: "x".repeat(4.1 * 2 ** 20) } })],
])("arguments that are %s are blocked and recorded", async (_, body) => {
  const { preCheck, localAdmin } = await createFixture();
  expect(await preCheck(body)).toMatchObject({ verdict: "block", rule: "invalid_call" });
  expect(await localAdmin.events({ rule: "invalid_call" })).toHaveLength(1);
});

test.each([
  ["{", "not JSON"],
  ["[]", "JSON object"],
  ["", "tool"],
  [Buffer.from('{"tool":"caf\xe9","args":{}}', "latin1"), "UTF-8"],
  [{ ...LOOK_UP_CALL, idempotency_key: "k" }, "idempotency_key"],
  [{ ...LOOK_UP_CALL, owner: "someone" }, "owner"],
  [{ ...LOOK_UP_CALL, risk: "none" }, "risk"],
  [{ ...LOOK_UP_CALL, id: 'a"b' }, "id"],
])("a malformed body gets a 400 that names the cause (%#)", async (body, cause) => {
  const { status, body: response } = await (await createFixture()).agent("POST /v1/pre-check", body);
  expect([status, response.error.message]).toEqual([400, expect.stringContaining(cause)]);
});

test("a form's content type, a byte order mark and a key named __proto__ are accepted", async () => {
  const { url, agent, localAdmin } = await createFixture();
  const headers = {
    authorization: `bearer ${agent.key}`,
    "content-type": "application/x-www-form-urlencoded",
  };
  const body = '\uFEFF{"tool":"look_up","args":{"__proto__":{"a":1}}}';
  expect((await sendRequest(url, "POST /v1/pre-check", headers, body)).body.verdict).toBe("allow");
  expect(JSON.stringify((await localAdmin.events()).at(-1)?.args)).toBe('{"__proto__":{"a":1}}');
});

test("a used idempotency key never returns allow", async () => {
  const { preCheck, agent } = await createFixture();
  const call = createRefund(40, { idempotencyKey: "k" });
  const { id } = await preCheck(call);
  expect(await preCheck(call)).toMatchObject({
    verdict: "block",
    rule: "replay",
    replay: { verdict: "withhold" },
  });
  await agent("POST /v1/post-check", { ...call, id, result: "paid" });
  expect(await preCheck(call)).toMatchObject({
    verdict: "block",
    rule: "replay",
    replay: { result: "paid" },
  });
});

test("a request retried with the same id is charged and recorded once", async () => {
  const { preCheck, agent, localAdmin } = await createFixture();
  const call = createRefund(40, { id: "attempt-1" });
  expect(await preCheck(call)).toEqual(await preCheck(call));
  for (const _ of [1, 2]) expect((await agent("POST /v1/post-check", call)).body.verdict).toBe("allow");
  expect(await localAdmin.budgets()).toMatchObject([{ used: "40" }]);
  expect(await localAdmin.events({ call: "attempt-1" })).toHaveLength(2);
  expect((await agent("POST /v1/pre-check", call)).status).toBe(409);
});

test("a request id is bound to its user and conversation", async () => {
  const { preCheck, agent } = await createFixture();
  const call = createRefund(40, { id: "call_1", user: "ana", conversation: "c" });
  await preCheck(call);
  for (const other of [{ user: "lee" }, { user: null }, { conversation: "d" }]) {
    expect((await agent("POST /v1/pre-check", { ...call, ...other })).status).toBe(409);
    expect((await agent("POST /v1/post-check", { ...call, ...other })).status).toBe(404);
  }
});

test("an integer that a double would round is preserved as a string", async () => {
  const { preCheck, agent } = await createFixture();
  const createOrderJson = (digits: string) =>
    `{"tool":"look_up","args":{"order":${digits}},"idempotencyKey":"k"`;
  const { id } = await preCheck(`${createOrderJson("9007199254740993")}}`);
  expect((await preCheck(`${createOrderJson("9007199254740992")}}`)).rule).toBe("invalid_call");

  const untouched = String.raw`"\\","\":9007199254740993,",100000000000000000000,0.30000000000000004`;
  const report = `"id":"${id}","result":[${untouched}, -1234567890123456789]`;
  const { text } = await agent("POST /v1/post-check", `${createOrderJson("9007199254740993")},${report}}`);
  expect(text).toContain(`[${untouched},"-1234567890123456789"]`);
});

test("a large pending call is truncated when listed or polled, and complete when read", async () => {
  const { preCheck, agent, reviewer } = await createFixture();
  const args = { amount: 200, memo: "é".repeat(1e6), lines: Array(1e5).fill(1) };
  const { id } = (await preCheck({ tool: "refund", args, input: "x".repeat(1e6) })).approval;
  for (const { text } of [
    await reviewer("GET /v1/approvals"),
    await reviewer("GET /v1/approvals?status=all"),
    await agent(`GET /v1/approvals/${id}?abridged=true`),
  ]) {
    expect(text).toMatch(/"amount":200,"memo":"é+…".*"abridged":true/);
    expect(text.length).toBeLessThan(4000);
  }
  expect((await reviewer(`GET /v1/approvals/${id}`)).text).toContain(JSON.stringify(args));
});

test("a cancellation's reason is redacted before a reviewer sees it", async () => {
  const { preCheck, reviewer } = await createFixture();
  const { id } = (await preCheck(createRefund(200))).approval;
  await preCheck(createRefund(200, { approval: id, withdraw: "Card 4242424242424242 is lost." }));
  expect((await reviewer(`GET /v1/approvals/${id}`)).body.voided).toBe("Card [redacted] is lost.");
});

test("a post-check redacts results and errors, and withholds a result that exceeds the limits", async () => {
  const { preCheck, agent } = await createFixture();
  const sendPostCheck = async (report: string) => {
    const { id } = await preCheck(LOOK_UP_CALL);
    return (await agent("POST /v1/post-check", `{"tool":"look_up","args":{},"id":"${id}",${report}}`)).body;
  };
  expect(await sendPostCheck('"result":["ana@acme.test"]')).toMatchObject({
    ending: "succeeded",
    result: ["[redacted]"],
  });
  expect(await sendPostCheck('"error":"No ana@acme.test"')).toMatchObject({
    ending: "failed",
    error: "No [redacted]",
  });
  expect(await sendPostCheck('"result":null,"error":null')).toMatchObject({
    ending: "succeeded",
    result: null,
  });
  expect(await sendPostCheck(`"result":${"[".repeat(9999)}${"]".repeat(9999)}`)).toMatchObject({
    rule: "invalid_result",
  });
});

test("an edited call is allowed only once its caller has accepted the edit", async () => {
  const { preCheck, reviewer } = await createFixture();
  const { id: approval } = (await preCheck(createRefund(200))).approval;
  await reviewer(`POST /v1/approvals/${approval}/approve`, { args: { amount: 150 } });
  const edit = { args: { amount: 150 }, revision: 1 };
  expect(await preCheck(createRefund(200, { approval }))).toMatchObject({ verdict: "ask", edit });
  expect(await preCheck(createRefund(200, { approval, revision: 1 }))).toMatchObject({
    verdict: "allow",
    args: edit.args,
  });
  expect(await preCheck(createRefund(200, { approval, revision: 1 }))).toMatchObject({ verdict: "block" });
});

test("in warn mode, an allow names the rule that would have blocked the call", async () => {
  const { preCheck } = await createFixture({ policy: definePolicy({ ...policy.definition, mode: "warn" }) });
  expect(await preCheck(createRefund(5000))).toMatchObject({ verdict: "allow", rule: "max_amount" });
});

const createAgentFixture = (agent) =>
  createFixture({ policy: definePolicy({ version: 1, agents: { support: agent } }) });

test("a block after `calls_per_turn` has `endsTurn`, whichever rule blocked it", async () => {
  const { preCheck } = await createAgentFixture({ declared_tools: {}, loops: { calls_per_turn: 1 } });
  const call = { ...LOOK_UP_CALL, turn: "t" };
  expect((await preCheck(call)).endsTurn).toBeUndefined();
  expect(await preCheck({ ...call, args: null })).toMatchObject({ rule: "invalid_call", endsTurn: true });
});

test.each([
  ["reread", { reread: true }, { result: "same" }],
  ["batch", { batch: "response-1" }, { error: "Not found." }],
])(
  "`%s` exempts calls from the loop count that they would otherwise reach",
  async (name, fields, completion) => {
    const { preCheck, agent } = await createFixture();
    async function runCalls(turn, extraFields) {
      const outputs = [];
      for (let index = 0; index < 9; index++) {
        const call = { tool: "look_up", args: name === "batch" ? { index } : {}, turn, ...extraFields };
        const { id, rule } = await preCheck(call);
        outputs.push(
          rule ?? (await agent("POST /v1/post-check", { ...call, id, ...completion })).body.guidance,
        );
      }
      return outputs.filter(Boolean);
    }
    expect(await runCalls("a", {})).not.toEqual([]);
    expect(await runCalls("b", fields)).toEqual([]);
  },
);

test("`within` requests `resolvedPaths`, evaluates the resolved path, and blocks without the field", async () => {
  const require = [{ that: 'within(args.path, "/srv/docs")', else: "Read only documents." }];
  const { preCheck, reviewer } = await createAgentFixture({ declared_tools: { read: { require } } });
  const call = { tool: "read", args: { path: "/srv/docs/a" } };
  const resolveTo = (path) => ({ ...call, resolvedPaths: { "/srv/docs": "/srv/docs", "/srv/docs/a": path } });
  const { verdict, paths } = await preCheck({ ...call, resolvedPaths: {} });
  expect([verdict, paths.sort()]).toEqual(["resolve", ["/srv/docs", "/srv/docs/a"]]);
  expect((await reviewer("GET /v1/events?tool=read")).body.events).toEqual([]);
  expect((await preCheck(resolveTo("/srv/docs/b"))).verdict).toBe("allow");
  for (const body of [resolveTo("/srv/private"), resolveTo(null), call])
    expect((await preCheck(body)).verdict).toBe("block");
});
