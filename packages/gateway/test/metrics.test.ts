import { expect, test } from "vitest";
import { createFixture, createRefund } from "./fixture.ts";

test("metrics count checks and errors", async () => {
  const { preCheck, reviewer, agent } = await createFixture();
  for (const _ of [1, 2]) await preCheck(createRefund(5000));
  await agent("GET /v1/events");
  await reviewer("GET /metrics");
  const { text } = await reviewer("GET /metrics");
  expect(text).toContain(
    'checkrein_checks_total{check="pre",verdict="block",rule="max_amount",agent="support"} 2',
  );
  expect(text).toContain('checkrein_http_errors_total{code="forbidden"} 1');
  expect(text).toContain("checkrein_requests_in_progress 1");
});

test("metrics time every pre-check", async () => {
  const { preCheck, reviewer } = await createFixture();
  const getMetrics = async () => (await reviewer("GET /metrics")).text;
  for (let sent = 0; sent < 16; sent++) await preCheck(createRefund(5000));
  expect(await getMetrics()).toMatch(/^checkrein_pre_check_seconds_count 16$/m);
  await preCheck(createRefund(5000));
  expect(await getMetrics()).toMatch(/^checkrein_pre_check_seconds_bucket\{le="\+Inf"\} 17$/m);
});
