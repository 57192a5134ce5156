import { createAdmin, createGuard, memoryStore, parsePolicy, RequestError } from "@checkrein/core";

export const SHOP_POLICY = `
version: 1
max_risk: medium
exempt_tools: [refund, ship, close, note]
grants:
  - { user: "intern:*", allow_tools: [get_*], max_risk: low }
  - { user: "staff:*", allow_tools: ["*"] }
agents:
  shop:
    loops: { calls_per_turn: 9, repeats: 2 }
    approval_timeout: 2h
    every_tool:
      failed_if: type(result) == map && has(result.error)
    declared_tools:
      get_order:
        read_only: true
        redact: [email]
        withhold_if: has(result.sealed)
        remember: { as: orders, key: args.id }
      get_mail: { read_only: true, labels: [untrusted] }
      send_mail:
        require: [{ that: '!("untrusted" in labels) || args.inside' }]
      refund:
        max_amount: 400
        require:
          - that: args.id in facts.orders
          - that: amount <= facts.orders[args.id].total && context.standing == "good"
        limits:
          - { name: per-order, sum: amount, by: args.id, max: 1500 }
          - { name: per-day, sum: amount, by: user, per: 24h, max: 600 }
        needs_approval: amount > 100
        approvers: { that: '"finance" in approver.roles && approver.id != user' }
      ship:
        transition: { workflow: order, key: args.id, to: shipped }
        needs_approval: args.id == "O-1"
        approvers: { count: 2 }
      close:
        transition: { workflow: order, key: args.id, to: open }
        release_on_error: true
      note:
        require: [{ that: 'input != "forbidden" && now.getHours() != 3' }]
      get_ledger: {}
workflows:
  order: { initial: open, transitions: { open: [shipped], shipped: [open] } }
`;

export const CARD = "4242 4242 4242 4242";
const TOOLS =
  "get_order get_order get_order refund refund refund refund get_mail send_mail ship close note get_ledger wipe";

/**
 * Runs a real guard through seeded concurrent calls, approvals, errors and admin actions, and returns its
 * log. `lossy` adds values that the log redacts or truncates.
 */
export async function runTraffic(
  seed: number,
  { text = SHOP_POLICY, lossy = false, steps = 500, store = memoryStore() } = {},
) {
  let state = seed;
  const random = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  const chance = (probability: number) => random() < probability;
  const pick = <Item>(items: Item[]) => items[Math.floor(random() * items.length)];
  const take = <Item>(items: Item[]) => items.splice(Math.floor(random() * items.length), 1)[0];
  const createUnloggableFields = () =>
    lossy && chance(0.08) ? { memo: pick([CARD, "long ".repeat(4000)]) } : {};

  let time = Date.UTC(2027, 0, 4);
  const policy = parsePolicy(text, "shop.yaml");
  const guard = createGuard({
    policy,
    store,
    now: () => time,
    enrich: {
      refund: () => {
        if (chance(0.03)) throw new Error("The ledger is down.");
        return { standing: chance(0.93) ? "good" : "bad" };
      },
    },
    grader: () => {
      if (chance(0.01)) throw new Error("The grader is down.");
      return { passed: chance(0.97), score: 0.5, checks: [] };
    },
    resultChecks: [() => chance(0.97) || { withhold: "It looks wrong." }],
  });
  const admin = createAdmin({ store, policy, now: () => time });
  const identities = ["staff:ann", "staff:bo", "staff:cy", "intern:di"].map((user, i) => ({
    user,
    conversation: `c${i}`,
    turn: "t0",
  }));
  const running = [];
  const pending = [];
  const calls = [];

  const pickCompletion = ({ tool }) =>
    pick([
      ...Array(12).fill({
        result:
          tool === "get_order"
            ? { total: 300, contact: "ann@acme.test", ...createUnloggableFields() }
            : "done",
      }),
      { result: { error: "No such order." } },
      { result: { sealed: true } },
      { result: "no", failed: true },
      { error: new Error("It broke.") },
      { error: new Error("It timed out."), unknown: true },
    ]);

  async function checkCall(call, options) {
    const decision = await guard.preCheck(call, options);
    if (decision.verdict === "ask") pending.push({ call, options: { ...options, approval: decision.id } });
    else if (decision.verdict === "allow" && !options.resultUnseen) running.push({ call, permit: decision });
  }

  async function makeCall(step: number) {
    const identity = pick(identities);
    if (chance(0.15)) identity.turn = `t${step}`;
    if (chance(0.03)) identity.conversation = `c${step}`;
    if (calls.length > 0 && chance(0.15)) return checkCall(calls.at(-1), {});
    const tool = pick(TOOLS.split(" "));
    const args = {
      id: pick(["O-1", "O-2"]),
      amount: pick([5, 40, 99.5, 150, 250, 500, "ten"]),
      inside: chance(0.5),
      ...createUnloggableFields(),
    };
    const call = {
      ...identity,
      tool,
      args: chance(0.01) ? [] : args,
      input: chance(0.1) ? "forbidden" : lossy && chance(0.1) ? `My card is ${CARD}` : "Please help.",
      risk: tool === "get_ledger" && chance(0.5) ? "high" : undefined,
      idempotencyKey: chance(0.15) ? `k${step}` : undefined,
    };
    calls.push(call);
    const needsApproval = chance(0.05);
    if (chance(0.04)) return guard.observe(call, pickCompletion(call), { needsApproval });
    return checkCall(call, { needsApproval, cannotPause: chance(0.05), resultUnseen: chance(0.03) });
  }

  async function finishCall() {
    const { call, permit } = take(running);
    if (chance(0.02)) return;
    if (!call.idempotencyKey || chance(0.7)) return guard.postCheck(permit, pickCompletion(call));
    await guard.postCheck(permit, { paused: true });
    return checkCall(call, {});
  }

  async function reviewCall() {
    const { call, options } = take(pending);
    for (const by of ["fay", "gus"]) {
      const args = chance(0.2)
        ? { ...call.args, amount: pick([20, 120, 900]), ...createUnloggableFields() }
        : undefined;
      const answer = { by, roles: chance(0.85) ? ["finance"] : [], args };
      if (chance(0.8))
        await admin[chance(0.9) ? "approve" : "reject"](options.approval, answer).catch(ignoreRequestError);
    }
    if (chance(0.95))
      await checkCall(call, { ...options, withdraw: chance(0.1) ? "The user left." : undefined });
  }

  async function runAdminAction() {
    const by = "olga";
    const [killed] = await admin.killSwitches();
    const unsettled = pick(await admin.unsettled());
    if (killed) await admin.resume({ tool: killed.tool, by });
    else if (chance(0.3)) await admin.kill({ tool: pick(["refund", "ship"]), by });
    if (unsettled) await admin.settle(unsettled.id, { done: chance(0.5), by });
    if (chance(0.3))
      await admin.setWorkflow("order", pick(["O-1", "O-2"]), { state: "open", by }).catch(ignoreRequestError);
  }

  for (let step = 0; step < steps; step++) {
    time += chance(0.02) ? 9 * 3_600_000 : Math.floor(random() * 300_000);
    if (running.length > 0 && chance(0.6)) await finishCall();
    else if (pending.length > 0 && chance(0.3)) await reviewCall();
    else if (chance(0.08)) await runAdminAction();
    else await makeCall(step);
  }
  return { policy, events: await admin.events() };
}

function ignoreRequestError(error: unknown) {
  if (!(error instanceof RequestError)) throw error;
}
