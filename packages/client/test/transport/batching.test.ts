import { expect, test } from "vitest";
import { Batcher } from "../../src/transport/batching.ts";
import { createFixture, refund, startFaultProxy } from "../fixture.ts";

test.each([
  ["every response arrives", []],
  ["a response is lost", ["drop response" as const]],
  ["a response has no line for a check", [{ text: "" }]],
  ["the gateway has no route for batches", [{ status: 404, text: "" }]],
])("concurrent calls get their own verdicts and are charged once if %s", async (_, faults) => {
  const { url, connect, local } = await createFixture();
  const proxy = await startFaultProxy(url, { "/v1/pre-checks": faults });
  const guard = await connect({ url: proxy.url });
  const amounts = [1, 5000, 2, 3];
  const outcomes = await Promise.all(
    amounts.map((amount) => guard.run(refund(amount), () => `\u2028${amount}\n`)),
  );
  expect(outcomes.map((outcome) => outcome.result ?? outcome.rule)).toEqual([
    "\u20281\n",
    "max_amount",
    "\u20282\n",
    "\u20283\n",
  ]);
  expect(Number((await local.budgets())[0]?.used)).toBe(6);
  expect(faults).toEqual([]);
});

test("checks share one request, and none waits for a slower one", async () => {
  const sentBodies: unknown[] = [];
  const batcher = new Batcher(({ body }, onLine) => {
    sentBodies.push(body);
    onLine?.('[1,200,{"verdict":"allow"}]');
    return new Promise(() => {});
  });
  const send = (body: string) =>
    batcher.send({ method: "POST", path: "/one", batchPath: "/many", headers: {}, body, timeoutMs: 1 });
  expect(await Promise.race([send("1"), send("2")])).toEqual({ status: 200, text: '{"verdict":"allow"}' });
  expect(sentBodies).toEqual(["1\n2"]);
});
