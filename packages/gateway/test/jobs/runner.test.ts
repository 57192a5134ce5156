import { createGuard, definePolicy, memoryStore, parsePolicy } from "@checkrein/core";
import { enableSql } from "@checkrein/sql";
import { expect, onTestFinished, test, vi } from "vitest";
import { WorkerProcess } from "../../src/workers/worker-process.ts";
import { createFixture, createRefund, createSqliteFixture, LOOK_UP_CALL } from "../fixture.ts";

const LARGE_TEXT = "the order was sent ".repeat(20_000);

const policy = definePolicy({
  version: 1,
  agents: {
    support: {
      declared_tools: {
        save: { limits: [{ name: "total", sum: "amount", max: 1000 }] },
        look_up: { remember: [{ as: "orders", key: "args.id" }] },
        refund: { needs_approval: true, redact: ["email"] },
        ship: { require: [{ that: "size(facts.orders[args.id].notes) > 0", else: "Look it up." }] },
      },
    },
  },
});

test("a large body is decided by the same rules and locations, and is not parsed on the main thread", async () => {
  await enableSql();
  const yaml = `version: 1
agents:
  support:
    declared_tools:
      look_up: { redact: [email] }
      query: { sql: { argument: text, tables: [orders] } }
      bash: { shell: { argument: text, allow: [echo] } }`;
  const { agent, preCheck, reviewer, localAdmin } = await createFixture({
    policy: parsePolicy(yaml, "a.yaml"),
  });
  const parse = vi.spyOn(JSON, "parse");
  onTestFinished(() => parse.mockRestore());
  const check = async (tool: string, text: string) => (await preCheck({ tool, args: { text } })).rule;
  expect(await check("query", `select '${LARGE_TEXT}' from orders`)).toBeUndefined();
  expect(await check("query", `select '${LARGE_TEXT}' from salaries`)).toBe("sql");
  expect(await check("bash", `echo '${LARGE_TEXT}'; rm a`)).toBe("shell");
  expect(Math.max(...parse.mock.calls.map(([text]) => text.length))).toBeLessThan(2 ** 16);
  const [event] = await localAdmin.events({ rule: "shell" });
  expect(event?.place).toMatchObject({ file: "a.yaml", line: 7 });

  const { id } = await preCheck(LOOK_UP_CALL);
  const { body } = await agent("POST /v1/post-check", {
    ...LOOK_UP_CALL,
    id,
    result: `${LARGE_TEXT}a@example.com`,
  });
  expect(body.result).toBe(`${LARGE_TEXT}[redacted]`);
  const unknown = await agent("POST /v1/post-check", { ...LOOK_UP_CALL, id: "x", result: LARGE_TEXT });
  expect(unknown.status).toBe(404);
  expect((await reviewer("GET /metrics")).text).toContain('verdict="block",rule="shell",agent="support"} 1');
});

test("a large call commits while small calls keep changing its budget, and each is charged once", async () => {
  const store = memoryStore();
  const { preCheck, localAdmin } = await createFixture({ policy, store });
  let isDone = false;
  let allowedCount = 0;
  async function save(text: string) {
    if ((await preCheck({ tool: "save", args: { amount: 0.001, text } })).verdict === "allow") allowedCount++;
    else expect.unreachable();
  }
  const neighbours = Array.from({ length: 4 }, async () => {
    while (!isDone) await save("");
  });
  await Promise.all([save(LARGE_TEXT), save(LARGE_TEXT)]).finally(() => {
    isDone = true;
  });
  await Promise.all(neighbours);
  expect(Number((await localAdmin.budgets())[0]?.used)).toBe(allowedCount / 1000);
  expect(await localAdmin.verify()).toMatchObject({ ok: true });
});

test("a small request that reads a large record has its effect once", async () => {
  const { preCheck, agent, reviewer, localAdmin } = await createFixture({ policy });
  const requestApproval = async (conversation: string, text: string) =>
    (await preCheck(createRefund(1, { conversation, args: { text } }))).approval.id;

  const approved = await requestApproval("a", LARGE_TEXT);
  expect((await reviewer(`POST /v1/approvals/${approved}/approve`, {})).body.status).toBe("approved");
  const ids = [await requestApproval("b", "x".repeat(3000)), await requestApproval("b", LARGE_TEXT)];
  const cancelled = await agent("POST /v1/cancel-approvals", { conversation: "b", reason: "Moved on." });
  expect(cancelled.body.ids.sort()).toEqual(ids.sort());

  const lookUp = { tool: "look_up", args: { id: 1 }, conversation: "c" };
  const { id } = await preCheck(lookUp);
  await agent("POST /v1/post-check", { ...lookUp, id, result: { notes: LARGE_TEXT } });
  expect((await preCheck({ ...lookUp, tool: "ship" })).verdict).toBe("allow");

  expect((await reviewer("POST /v1/kill", {})).status).toBe(200);
  const actions = (await localAdmin.events()).flatMap(({ action }) => action ?? []);
  expect(actions.slice(actions.indexOf("approved")).filter((action) => action !== "requested")).toEqual([
    ...["approved", "voided", "voided", "kill", "voided"],
  ]);
});

test("facts that the store could not write without blocking are rejected, and the call stays open", async () => {
  const { preCheck, agent } = await createFixture({ policy });
  const call = { tool: "look_up", args: { id: 1 }, conversation: "c" };
  const { id } = await preCheck(call);
  const result = Object.fromEntries(Array.from({ length: 33_000 }, (_, index) => [`n${index}`, true]));
  expect((await agent("POST /v1/post-check", { ...call, id, result })).status).toBe(413);
  expect((await agent("POST /v1/post-check", { ...call, id, result: {} })).body.verdict).toBe("allow");
});

/** With 12,000 keys, an approval is within the limit on stored data, and three such approvals are not. */
const createWideArgs = (prefix: string, keyCount: number) =>
  Object.fromEntries(Array.from({ length: keyCount }, (_, index) => [`${prefix}${index}`, 1]));

test("approvals that together exceed the limit on stored data can be cancelled, and erased once expired", async () => {
  let time = Date.now();
  const { preCheck, agent, createCaller, localAdmin } = await createFixture({ policy, now: () => time });
  for (const prefix of ["a", "b", "c"]) {
    await preCheck({ tool: "refund", args: createWideArgs(prefix, 12_000), conversation: "c" });
    await preCheck({ tool: "refund", args: createWideArgs(prefix, 12_000), defer: "return" });
  }
  const cancelled = await agent("POST /v1/cancel-approvals", { conversation: "c", reason: "Moved on." });
  expect(cancelled.body.ids).toHaveLength(3);

  time += 86_400_000;
  const admin = await createCaller({ kind: "admin", name: "lee" });
  expect((await admin("POST /v1/prune", { before: 0 })).status).toBe(200);
  const actions = (await localAdmin.events({ type: "admin" })).map(({ action }) => action);
  expect(actions.filter((action) => action !== "create_key")).toEqual(["prune", "pruned"]);
  expect(await localAdmin.approvals({ status: "expired", abridged: true })).toHaveLength(3);
  expect((await agent("POST /v1/approved-calls", { tools: ["refund"] })).body.calls).toEqual([]);
});

test("an approval over the limit on stored data, from a local guard, can be answered and killed but not edited", async () => {
  const { store, reviewer, createCaller, localAdmin } = await createFixture({ policy });
  const guard = createGuard({ policy, store, approver: "defer" });
  const args = createWideArgs("a", 30_000);
  await guard.run({ tool: "refund", args }, () => expect.unreachable());
  const [{ id }] = await localAdmin.approvals({ abridged: true });
  const approve = (body: object) => reviewer(`POST /v1/approvals/${id}/approve`, body);
  expect((await approve({ args: { ...args, a0: 2 } })).status).toBe(413);
  expect((await approve({})).body.status).toBe("approved");
  const admin = await createCaller({ kind: "admin", name: "lee" });
  expect((await admin("POST /v1/kill", {})).status).toBe(200);
  expect((await admin("POST /v1/resume", {})).status).toBe(200);
});

test("a cancellation returns the ids of all its pages, when only a later page needs a worker", async () => {
  const { preCheck, agent } = await createFixture({ policy });
  for (let index = 0; index <= 50; index++)
    await preCheck({ tool: "refund", args: { index, text: index === 50 && LARGE_TEXT }, conversation: "c" });
  const { body } = await agent("POST /v1/cancel-approvals", { conversation: "c", reason: "Moved on." });
  expect(body.ids).toHaveLength(51);
});

test("concurrent lists of closed approvals parse one huge record in each iteration of the event loop", async () => {
  const { store, reviewer, preCheck } = await createSqliteFixture();
  const { id } = (await preCheck(createRefund(101))).approval;
  await reviewer(`POST /v1/approvals/${id}/reject`, {});
  const hugeArgs = { text: "x".repeat(2 ** 20) };
  await store.transact((tx) => {
    const record = tx.get(`approval/${id}`);
    // The huge records follow a run of small ones, so that no earlier record predicts their size.
    for (let index = 100; index < 170; index++)
      tx.set(
        `approval/~${index}`,
        { ...record, id: `~${index}`, args: index < 163 ? {} : hugeArgs },
        "always",
      );
  });

  let hugeCount = 0;
  let maxHugeCount = 0;
  const parse = JSON.parse;
  const spy = vi.spyOn(JSON, "parse").mockImplementation((text) => {
    if (text.length > 2 ** 20) maxHugeCount = Math.max(maxHugeCount, ++hugeCount);
    return parse(text);
  });
  let immediate = setImmediate(function resetCount() {
    hugeCount = 0;
    immediate = setImmediate(resetCount);
  });
  onTestFinished(() => {
    clearImmediate(immediate);
    spy.mockRestore();
  });
  const pages = await Promise.all([1, 2].map(() => reviewer("GET /v1/approvals?status=rejected")));
  expect(pages.map(({ body }) => body.approvals.length)).toEqual([71, 71]);
  expect(maxHugeCount).toBe(1);
});

test("a GET response over the inline limit is built in a worker, although each page that it reads is small", async () => {
  const { store, reviewer } = await createFixture();
  const fields = { type: "before", time: Date.now(), tool: "save" };
  // An array adds 3 characters to a page, and 64 to the response's weight.
  const args = { rows: Array.from({ length: 150 }, () => []) };
  await store.transact((tx) => {
    for (let index = 0; index < 1000; index++)
      tx.record({ ...fields, text: JSON.stringify({ ...fields, args }) });
  });
  const runTask = vi.spyOn(WorkerProcess.prototype, "runTask");
  onTestFinished(() => runTask.mockRestore());
  const readEvents = async (limit: number) =>
    (await reviewer(`GET /v1/events?tool=save&limit=${limit}`)).body.events;

  const inlineEvents = await readEvents(500);
  expect(runTask).not.toHaveBeenCalled();
  const events = await readEvents(1000);
  expect(runTask).toHaveBeenCalledOnce();
  expect(events).toHaveLength(1000);
  expect(JSON.stringify(events.slice(0, 500))).toBe(JSON.stringify(inlineEvents));
});

test("a small call that reads the same entries for each of its values needs no worker", async () => {
  const pay = { provenance: [{ argument: "accounts", from: ["user"] }] };
  const { preCheck } = await createFixture({
    policy: definePolicy({ version: 1, agents: { support: { declared_tools: { pay } } } }),
  });
  const runTask = vi.spyOn(WorkerProcess.prototype, "runTask");
  onTestFinished(() => runTask.mockRestore());
  const accounts = Array.from({ length: 200 }, (_, index) => `ACC-${10_000 + index}`);
  const call = { tool: "pay", args: { accounts }, input: accounts.join(", "), conversation: "c" };
  expect((await preCheck(call)).verdict).toBe("allow");
  expect(runTask).not.toHaveBeenCalled();
});
