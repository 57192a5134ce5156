// Each test records calls with a real guard on SQLite, exports the log with `events --json`, and replays it.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createAdmin, createGuard, parsePolicy } from "@checkrein/core";
import { sqliteStore } from "@checkrein/store-sqlite";
import { describe, expect, it, onTestFinished } from "vitest";
import { createTempDirectory, runCli } from "../helpers/cli.ts";
import { createTranscript, formatVerdict, replayRecords } from "../helpers/replay.ts";
import { parseJsonLines } from "../helpers/server.ts";
import { CARD } from "../helpers/traffic.ts";

const HOUR_MS = 3_600_000;
const START_TIME = Date.UTC(2027, 0, 4);
const IDENTITY = { user: "ann", conversation: "c1", turn: "t1" };
const BUDGET = "limits: [{ name: total, sum: amount, max: 100 }]";

const formatPolicy = (tools: string, mode = "block") =>
  `{ version: 1, mode: "${mode}", agents: { shop: { declared_tools: { ${tools} } } } }`;
const createPayment = (amount: number, fields = {}) => ({
  ...IDENTITY,
  tool: "pay",
  args: { amount },
  ...fields,
});

async function createRecorder() {
  const cwd = createTempDirectory();
  const store = await sqliteStore(join(cwd, "checkrein.db"));
  onTestFinished(() => store.close());
  const clock = { time: START_TIME };
  const now = () => clock.time;
  return {
    clock,
    admin: createAdmin({ store, now }),
    openGuard: (policy: string, agent = "shop", approver?: "defer") =>
      createGuard({ policy: parsePolicy(policy), agent, store, now, approver }),
    async replayExport(policy: string) {
      writeFileSync(join(cwd, "checkrein.yaml"), policy);
      const { stdout: input } = await runCli(["events", "--json"], { cwd });
      const { stdout, stderr } = await runCli(["replay", "--json", "-"], { cwd, input });
      expect(stderr).toBe("");
      return parseJsonLines(stdout).map(formatVerdict);
    },
  };
}

describe("replay of an exported log", () => {
  it("does not count a reread as a repeat", async () => {
    const { openGuard, replayExport } = await createRecorder();
    const policy = formatPolicy("get: { read_only: true }");
    const guard = openGuard(policy);
    for (const reread of [false, false, false, false, true])
      await guard.run({ ...IDENTITY, tool: "get", args: {}, reread }, () => "same");
    expect(await replayExport(policy)).toEqual(["allow", "allow", "allow", "block repeats", "allow"]);
  });

  it("follows stages, subjects, a retraction and a deferred release", async () => {
    const { openGuard, replayExport, admin, clock } = await createRecorder();
    const stages = `{ name: customer, that: approver.id == user }, { name: manager, that: '"manager" in approver.roles' }`;
    const formatTools = (more = "") =>
      `pay: { ${BUDGET}, needs_approval: amount > 50, approval_timeout: 36h, approvers: [${stages}${more}] }`;
    const guard = openGuard(formatPolicy(formatTools()), "shop", "defer");
    const { approval: id } = await guard.run(createPayment(80), () => "paid");
    await guard.run(createPayment(80, { turn: "t2" }), () => "paid");
    clock.time += 24 * HOUR_MS;
    await admin.approve(id, { by: "Ann Lee", subject: "ann" });
    await admin.approve(id, { by: "m1", roles: ["manager"] });
    await admin.retract(id, { by: "m1" });
    await admin.approve(id, { by: "m2", roles: ["manager"] });
    await guard.runApprovedCalls({ handlers: { pay: () => "paid" } });
    await guard.run(createPayment(30), () => "paid");
    expect(await replayExport(formatPolicy(formatTools()))).toEqual(["allow", "block limits"]);
    // The retracted approval does not meet a third stage.
    expect((await replayExport(formatPolicy(formatTools(", { name: third }"))))[0]).toMatch(/^ask/);
  });

  it("releases the charge and the key of a call whose handler did not start", async () => {
    const { openGuard, replayExport } = await createRecorder();
    const policy = formatPolicy(`pay: { ${BUDGET} }`);
    const guard = openGuard(policy);
    const call = createPayment(80, { idempotencyKey: "k1" });
    await guard.postCheck(await guard.preCheck(call), { error: new Error("Cancelled."), notStarted: true });
    await guard.run(call, () => "paid");
    await guard.run(createPayment(30), () => "paid");
    expect(await replayExport(policy)).toEqual(["allow", "allow", "block limits"]);
  });

  it("shares a charge, a loop count and an approval between two guards on one store", async () => {
    const { admin, openGuard, replayExport } = await createRecorder();
    const policy = formatPolicy(`pay: { ${BUDGET}, needs_approval: amount > 50 }`);
    const [outer, inner] = [openGuard(policy), openGuard(policy)];
    const runNested = (call, options?) => outer.run(call, () => inner.run(call, () => "paid"), options);
    const { id } = await outer.preCheck(createPayment(60));
    await admin.approve(id, { by: "fay" });
    await runNested(createPayment(60), { approval: id });
    for (const amount of [10, 10, 10, 20]) await runNested(createPayment(amount));
    expect(await replayExport(policy)).toEqual([...Array(8).fill("allow"), "block limits"]);
  });

  it("follows a changed verdict of one guard through the other", async () => {
    const { openGuard, replayExport } = await createRecorder();
    const formatAgents = (outer: string, inner: string) =>
      `{ version: 1, agents: { outer: { declared_tools: { pay: { ${outer} } } }, inner: { declared_tools: { pay: { ${inner} } } } } }`;
    const policy = formatAgents("", "max_amount: 70");
    const innerPay = openGuard(policy, "inner").harness("pay", (_args) => "paid");
    const outer = openGuard(policy, "outer");
    const pay = outer.harness("pay", (args) => innerPay(args));
    for (const amount of [80, 60, 45])
      await outer.turn({ ...IDENTITY, input: "Pay." }, () => pay({ amount })).catch(() => {});

    expect(await replayExport(formatAgents(BUDGET, ""))).toEqual([
      ...["allow", "allow"],
      ...Array(4).fill("block limits"),
    ]);
    const remember = "remember: { as: payments, key: amount }";
    const requireFact = (amount: number) =>
      `${remember}, require: [{ that: 'amount > 50 || "${amount}" in facts.payments' }]`;
    const replayLast = async (outerRules: string, innerRules: string) =>
      (await replayExport(formatAgents(outerRules, innerRules))).at(-2);
    // The inner guard now allows the first call, whose result is not in the log.
    expect(await replayLast(requireFact(80), "")).toBe("unknown");
    // The inner guard now blocks the second call, so the outer guard does not remember its result.
    expect(await replayLast(requireFact(60), "max_amount: 50")).toBe("block require");
  });

  it("keeps a rejection that bound the policy in off mode, and evaluates nothing else", async () => {
    const { admin, openGuard, replayExport } = await createRecorder();
    const tools = "pay: { needs_approval: true }, get: { withhold_if: true }";
    const [guard, offGuard] = [openGuard(formatPolicy(tools)), openGuard(formatPolicy(tools, "off"))];
    await guard.run({ tool: "get", args: {} }, () => "secret");
    for (const resumingGuard of [guard, offGuard]) {
      const { id } = await guard.preCheck(createPayment(5));
      await admin.reject(id, { by: "fay" });
      expect((await resumingGuard.preCheck(createPayment(5), { approval: id })).verdict).toBe("block");
    }
    expect(await replayExport(formatPolicy(tools, "off"))).toEqual([
      "allow",
      "allow",
      "block needs_approval",
    ]);
  });

  it("keeps state apart for ids that are logged with a digest", async () => {
    const { openGuard, replayExport } = await createRecorder();
    const policy = formatPolicy(`
      get: { remember: { as: orders, key: '"all"' } },
      pay: { require: [{ that: '"all" in facts.orders' }], limits: [{ name: total, sum: amount, by: user, max: 100 }] },
      tip: { require: [{ that: 'user.startsWith("4242")' }] }`);
    const guard = openGuard(policy);
    const [first, second] = [CARD, "5555 5555 5555 4444"].map((id) => ({ user: id, conversation: id }));
    const calls = [
      { ...first, tool: "get", args: {} },
      createPayment(80, first),
      createPayment(80, second),
      { ...second, tool: "get", args: {} },
      createPayment(80, second),
      createPayment(30, first),
      { ...first, tool: "tip", args: {} },
    ];
    for (const call of calls) await guard.run(call, () => "done");
    expect(await replayExport(policy)).toEqual([
      ...["allow", "allow", "block require", "allow", "allow", "block limits"],
      "unknown",
    ]);
  });

  it("counts earlier charges after a limit's window is lengthened", async () => {
    const { clock, openGuard, replayExport } = await createRecorder();
    const formatWindow = (per: string) =>
      formatPolicy(`pay: { limits: [{ name: total, sum: amount, per: ${per}, max: 100 }] }`);
    const verdicts = [];
    for (const [per, amount] of [
      ["1h", 60],
      ["1h", 30],
      ["24h", 20],
    ] as const) {
      verdicts.push(
        formatVerdict(await openGuard(formatWindow(per)).run(createPayment(amount), () => "paid")),
      );
      clock.time += 2 * HOUR_MS;
    }
    expect(verdicts).toEqual(["allow", "allow", "block limits"]);
    expect(await replayExport(formatWindow("24h"))).toEqual(verdicts);
    expect(await replayExport(formatWindow("1h"))).toEqual(["allow", "allow", "allow"]);
  });
});

it("transcripts that are out of order do not move a charge out of its window", async () => {
  const policy = parsePolicy(
    formatPolicy("pay: { limits: [{ name: total, sum: amount, per: 24h, max: 100 }] }"),
  );
  const transcripts = [
    [240, 80],
    [0, 5],
    [48, 5],
    [241, 80],
    [300, 100],
    [301, 1],
  ].map(([hours, amount]) =>
    createTranscript(`at-${hours}`, [["pay", { amount }, "paid"]], {
      timestamp: START_TIME + hours * HOUR_MS,
    }),
  );
  const calls = await replayRecords(policy, transcripts);
  expect(calls.map(({ decision }) => formatVerdict(decision))).toEqual([
    ...["allow", "allow", "allow", "block limits"],
    ...["allow", "block limits"],
  ]);
});

it("a case file gets the engine's verdicts for redacted ids, a clock that goes back, and off mode", async () => {
  const cwd = createTempDirectory();
  const tools =
    "pay: { needs_approval: amount > 90, limits: [{ name: total, sum: amount, by: user, per: 1h, max: 100 }] }";
  const writeCases = (file: string, mode: string, steps: string) =>
    writeFileSync(
      join(cwd, file),
      `{ policy: ${formatPolicy(tools, mode)}, cases: [{ name: ${file}, steps: [${steps}] }] }`,
    );
  const formatStep = (verdict: string) => `{ call: pay, args: { amount: 80 }, expect: ${verdict} }`;
  writeCases(
    "totals.yaml",
    "block",
    `{ at: "2027-01-04T09:00:00Z" }, { turn: { user: "${CARD}" } }, ${formatStep("allow")},
     { at: "2027-01-03T09:00:00Z" }, ${formatStep("block")},
     { turn: { user: "5555 5555 5555 4444" } }, ${formatStep("allow")}`,
  );
  writeCases("off.yaml", "off", "{ call: pay, args: { amount: 95 }, answer: reject }");
  const { files } = JSON.parse((await runCli(["test", "--json", "totals.yaml", "off.yaml"], { cwd })).stdout);
  expect(files.map(({ cases }) => cases[0])).toMatchObject([
    { passed: true },
    { passed: false, failure: { got: "allow" } },
  ]);
});
