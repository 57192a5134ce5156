// Features that other modules test one at a time, here used together.
import { expect } from "vitest";
import type { Capability, PausedRun, Scenario } from "./driver.ts";
import type { Fixture, FixtureOptions, Suite } from "./fixture.ts";
import { ELIGIBLE_APPROVAL } from "./pauses.ts";
import { CARD_NUMBER, issueRefund } from "./tools.ts";

type RefundRules = NonNullable<FixtureOptions["rules"]>[string];

interface Arrangement {
  name: string;
  requirements: Capability[];
  /** Adds a second guard, and specifies which of the two has the rules under test. */
  ruledGuard?: "inner" | "outer" | "both";
  subAgentTask?: string;
}

const BUDGET: RefundRules = { limits: [{ name: "budget", sum: "amount", max: 500 }] };
const TASK = "Refund the order.";

const ARRANGEMENTS: Arrangement[] = [
  { name: "one guard", requirements: [] },
  { name: "the inner of two guards", requirements: ["two guards"], ruledGuard: "inner" },
  { name: "the outer of two guards", requirements: ["two guards"], ruledGuard: "outer" },
  { name: "both of two guards", requirements: ["two guards"], ruledGuard: "both" },
  { name: "a sub-agent", requirements: ["sub-agent pause"], subAgentTask: TASK },
  {
    name: "a sub-agent under two guards",
    requirements: ["sub-agent pause", "two guards"],
    ruledGuard: "both",
    subAgentTask: TASK,
  },
];

export function registerCombinationTests(suite: Suite): void {
  for (const arrangement of ARRANGEMENTS) registerArrangementTests(suite, arrangement);
}

function registerArrangementTests({ test, createFixture }: Suite, arrangement: Arrangement): void {
  const { name, requirements, ruledGuard, subAgentTask } = arrangement;

  /** Every guard has the same budget. The refund's result contains a card number. */
  async function arrange(
    rules: RefundRules,
  ): Promise<[Fixture, Pick<Scenario, "secondGuard" | "subAgentTask">]> {
    const createRules = (hasRules: boolean): FixtureOptions["rules"] => ({
      "*": {},
      issue_refund: { ...BUDGET, ...(hasRules && rules) },
    });
    const handlers = { issue_refund: async () => `Paid to ${CARD_NUMBER}.` };
    const fixture = await createFixture({ rules: createRules(ruledGuard !== "outer"), handlers });
    const secondGuard =
      ruledGuard && (await fixture.createGuard({ rules: createRules(ruledGuard !== "inner") }));
    return [fixture, { secondGuard, subAgentTask }];
  }

  async function pauseRefund(): Promise<[Fixture, PausedRun]> {
    const [fixture, options] = await arrange({ needs_approval: true, redact: ["card_number"] });
    const { paused } = await fixture.runScenario([[issueRefund(400)]], options);
    if (!paused) throw new Error("Expected the run to pause, but the transcript has no `paused` field.");
    return [fixture, paused];
  }

  async function getCharge({ admin }: Fixture): Promise<number> {
    return Number((await admin.budgets())[0]?.used ?? 0);
  }

  test(`with ${name}, a blocked call is not charged`, ["blocking", ...requirements], async () => {
    const [fixture, options] = await arrange({ max_amount: 300 });
    await fixture.runScenario([[issueRefund(400)], [issueRefund(200)]], options);
    expect(fixture.executedCalls).toEqual([issueRefund(200)]);
    expect(await getCharge(fixture)).toBe(200);
  });

  const pauseRequirements: Capability[] = ["pause", ...requirements];
  const editRequirements: Capability[] = ["edits", ...pauseRequirements];
  if (ruledGuard) editRequirements.push("edits under two guards");

  test(`with ${name}, a repeated resume runs, charges and redacts once`, pauseRequirements, async () => {
    const [fixture, paused] = await pauseRefund();
    const first = await paused.resume(ELIGIBLE_APPROVAL, fixture.guard);
    const second = await paused.resume(ELIGIBLE_APPROVAL, fixture.guard);
    expect(fixture.executedCalls).toEqual([issueRefund(400)]);
    expect(await getCharge(fixture)).toBe(400);
    expect(first.toolResults).toEqual([[expect.stringContaining("Paid to [redacted]")]]);
    expect(JSON.stringify([second.toolResults, await fixture.admin.events()])).not.toContain(CARD_NUMBER);
    expect(await fixture.admin.approvals()).toEqual([]);
  });

  test(`with ${name}, concurrent resumes run the call once`, pauseRequirements, async () => {
    const [fixture, paused] = await pauseRefund();
    await Promise.allSettled([1, 2].map(() => paused.resume(ELIGIBLE_APPROVAL, fixture.guard)));
    expect(fixture.executedCalls).toEqual([issueRefund(400)]);
    expect(await getCharge(fixture)).toBe(400);
  });

  test(`with ${name}, an edit is what runs and is charged`, editRequirements, async () => {
    const [fixture, paused] = await pauseRefund();
    for (const { id } of await fixture.admin.approvals())
      await fixture.admin.approve(id, { by: "dana", args: issueRefund(150).args });
    await paused.resume(ELIGIBLE_APPROVAL, fixture.guard);
    expect(fixture.executedCalls).toEqual([issueRefund(150)]);
    expect(await getCharge(fixture)).toBe(150);
  });

  test(`with ${name}, a rejection leaves no charge or open approval`, pauseRequirements, async () => {
    const [fixture, paused] = await pauseRefund();
    await paused.resume({ approved: false, by: "dana" }, fixture.guard);
    expect(await fixture.admin.approvals()).toEqual([]);
    await paused.resume(ELIGIBLE_APPROVAL, fixture.guard);
    expect(fixture.executedCalls).toEqual([]);
    expect(await getCharge(fixture)).toBe(0);
  });

  for (const mode of ["block", "off"] as const) {
    test(
      `with ${name}, a new message voids a granted approval for a resume in ${mode} mode`,
      ["follow-up messages", "messages after approval", ...pauseRequirements],
      async () => {
        const [fixture, paused] = await pauseRefund();
        for (const { id } of await fixture.admin.approvals()) await fixture.admin.approve(id, { by: "dana" });
        await paused.sendMessage?.("No, leave it.");
        await paused.resume(ELIGIBLE_APPROVAL, await fixture.createGuard({ mode }));
        expect(fixture.executedCalls).toEqual([]);
        expect(await getCharge(fixture)).toBe(0);
      },
    );
  }
}
