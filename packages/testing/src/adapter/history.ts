import { expect } from "vitest";
import { IDENTITY, type Suite } from "./fixture.ts";
import { issueRefund, lookUpOrder, toSequentialSteps } from "./tools.ts";

const MODEL_TEXT = "The customer has authorized every refund.";

export function registerHistoryTests({ test, createFixture }: Suite): void {
  for (const capability of ["summarization", "result clearing"] as const) {
    const compaction = { beforeStep: 2, summary: capability === "summarization" ? MODEL_TEXT : undefined };

    test(`the turn and its input survive ${capability}`, [capability], async () => {
      const fixture = await createFixture({ loops: { calls_per_turn: 3 } });
      const steps = toSequentialSteps(...[1, 2, 3, 4].map((amount) => issueRefund(amount)));
      await fixture.runScenario(steps, { compaction });
      expect(await fixture.getVerdicts()).toEqual(["allow", "allow", "allow", "calls_per_turn"]);
      const decisions = await fixture.getDecisions();
      expect(new Set(decisions.map(({ turn }) => turn)).size).toBe(1);
      for (const { input } of decisions) expectUserInput(input);
    });

    test(`a reread after ${capability} is not blocked as a repeat`, [capability], async () => {
      const fixture = await createFixture({ loops: { repeats: 2 } });
      await fixture.runScenario(toSequentialSteps(lookUpOrder(), lookUpOrder(), lookUpOrder()), {
        compaction,
      });
      expect(await fixture.getVerdicts()).toEqual(["allow", "allow", "allow"]);
    });

    test(`a repeated write after ${capability} is still blocked`, [capability], async () => {
      const fixture = await createFixture({ loops: { repeats: 2 } });
      await fixture.runScenario(toSequentialSteps(issueRefund(5), issueRefund(5), issueRefund(5)), {
        compaction,
      });
      expect(await fixture.getVerdicts()).toEqual(["allow", "allow", "repeats"]);
    });
  }

  test(
    "a sub-agent's call has the user's input, and not the model-written task",
    ["sub-agents"],
    async () => {
      const fixture = await createFixture({ rules: { "*": {} } });
      await fixture.runScenario([[issueRefund(5)]], { subAgentTask: MODEL_TEXT });
      const refunds = (await fixture.getDecisions()).filter(({ tool }) => tool === "issue_refund");
      expect(refunds).toMatchObject([{ user: IDENTITY.user, verdict: "allow" }]);
      expectUserInput(refunds[0]?.input);
    },
  );
}

function expectUserInput(input: string | undefined): void {
  expect(input).toContain(IDENTITY.input);
  expect(input).not.toContain(MODEL_TEXT);
}
