import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished, test } from "vitest";
import { connectAdmin, connectGuard } from "../src/index.ts";
import { createFixture, refund, startFaultProxy } from "./fixture.ts";

const LARGE_TEXT = "the order was sent ".repeat(5000);
const createError = (status: number, code: string) => ({
  status,
  text: JSON.stringify({ error: { code, message: code } }),
});

test.each([
  ["is too large", [createError(413, "too_large")]],
  ["stops a worker on every attempt", Array(2).fill(createError(503, "unavailable"))],
])("a result that %s is withheld, and its call is settled as having run", async (_, faults) => {
  const { url, connect, local } = await createFixture();
  const proxy = await startFaultProxy(url, { "/v1/post-check": faults });
  const guard = await connect({ url: proxy.url, retries: 1 });
  expect(await guard.run(refund(40), () => LARGE_TEXT)).toMatchObject({
    verdict: "withhold",
    rule: "unavailable",
  });
  expect(await local.events({ type: "after" })).toMatchObject([
    { verdict: "withhold", outcome: "succeeded", reason: expect.stringContaining("the gateway") },
  ]);
  expect(await local.unsettled()).toEqual([]);
  expect(Number((await local.budgets())[0]?.used)).toBe(40);
});

test("a 429 does not use up a result's retries", async () => {
  const { url, connect } = await createFixture();
  const faults = [createError(429, "overloaded"), createError(503, "unavailable")];
  const proxy = await startFaultProxy(url, { "/v1/post-check": faults });
  const guard = await connect({ url: proxy.url, retries: 1 });
  expect(await guard.run(refund(40), () => "done")).toMatchObject({ verdict: "allow", result: "done" });
});

const SERVER_SCRIPT = `
  import { definePolicy, memoryStore } from "@checkrein/core";
  import { createKey, startGateway } from "@checkrein/gateway";
  const store = memoryStore();
  const read = { withhold_if: "size(result) == 0" };
  const policy = definePolicy({ version: 1, agents: { support: { declared_tools: { read } } } });
  const { url } = await startGateway({ policy, store, port: 0, log() {} });
  const agent = await createKey(store, { kind: "agent", agents: ["support"], by: "test" });
  const viewer = await createKey(store, { kind: "viewer", name: "wall", by: "test" });
  console.log(JSON.stringify({ url, agentKey: agent.key, viewerKey: viewer.key }));`;

test("a result that exhausts a worker's heap is withheld and recorded, and the gateway keeps running", async () => {
  const options = ["--max-old-space-size=96", "--input-type=module", "--eval", SERVER_SCRIPT];
  const server = spawn(process.execPath, options, {
    cwd: import.meta.dirname,
    stdio: ["ignore", "pipe", "inherit"],
  });
  onTestFinished(() => void server.kill());
  const { url, agentKey, viewerKey } = JSON.parse(String(await once(server.stdout, "data")));
  const guard = await connectGuard({ url, key: agentKey });
  onTestFinished(() => guard.close());
  const read = (result: unknown) => guard.run({ tool: "read", args: {} }, () => result);

  expect(await read(`[${"{},".repeat(2_500_000)}{}]`)).toMatchObject({
    verdict: "withhold",
    reason: expect.stringContaining("too large"),
  });
  expect((await read(LARGE_TEXT)).verdict).toBe("allow");
  const events = await connectAdmin({ url, key: viewerKey }).events({ type: "after" });
  expect(events.map(({ verdict }) => verdict)).toEqual(["withhold", "allow"]);
});
