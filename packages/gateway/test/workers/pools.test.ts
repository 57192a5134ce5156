import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { definePolicy } from "@checkrein/core";
import { expect, onTestFinished, test, vi } from "vitest";
import { RequestSlot } from "../../src/http/limiter.ts";
import { revokeKey } from "../../src/index.ts";
import { KeyLocks } from "../../src/jobs/key-locks.ts";
import { TransactionHost } from "../../src/workers/transaction-host.ts";
import { WorkerProcess } from "../../src/workers/worker-process.ts";
import { createFixture, createTempDirectory, LOOK_UP_CALL, waitUntil } from "../fixture.ts";

const LARGE_TEXT = "the order was sent ".repeat(5000);
const OBSERVATION = { ...LOOK_UP_CALL, result: LARGE_TEXT };

/** Runs `action` after the next call of `method` by a worker, before the worker gets its result. */
function interceptHostCall(method: "begin" | "commit", action: () => Promise<unknown>) {
  const original = TransactionHost.prototype[method];
  const spy = vi.spyOn(TransactionHost.prototype, method).mockImplementationOnce(async function (argument) {
    const result = await original.call(this, argument);
    await action();
    return result;
  });
  onTestFinished(() => spy.mockRestore());
}

test("a policy that is reloaded while a worker decides applies to that call", async () => {
  const policyFile = join(await createTempDirectory(), "policy.yaml");
  const writePolicy = (tools: string) =>
    writeFile(policyFile, `version: 1\nagents: { support: { declared_tools: { ${tools} } } }`);
  await writePolicy("save: {}, look_up: {}");
  const { preCheck, logLines, localAdmin } = await createFixture({ policyFile });
  interceptHostCall("begin", async () => {
    await writePolicy("look_up: {}");
    await waitUntil(() => expect(logLines.join()).toContain("Reloaded"));
  });
  expect(await preCheck({ tool: "save", args: { text: LARGE_TEXT } })).toMatchObject({
    verdict: "block",
    rule: "declared_tools",
  });
  expect(await localAdmin.events({ type: "before" })).toMatchObject([{ verdict: "block" }]);
});

test.each([
  ["begin", 429, 0],
  ["commit", 503, 1],
] as const)("a worker that dies after its %s gives status %i", async (method, status, eventCount) => {
  const { agent, localAdmin } = await createFixture();
  const runTask = vi.spyOn(WorkerProcess.prototype, "runTask");
  onTestFinished(() => runTask.mockRestore());
  interceptHostCall(method, () => {
    const [worker] = runTask.mock.contexts;
    worker.kill();
    return worker.exited;
  });
  expect((await agent("POST /v1/observe", OBSERVATION)).status).toBe(status);
  expect(await localAdmin.events({ type: "observed" })).toHaveLength(eventCount);
});

test("after its client has left, an observation is still recorded, and a pre-check is dropped", async () => {
  const { agent, localAdmin } = await createFixture();
  const hasEnded = vi.spyOn(RequestSlot.prototype, "hasEnded", "get").mockReturnValue(true);
  onTestFinished(() => hasEnded.mockRestore());
  await agent("POST /v1/pre-check", { ...LOOK_UP_CALL, args: { text: LARGE_TEXT } });
  await agent("POST /v1/observe", OBSERVATION);
  expect(await localAdmin.events({ tool: "look_up" })).toMatchObject([{ type: "observed" }]);
});

test("a lock that a large call has on the kill switches delays no kill, resume or other call", async () => {
  const { preCheck, createCaller, localAdmin } = await createFixture();
  const admin = await createCaller({ kind: "admin", name: "lee" });
  const acquire = KeyLocks.prototype.acquire;
  const results = [];
  // The first kill conflicts with the large call, which then locks what the kill wrote.
  const commit = TransactionHost.prototype.commit;
  const commitSpy = vi
    .spyOn(TransactionHost.prototype, "commit")
    .mockImplementationOnce(async function (changes) {
      await localAdmin.kill({ user: "a", by: "lee" });
      return commit.call(this, changes);
    });
  const spy = vi.spyOn(KeyLocks.prototype, "acquire").mockImplementationOnce(async function (keys) {
    vi.useFakeTimers({ toFake: ["setTimeout"] });
    const acquiring = acquire.call(this, keys);
    vi.useRealTimers();
    const lock = await acquiring;
    const verdict = (await preCheck(LOOK_UP_CALL)).verdict;
    const statuses = [await admin("POST /v1/resume", { user: "a" }), await admin("POST /v1/kill", {})];
    results.push(verdict, ...statuses.map(({ status }) => status), this.findLock("kills") === lock);
    return lock;
  });
  onTestFinished(() => [spy, commitSpy].forEach((each) => void each.mockRestore()));
  const { rule } = await preCheck({ ...LOOK_UP_CALL, args: { text: LARGE_TEXT } });
  expect([...results, rule]).toEqual(["allow", 200, 200, true, "killed"]);
});

test("what expires while a worker decides does not permit its call, and a charge is dated at its commit", async () => {
  const policy = definePolicy({
    version: 1,
    agents: {
      support: {
        declared_tools: {
          refund: { needs_approval: true },
          send: { require: [{ that: 'now < timestamp("2030-01-02T12:00:00Z")', else: "Closed." }] },
          save: { limits: [{ name: "daily", per: "24h", max: 1 }] },
        },
      },
    },
  });
  let time = Date.parse("2030-01-01T00:00:00Z");
  const { preCheck, reviewer } = await createFixture({ policy, now: () => time });
  function checkSlowly(call: object) {
    interceptHostCall("begin", async () => {
      time += 24 * 3_600_000;
    });
    return preCheck({ ...call, args: { text: LARGE_TEXT } });
  }

  const { id } = (await preCheck({ tool: "refund", args: { text: LARGE_TEXT } })).approval;
  await reviewer(`POST /v1/approvals/${id}/approve`, {});
  expect.soft(await checkSlowly({ tool: "refund", approval: id })).toMatchObject({ verdict: "block" });
  expect.soft(await checkSlowly({ tool: "send" })).toMatchObject({ verdict: "block", rule: "require" });
  expect(await checkSlowly({ tool: "save" })).toMatchObject({ verdict: "allow" });
  expect(await preCheck({ tool: "save", args: {} })).toMatchObject({ verdict: "block", rule: "limits" });
});

test.each([
  ["pre-check", { ...LOOK_UP_CALL, args: { text: LARGE_TEXT } }, 401, 0],
  ["observe", OBSERVATION, 200, 1],
])(
  "if its key is revoked while a worker decides, only a call that has run is stored: %s",
  async (route, body, status, eventCount) => {
    const { agent, store, localAdmin } = await createFixture();
    interceptHostCall("begin", () => revokeKey(store, agent.info.id, { by: "lee" }));
    expect((await agent(`POST /v1/${route}`, body)).status).toBe(status);
    expect(await localAdmin.events({ tool: "look_up" })).toHaveLength(eventCount);
  },
);

test("a kill voids a large approval while calls occupy all other workers", async () => {
  const { preCheck, reviewer, localAdmin } = await createFixture();
  await preCheck({ tool: "refund", args: { amount: 101, text: LARGE_TEXT.repeat(2) } });
  let releaseWorkers = () => {};
  const barrier = new Promise<void>((resolve) => {
    releaseWorkers = resolve;
  });
  const { runTask } = WorkerProcess.prototype;
  const spy = vi.spyOn(WorkerProcess.prototype, "runTask").mockImplementation(async function (task, host) {
    if (task.name === "handleRequest") await barrier;
    return runTask.call(this, task, host);
  });
  onTestFinished(() => spy.mockRestore());
  const calls = Array.from({ length: 4 }, () => preCheck({ ...LOOK_UP_CALL, args: { text: LARGE_TEXT } }));
  await waitUntil(() => expect(spy).toHaveBeenCalledTimes(calls.length));

  expect((await reviewer("POST /v1/kill", {})).status).toBe(200);
  expect(spy.mock.lastCall?.[0].name).toBe("persistKilledApprovals");
  expect(await localAdmin.events({ type: "approval" })).toContainEqual(
    expect.objectContaining({ action: "voided" }),
  );
  releaseWorkers();
  expect((await Promise.all(calls)).map(({ rule }) => rule)).toEqual(calls.map(() => "killed"));
});
