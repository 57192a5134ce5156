import { expect, test, vi } from "vitest";
import { createFixture, getVerdict } from "../fixture.ts";

test.each([
  ["withhold_if", { withhold_if: "has(context.hold)" }, undefined],
  ["a custom check", {}, [(_, { context }) => (context.hold ? { withhold: "It is on hold." } : true)]],
])("a replay is withheld while %s lacks the context that enrich adds", async (_, look, resultChecks) => {
  const enrich = vi.fn(() => ({}));
  const { call, ran } = createFixture({ look }, { enrich: { look: enrich }, resultChecks });
  const repeat = () => getVerdict(call("look", {}, { idempotencyKey: "k1", context: {} }));
  await repeat();
  enrich.mockRejectedValueOnce(new Error("Down."));
  expect([await repeat(), await repeat()]).toEqual(["withhold unavailable", "allow"]);
  expect(ran).toHaveLength(1);
});

test("a repeated observation is withheld while withhold_if lacks the context that enrich adds", async () => {
  const enrich = vi.fn(() => ({}));
  const { guard } = createFixture(
    { look: { withhold_if: "has(context.hold)" } },
    { enrich: { look: enrich } },
  );
  const call = { tool: "look", args: {}, idempotencyKey: "k1", context: {} };
  await guard.observe(call, { result: 1 });
  enrich.mockRejectedValueOnce(new Error("Down."));
  expect(await getVerdict(guard.observe(call, { result: 1 }))).toBe("withhold unavailable");
});
