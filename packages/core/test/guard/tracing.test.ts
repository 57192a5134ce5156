import { SpanStatusCode, trace } from "@opentelemetry/api";
import { InMemorySpanExporter, NodeTracerProvider, SimpleSpanProcessor } from "@opentelemetry/sdk-trace-node";
import { beforeEach, expect, test } from "vitest";
import { createGuard, definePolicy, memoryStore } from "../../src/index.ts";
import { CARD, createFixture } from "../fixture.ts";

const policy = definePolicy({
  version: 1,
  agents: { support: { declared_tools: { refund: { max_amount: 100 } } } },
});
// Made first, since a host often registers its tracer after its modules have loaded.
const guard = createGuard({ policy });
const exporter = new InMemorySpanExporter();
new NodeTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }).register();
beforeEach(() => exporter.reset());

const refund = (amount: number) => ({ tool: "refund", args: { amount, memo: "private" }, input: "private" });

test("an allowed call has a span for each check, under the host's span, and none contains its data", async () => {
  await trace.getTracer("host").startActiveSpan("turn", async (span) => {
    await guard.run(refund(40), () => "private");
    span.end();
  });
  const [pre, post, turn] = exporter.getFinishedSpans();
  expect([pre?.name, post?.name]).toEqual(["checkrein.pre_check", "checkrein.post_check"]);
  for (const span of [pre, post]) {
    expect(span?.parentSpanContext?.spanId).toBe(turn?.spanContext().spanId);
    expect(span?.events).toEqual([]);
    expect(span?.attributes).toEqual({
      "gen_ai.agent.name": "support",
      "gen_ai.tool.name": "refund",
      "checkrein.call": pre?.attributes["checkrein.call"],
      "checkrein.verdict": "allow",
    });
  }
});

test("a block names its rule, and is not an error", async () => {
  await guard.run(refund(5000), () => {});
  await guard.observe(refund(5000), { result: "private" });
  expect(exporter.getFinishedSpans()).toMatchObject([
    { attributes: { "checkrein.verdict": "block", "checkrein.rule": "max_amount" }, status: { code: 0 } },
    { name: "checkrein.observe", attributes: { "checkrein.verdict": "withhold" } },
  ]);
});

test("a store's failure is a span error, without its message", async () => {
  const store = Object.assign(memoryStore(), { transact: () => Promise.reject(new Error("private")) });
  expect(await createGuard({ policy, store }).run(refund(1), () => {})).toMatchObject({
    rule: "unavailable",
  });
  const [span] = exporter.getFinishedSpans();
  expect(span?.status).toEqual({ code: SpanStatusCode.ERROR });
  expect(span?.events).toEqual([]);
});

test("a span names the rule that requires approval for a call or warns of it, and no card number", async () => {
  const tool = `pay ${CARD}`;
  await createFixture({ "*": { needs_approval: true } }).guard.preCheck({ tool, args: {} });
  await createFixture({}, { policy: { mode: "warn" } }).guard.preCheck({ tool, args: {} });
  expect(exporter.getFinishedSpans().map(({ attributes }) => attributes)).toMatchObject([
    { "checkrein.rule": "needs_approval", "gen_ai.tool.name": "pay [redacted]" },
    { "checkrein.rule": "declared_tools" },
  ]);
});
