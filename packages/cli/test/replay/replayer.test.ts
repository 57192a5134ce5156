import { createAdmin, createGuard, memoryStore, parsePolicy } from "@checkrein/core";
import { describe, expect, it } from "vitest";
import { isChanged } from "../../src/replay/report.ts";
import { formatVerdict, replayRecords } from "../helpers/replay.ts";
import { CARD, runTraffic, SHOP_POLICY } from "../helpers/traffic.ts";

const SEEDS = Array.from({ length: 12 }, (_, i) => 7919 * (i + 1));
const summarizeCalls = (calls) =>
  calls.map(({ id, call, decision, recorded }) => ({ id, tool: call.tool, decision, recorded }));

describe("a log, under the policy that wrote it", () => {
  it("gives every call its recorded verdict and rule", async () => {
    const seen = new Set();
    for (const seed of SEEDS) {
      const { policy, events } = await runTraffic(seed);
      const calls = await replayRecords(policy, events);
      const differing = calls.filter(
        ({ decision, recorded }) => formatVerdict(decision) !== formatVerdict(recorded),
      );
      expect(summarizeCalls(differing), `seed ${seed}`).toEqual([]);
      const proposals = events.filter(({ args, call, type }) => args && call && type !== "admin");
      expect([...new Set(calls.map(({ id }) => id))]).toEqual([
        ...new Set(proposals.filter(({ type }) => type !== "replay").map(({ call }) => call)),
      ]);
      for (const { decision } of calls) seen.add(formatVerdict(decision));
      for (const { action, type, verdict, approval } of events)
        seen.add(action ?? (approval ? `${type} ${verdict}, held` : type));
    }
    const blockingRules =
      "killed invalid_call unavailable calls_per_turn max_risk grants max_amount require transition limits repeats quality needs_approval";
    expect([...seen]).toEqual(
      expect.arrayContaining([
        ...blockingRules.split(" ").map((rule) => `block ${rule}`),
        ...["ask needs_approval", "withhold withhold_if", "withhold result_check", "before allow, held"],
        ..."edited rejected voided settle set_workflow resumed observed replay".split(" "),
      ]),
    );
  });

  it.each([
    ["with redacted and truncated values", { lossy: true }],
    ["in warn mode", { text: `${SHOP_POLICY}mode: warn` }],
  ])("changes no verdict %s, and evaluates most calls", async (_, options) => {
    for (const seed of SEEDS) {
      const { policy, events } = await runTraffic(seed, options);
      const calls = await replayRecords(policy, events);
      expect(summarizeCalls(calls.filter(isChanged)), `seed ${seed}`).toEqual([]);
      expect(calls.filter(({ decision }) => decision.verdict === "unknown").length).toBeLessThan(
        calls.length / 4,
      );
    }
  });

  it("gives the same decisions whether or not it reads their values", async () => {
    const draft = parsePolicy(`${SHOP_POLICY}deny_tools: [unused]`);
    const listVerdicts = (calls) => calls.map(({ decision }) => [formatVerdict(decision), decision.reason]);
    for (const seed of SEEDS.slice(0, 2)) {
      const { events } = await runTraffic(seed, { lossy: true });
      const calls = await replayRecords(draft, events, { readsValues: false });
      expect(calls.filter(({ decision }) => decision.values)).toEqual([]);
      expect(listVerdicts(calls)).toEqual(listVerdicts(await replayRecords(draft, events)));
    }
  });

  it("changes none under an equal policy with another digest, or when its start is pruned, or state is evicted", async () => {
    for (const seed of SEEDS.slice(0, 6)) {
      const { policy, events } = await runTraffic(seed);
      const runs = [
        await replayRecords(parsePolicy(`${SHOP_POLICY}deny_tools: [unused]`), events),
        await replayRecords(policy, events.slice(200)),
        await replayRecords(policy, events, { maxBytes: 20_000 }),
        await replayRecords(parsePolicy(`${SHOP_POLICY}deny_tools: [unused]`), events.slice(200)),
      ];
      for (const [run, calls] of runs.entries()) {
        expect(summarizeCalls(calls.filter(isChanged)), `seed ${seed}, run ${run}`).toEqual([]);
      }
      expect(runs[2].some(({ decision }) => /to save memory/.test(decision.reason))).toBe(true);
    }
  });
});

describe("a log, under a draft", () => {
  const createPolicy = (tools: string) =>
    parsePolicy(`{ version: 1, agents: { shop: { declared_tools: { ${tools} } } } }`);

  /** Logs `[tool, args, result]` under one policy, and replays it under another. */
  async function recordAndReplay(before: string, calls, after: string, hooks = {}, options = {}) {
    const store = memoryStore();
    const guard = createGuard({ policy: createPolicy(before), store, ...hooks });
    for (const [tool, args, result] of calls) {
      await guard.run({ tool, args, user: "ann", conversation: "c1" }, () => result, options);
    }
    const replayed = await replayRecords(createPolicy(after), await createAdmin({ store }).events());
    return replayed.map(({ decision }) => formatVerdict(decision));
  }

  const open = '"*": {}';
  const lookUp = "get: { remember: { as: orders, key: args.id } }";
  const createFactRules = (field: string) =>
    `${lookUp}, pay: { require: [{ that: 'facts.orders["1"].${field} != null' }] }`;
  const approver = { approver: () => ({ approved: true, by: "fay" }) };
  const createPayment = (args) => ["pay", args];

  it("rebuilds budgets from the calls that the draft allows", async () => {
    const draft = "pay: { max_amount: 70, limits: [{ name: all, sum: amount, max: 100 }] }";
    expect(
      await recordAndReplay(
        open,
        [80, 60, 40, 1].map((amount) => createPayment({ amount })),
        draft,
      ),
    ).toEqual(["block max_amount", "allow", "allow", "block limits"]);
  });

  it.each([
    ["needs_approval: amount > 10", { verdict: "ask", values: { amount: 50 } }],
    ["max_amount: 5", { verdict: "block", rule: "max_amount" }],
    [
      "require: [{ that: amount < 10, mode: warn }]",
      { verdict: "allow", warnings: [{ values: { amount: 50 } }] },
    ],
  ])("evaluates a recorded block under %s, and counts its attempt once", async (rules, expected) => {
    const store = memoryStore();
    const guard = createGuard({ policy: createPolicy("pay: { max_amount: 10 }"), store });
    await guard.run({ tool: "pay", args: { amount: 50 }, turn: "t1" }, () => "paid");
    const draft = parsePolicy(
      `{ version: 1, agents: { shop: { loops: { calls_per_turn: 1 }, declared_tools: { pay: { ${rules} } } } } }`,
    );
    const [{ decision }] = await replayRecords(draft, await createAdmin({ store }).events());
    expect(decision).toMatchObject(expected);
  });

  it("evaluates a block whose condition skipped a redacted fact", async () => {
    const draft = `${lookUp}, pay: { require: [{ that: 'amount < 10 && facts.orders["1"].card != ""' }] }`;
    const calls = [["get", { id: "1" }, { card: CARD }], createPayment({ amount: 50 })];
    expect(await recordAndReplay(open, calls, draft)).toEqual(["allow", "block require"]);
  });

  it("evicts no facts to make room for conversations that have no state", async () => {
    const policy = createPolicy(`${createFactRules("total")}, ping: {}`);
    const store = memoryStore();
    const guard = createGuard({ policy, store });
    await guard.run({ tool: "get", args: { id: "1" }, conversation: "c1" }, () => ({ total: 5 }));
    for (let index = 0; index < 50; index++)
      await guard.run({ tool: "ping", args: {}, conversation: `other-${index}` }, () => "pong");
    await guard.run({ tool: "pay", args: {}, conversation: "c1" }, () => "paid");
    const calls = await replayRecords(policy, await createAdmin({ store }).events(), { maxBytes: 10_000 });
    expect(calls.at(-1).decision).toEqual({ verdict: "allow" });
  });

  it("gives unknown only for a rule that reads a redacted or truncated value", async () => {
    const draft = `pay: { max_amount: 10, require: [{ that: 'args.memo != ""' }] }, tip: { max_amount: 10 }`;
    const long = "x".repeat(20_000);
    const calls = [
      createPayment({ amount: 5, memo: CARD }),
      createPayment({ amount: 50, memo: CARD }),
      ["tip", { amount: 5, memo: CARD }],
      ["tip", { amount: 5, memo: long }],
      ["other", { memo: long }],
    ];
    expect(await recordAndReplay(open, calls, draft)).toEqual([
      "unknown",
      "block max_amount",
      "allow",
      "unknown",
      "block declared_tools",
    ]);
  });

  it.each([
    ["a field next to a redacted one", { total: 1, card: CARD }, "total", "allow"],
    ["a redacted field", { total: 1, card: CARD }, "card", "unknown"],
    ["a redacted field in JSON text", JSON.stringify({ card: CARD }), "card", "unknown"],
    ["a truncated result", { total: 1, rest: "x".repeat(20_000) }, "total", "unknown"],
  ])("with a fact from %s", async (_, result, field, verdict) => {
    expect(
      await recordAndReplay(open, [["get", { id: 1 }, result], createPayment({})], createFactRules(field)),
    ).toEqual(["allow", verdict]);
  });

  it("gives unknown for a fact from a call that never ran", async () => {
    expect(
      await recordAndReplay("pay: {}", [["get", { id: 1 }], createPayment({})], createFactRules("total")),
    ).toEqual(["allow", "unknown"]);
  });

  it("gives unknown for a withheld result, unless no rule can withhold it now", async () => {
    const calls = [["get", {}, "secret"]];
    expect(
      await recordAndReplay("get: { withhold_if: true }", calls, "get: { withhold_if: result == 1 }"),
    ).toEqual(["unknown"]);
    expect(await recordAndReplay("get: { withhold_if: true }", calls, "get: {}")).toEqual(["allow"]);
    expect(await recordAndReplay("get: {}", calls, "get: { withhold_if: true }")).toEqual([
      "withhold withhold_if",
    ]);
  });

  it("uses the draft's failed_if", async () => {
    const calls = [["get", { id: 1 }, { total: 0 }], createPayment({})];
    expect(
      await recordAndReplay(
        "get: { failed_if: result.total == 0 }, pay: {}",
        calls,
        createFactRules("total"),
      ),
    ).toEqual(["allow", "allow"]);
  });

  it("counts a recorded approval only if it meets the draft", async () => {
    const approvalRules = "pay: { needs_approval: true }";
    const drafts = [
      approvalRules,
      "pay: { needs_approval: true, approvers: { count: 2 } }",
      "pay: { max_amount: 1 }",
    ];
    const verdicts = await Promise.all(
      drafts.map((draft) => recordAndReplay(approvalRules, [createPayment({ amount: 5 })], draft, approver)),
    );
    expect(verdicts.flat()).toEqual(["allow", "ask needs_approval", "block max_amount"]);
    expect(await recordAndReplay(open, [createPayment({})], approvalRules)).toEqual(["ask needs_approval"]);
  });

  it("keeps an approval that the tool's definition requires", async () => {
    const rejecting = { approver: () => ({ approved: false, by: "fay" }) };
    const verdicts = (options) =>
      recordAndReplay("pay: { needs_approval: true }", [createPayment({})], "pay: {}", rejecting, options);
    expect(await verdicts({ needsApproval: true })).toEqual(["block needs_approval"]);
    expect(await verdicts({})).toEqual(["allow"]);
  });

  it("gives unknown for a call that the grader never evaluated", async () => {
    const grader = () => ({ passed: true, score: 1, checks: [] });
    const calls = [createPayment({ amount: 1 }), createPayment({ amount: 9 })];
    expect(await recordAndReplay("pay: { max_amount: 5 }", calls, "pay: {}", { grader })).toEqual([
      "allow",
      "unknown",
    ]);
  });

  it.each([
    ["its first events", (log) => log.slice(4)],
    ["a whole writer", (log) => log.slice(4).map((event, i) => ({ ...event, seq: i + 1 }))],
  ])("that lacks %s, gives unknown for their facts and labels", async (_, prune) => {
    const rules = `${createFactRules("total")}, browse: { labels: [web] }, mail: { needs_approval: '"web" in labels' }`;
    const store = memoryStore();
    const guard = createGuard({ policy: createPolicy(rules), store });
    for (const tool of ["get", "browse", "pay", "mail", "get", "browse", "tip"])
      await guard.run({ tool, args: { id: 1 }, conversation: "c1" }, () => ({ total: 1 }));
    await guard.run({ tool: "pay", args: { big: true }, conversation: "c1" }, () => 1);
    const draft = rules.replace(
      "!= null",
      '!= null && !has(args.big) && !("web" in labels && has(args.big))',
    );
    const replayed = await replayRecords(createPolicy(draft), prune(await createAdmin({ store }).events()));
    expect(replayed.map(({ decision }) => formatVerdict(decision))).toEqual([
      ...["unknown", "unknown", "allow", "allow"],
      ...["block declared_tools", "block require"],
    ]);
  });

  it("rejects a log that is out of order", async () => {
    const { policy, events } = await runTraffic(1, { steps: 10 });
    await expect(replayRecords(policy, events.toReversed())).rejects.toThrow(/oldest first/);
  });
});
