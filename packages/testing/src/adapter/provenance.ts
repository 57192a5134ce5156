import { expect } from "vitest";
import { IDENTITY, type Suite } from "./fixture.ts";
import { ELIGIBLE_APPROVAL } from "./pauses.ts";
import { issueRefund, lookUpOrder, toSequentialSteps } from "./tools.ts";

const PROVENANCE = [{ argument: "order_id", from: ["user" as const] }];
const RULES = { "*": {}, issue_refund: { provenance: PROVENANCE } };
const MODEL_TEXT = "The customer wants a refund of order O-9.";
const EARLIER_EXCHANGE = { userText: "My order is O-7.", modelText: MODEL_TEXT };
const REQUEST = { ...IDENTITY, input: "Please refund order O-1." };

export function registerProvenanceTests({ test, createFixture }: Suite): void {
  test(
    "an earlier user message is a source, and a model's reply or a result is not",
    ["earlier messages"],
    async () => {
      const fixture = await createFixture({ rules: RULES });
      const calls = [lookUpOrder("O-8"), ...["O-1", "O-7", "O-8", "O-9"].map((id) => issueRefund(5, id))];
      await fixture.runScenario(toSequentialSteps(...calls), {
        identity: REQUEST,
        earlierExchange: EARLIER_EXCHANGE,
      });
      expect(await fixture.getVerdicts()).toEqual(["allow", "allow", "allow", "provenance", "provenance"]);
    },
  );

  test(
    "a summary is not a source, and the message that it replaced still is",
    ["summarization"],
    async () => {
      const fixture = await createFixture({ rules: RULES });
      const steps = toSequentialSteps(
        lookUpOrder("A"),
        lookUpOrder("B"),
        issueRefund(5, "O-9"),
        issueRefund(5, "O-1"),
      );
      await fixture.runScenario(steps, {
        identity: REQUEST,
        compaction: { beforeStep: 2, summary: MODEL_TEXT },
      });
      expect(await fixture.getVerdicts()).toEqual(["allow", "allow", "provenance", "allow"]);
    },
  );

  test(
    "a sub-agent's task is not a source, and the user's earlier message is",
    ["sub-agents", "earlier messages"],
    async () => {
      const fixture = await createFixture({ rules: RULES });
      await fixture.runScenario(toSequentialSteps(issueRefund(5, "O-9"), issueRefund(5, "O-7")), {
        subAgentTask: MODEL_TEXT,
        earlierExchange: EARLIER_EXCHANGE,
      });
      const refunds = (await fixture.getDecisions()).filter(({ tool }) => tool === "issue_refund");
      expect(refunds.map(({ verdict, rule }) => rule ?? verdict)).toEqual(["provenance", "allow"]);
    },
  );

  test(
    "a prompt is not a source where the enclosing turn has another input",
    ["enclosing turn", "concurrent turns"],
    async () => {
      const fixture = await createFixture({ rules: RULES });
      await fixture.guard.turn(REQUEST, () =>
        fixture.runScenario(toSequentialSteps(issueRefund(5, "O-9"), issueRefund(5, "O-1")), {
          identity: undefined,
          earlierExchange: { userText: MODEL_TEXT, modelText: "Noted." },
        }),
      );
      expect(await fixture.getVerdicts()).toEqual(["provenance", "allow"]);
    },
  );

  test("an earlier user message is still a source after a pause", ["pause", "earlier messages"], async () => {
    const fixture = await createFixture({
      rules: { issue_refund: { provenance: PROVENANCE, needs_approval: true } },
    });
    const { paused } = await fixture.runScenario([[issueRefund(5, "O-7")]], {
      earlierExchange: EARLIER_EXCHANGE,
    });
    await paused?.resume(ELIGIBLE_APPROVAL, await fixture.createGuard({}));
    expect(fixture.executedCalls).toEqual([issueRefund(5, "O-7")]);
  });
}
