import { InMemorySpanExporter, NodeTracerProvider, SimpleSpanProcessor } from "@opentelemetry/sdk-trace-node";
import { expect, test } from "vitest";
import { createFixture } from "./fixture.ts";

test("a remote guard emits one span for each check, and none contains the call's data", async () => {
  const exporter = new InMemorySpanExporter();
  new NodeTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }).register();
  const guard = await (await createFixture()).connect();
  await guard.run({ tool: "look_up", args: { memo: "private" }, input: "private" }, () => "private");

  const spans = exporter
    .getFinishedSpans()
    .map(({ name, attributes, events }) => ({ name, attributes, events }));
  expect(spans).toMatchObject([
    { name: "checkrein.pre_check", attributes: { "gen_ai.tool.name": "look_up" } },
    { name: "checkrein.post_check", attributes: { "checkrein.verdict": "allow" } },
  ]);
  expect(JSON.stringify(spans)).not.toContain("private");
});
