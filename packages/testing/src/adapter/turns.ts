import { expect } from "vitest";
import type { Capability } from "./driver.ts";
import { IDENTITY, type Suite } from "./fixture.ts";
import { issueRefund, lookUpOrder, toSequentialSteps } from "./tools.ts";

export function registerTurnTests({ test, createFixture }: Suite): void {
  test(
    "a repeated read with an identical result gets guidance after the result",
    ["results", "guidance"],
    async () => {
      const { runScenario, admin } = await createFixture();
      const { resultTexts } = await runScenario(toSequentialSteps(lookUpOrder(), lookUpOrder()));
      const guidance = (await admin.events()).flatMap((event) => event.guidance ?? []);
      expect(guidance).toHaveLength(1);
      expect(resultTexts[0]).not.toContain(guidance[0]);
      expect(resultTexts[1]).toContain(guidance[0]);
      expect(resultTexts[1]).toContain("delivered");
    },
  );

  test("three consecutive failures get guidance", ["results", "guidance", "thrown errors"], async () => {
    const throwError = (): never => {
      throw new Error("the bank is closed");
    };
    const { runScenario, admin } = await createFixture({ handlers: { issue_refund: throwError } });
    const { resultTexts } = await runScenario(
      toSequentialSteps(issueRefund(1), issueRefund(2), issueRefund(3)),
    );
    const guidance = (await admin.events()).flatMap((event) => event.guidance ?? []);
    expect(guidance).toHaveLength(1);
    expect(resultTexts[2]).toContain(guidance[0]);
    expect(resultTexts[2]).toContain("the bank is closed");
  });

  test("a repeated call is blocked until the next turn", [], async () => {
    const fixture = await createFixture({ loops: { repeats: 2 } });
    await fixture.runScenario(toSequentialSteps(issueRefund(5), issueRefund(5), issueRefund(5)));
    await fixture.runScenario([[issueRefund(5)]]);
    expect(await fixture.getVerdicts()).toEqual(["allow", "allow", "repeats", "allow"]);
    fixture.expectOnlyExecuted(issueRefund(5), issueRefund(5), issueRefund(5));
  });

  test("blocked calls count towards calls_per_turn", [], async () => {
    const fixture = await createFixture({ loops: { calls_per_turn: 2 } });
    const { resultTexts } = await fixture.runScenario(
      toSequentialSteps(issueRefund(5000), issueRefund(1), issueRefund(2)),
    );
    expect(await fixture.getVerdicts()).toEqual(["max_amount", "allow", "calls_per_turn"]);
    fixture.expectOnlyExecuted(issueRefund(1));
    expect(resultTexts[2] ?? "").not.toContain("Paid back");
  });

  test("the run ends when calls_per_turn is exceeded", ["ending the run"], async () => {
    const fixture = await createFixture({ loops: { calls_per_turn: 1 } });
    const { finished } = await fixture.runScenario(
      toSequentialSteps(...[1, 2, 3, 4, 5, 6].map((amount) => issueRefund(amount))),
    );
    expect(finished).toBe(false);
    fixture.expectOnlyExecuted(issueRefund(1));
    expect((await fixture.getVerdicts()).length).toBeLessThanOrEqual(3);
  });

  test("concurrent turns have separate counters", ["concurrent turns"], async () => {
    const fixture = await createFixture({ loops: { calls_per_turn: 2, repeats: 2 } });
    const users = ["ana", "ben", "cy"];
    await Promise.all(
      users.map((user) =>
        fixture.runScenario(toSequentialSteps(issueRefund(5), issueRefund(5)), {
          identity: { ...IDENTITY, user, conversation: user },
        }),
      ),
    );
    expect(await fixture.getVerdicts()).toEqual(Array(6).fill("allow"));
    const callers = (await fixture.getDecisions()).map(
      ({ user, conversation }) => `${user} in ${conversation}`,
    );
    expect(callers.sort()).toEqual(users.flatMap((user) => Array(2).fill(`${user} in ${user}`)));
  });

  test("identity comes from an enclosing turn", ["enclosing turn"], async () => {
    const require = [{ that: 'user == "ben" && channel == "slack" && context.tier == "gold"' }];
    const fixture = await createFixture({ rules: { issue_refund: { require } } });
    const identity = { user: "ben", input: "Refund me.", conversation: "c-9", turn: "t-9", channel: "slack" };
    await fixture.guard.turn({ ...identity, context: { tier: "gold" } }, () =>
      fixture.runScenario([[issueRefund(5)]], { identity: undefined }),
    );
    expect(await fixture.getDecisions()).toMatchObject([{ ...identity, verdict: "allow" }]);
  });

  test("no identity is needed until a rule reads it", [], async () => {
    const fixture = await createFixture({
      rules: { issue_refund: { require: [{ that: 'user != "mallory"' }] } },
    });
    await fixture.runScenario(toSequentialSteps(lookUpOrder(), issueRefund(5)), { identity: undefined });
    expect(await fixture.getVerdicts()).toEqual(["allow", "require"]);
    fixture.expectOnlyExecuted(lookUpOrder());
  });

  test(
    "calls_per_turn ends a loop on an unknown tool",
    ["unknown tool loops", "ending the run"],
    async () => {
      const fixture = await createFixture({ loops: { calls_per_turn: 2 } });
      const steps = Array.from({ length: 10 }, (_, attempt) => [{ tool: "wire_money", args: { attempt } }]);
      const { finished, resultTexts } = await fixture.runScenario(steps);
      expect(finished).toBe(false);
      expect(resultTexts.length).toBeLessThanOrEqual(4);
      // `invalid_call` precedes `calls_per_turn` in the rule order, so it may name the block that ends the turn.
      expect((await fixture.getVerdicts())[2]).toMatch(/^(calls_per_turn|invalid_call)$/);
    },
  );

  const batchRequirements: Capability[] = [
    "batches",
    "parallel calls",
    "results",
    "guidance",
    "thrown errors",
  ];
  const failingHandlers = { issue_refund: () => Promise.reject(new Error("the bank is closed")) };

  test("eight failures in one batch are not a failure streak", batchRequirements, async () => {
    const fixture = await createFixture({ handlers: failingHandlers });
    const batch = Array.from({ length: 8 }, (_, index) => issueRefund(index + 1));
    const { resultTexts } = await fixture.runScenario([batch]);
    expect(fixture.executedCalls).toHaveLength(8);
    expect(resultTexts.join()).not.toContain("in a row");
  });

  test("failures in three consecutive batches are a failure streak", batchRequirements, async () => {
    const fixture = await createFixture({ handlers: failingHandlers });
    const steps = [10, 20, 30].map((amount) => [issueRefund(amount), issueRefund(amount + 1)]);
    const { resultTexts } = await fixture.runScenario(steps);
    expect(resultTexts.slice(0, 4).join()).not.toContain("in a row");
    expect(resultTexts.slice(4).join()).toContain("3 times in a row");
  });

  for (const userKey of ["user", "user_id", "userId"] as const) {
    test(`\`${userKey}\` in the framework's context names the user`, ["context user"], async () => {
      const fixture = await createFixture();
      await fixture.admin.kill({ user: IDENTITY.user, by: "ops" });
      await fixture.runScenario([[issueRefund(5)]], { userKey });
      expect(await fixture.getDecisions()).toMatchObject([{ user: IDENTITY.user, rule: "killed" }]);
      fixture.expectOnlyExecuted();
    });
  }
}
