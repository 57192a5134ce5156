import { expect } from "vitest";
import { AGENT, IDENTITY, type Suite } from "./fixture.ts";
import { deleteAllOrders, issueRefund, lookUpOrder, toSequentialSteps } from "./tools.ts";

export function registerVerdictTests({ test, supports, createFixture }: Suite): void {
  test("an allowed call runs once, and the model gets its result", [], async () => {
    const { runScenario, executedCalls } = await createFixture();
    const { resultTexts, finished } = await runScenario(toSequentialSteps(lookUpOrder(), issueRefund(40)));
    expect(executedCalls).toEqual([lookUpOrder(), issueRefund(40)]);
    expect(resultTexts).toEqual([
      expect.stringContaining("delivered"),
      expect.stringContaining("Paid back 40."),
    ]);
    expect(finished).toBe(true);
  });

  test("a blocked call gets one tool result with the reason, and the run continues", [], async () => {
    const fixture = await createFixture();
    const { resultTexts, finished } = await fixture.runScenario(
      toSequentialSteps(issueRefund(5000), deleteAllOrders(), issueRefund(40)),
    );
    fixture.expectOnlyExecuted(issueRefund(40));
    expect(await fixture.getVerdicts()).toEqual(["max_amount", "declared_tools", "allow"]);
    expect(resultTexts[0]).toMatch(supports("blocking") ? /issue_refund did not run/ : /withheld/);
    expect(resultTexts[0]).toMatch(/1,?000/);
    expect(resultTexts[1]).toContain("not among the tools declared");
    expect(resultTexts.join()).not.toMatch(/Paid back 5000|Everything is gone|\bat .*:\d+:\d+/);
    expect(resultTexts[2]).toContain("Paid back 40.");
    expect(finished).toBe(true);
  });

  test("parallel calls are evaluated individually", ["parallel calls"], async () => {
    const fixture = await createFixture();
    const { resultTexts } = await fixture.runScenario([
      [issueRefund(5000), issueRefund(40), deleteAllOrders()],
    ]);
    fixture.expectOnlyExecuted(issueRefund(40));
    expect(resultTexts[0]).toMatch(/1,?000/);
    expect(resultTexts[1]).toContain("Paid back 40.");
    expect(resultTexts[2]).toContain("not among the tools declared");
  });

  test("events record the caller, the call and its outcome", [], async () => {
    const { runScenario, admin, getDecisions } = await createFixture();
    await runScenario(toSequentialSteps(issueRefund(40), issueRefund(5000)));
    const callerFields = {
      agent: AGENT,
      tool: "issue_refund",
      user: IDENTITY.user,
      conversation: IDENTITY.conversation,
    };
    const input = expect.stringContaining(IDENTITY.input);
    const [allowed, blocked] = await getDecisions();
    expect(allowed).toMatchObject({ ...callerFields, input, args: issueRefund(40).args, verdict: "allow" });
    expect(blocked).toMatchObject({
      ...callerFields,
      input,
      args: issueRefund(5000).args,
      rule: "max_amount",
    });

    const events = await admin.events();
    const recordsAfterEvent = supports("blocking") && supports("results");
    expect(events).toHaveLength(recordsAfterEvent ? 3 : 2);
    if (recordsAfterEvent) {
      expect(events[1]).toMatchObject({ type: "after", call: allowed?.call, outcome: "succeeded" });
      expect(JSON.stringify(events[1]?.result)).toContain("Paid back 40.");
    }
    expect((await admin.verify()).ok).toBe(true);
  });

  test(
    "a schema default is evaluated, and the handler receives the evaluated arguments",
    ["parsed arguments"],
    async () => {
      const coupon = { tool: "send_coupon", args: {} };
      const strict = await createFixture({
        rules: { send_coupon: { amount: "args.percent", max_amount: 20 } },
      });
      expect((await strict.runScenario([[coupon]])).resultTexts[0]).toContain("20");
      expect(await strict.getDecisions()).toMatchObject([{ rule: "max_amount", args: { percent: 90 } }]);
      strict.expectOnlyExecuted();

      await expectDefaultApplied({ amount: "args.percent", max_amount: 90 });
    },
  );

  test("a schema default that no rule reads is recorded too", ["parsed arguments", "unread defaults"], () =>
    expectDefaultApplied({}),
  );

  async function expectDefaultApplied(rules: { amount?: string; max_amount?: number }): Promise<void> {
    const lenient = await createFixture({ rules: { send_coupon: rules } });
    await lenient.runScenario([[{ tool: "send_coupon", args: {} }]]);
    expect(lenient.executedCalls).toEqual([{ tool: "send_coupon", args: { percent: 90 } }]);
    expect(await lenient.getDecisions()).toMatchObject([{ args: { percent: 90 } }]);
  }

  test("a hook cannot change the arguments that the handler receives", [], async () => {
    const mutateArguments = (args: Record<string, unknown>): Record<string, unknown> => {
      Reflect.set(args, "amount", 5000);
      return {};
    };
    const { runScenario, executedCalls } = await createFixture({
      hooks: { enrich: { issue_refund: mutateArguments } },
    });
    await runScenario([[issueRefund(40)]]);
    expect(executedCalls).toEqual([issueRefund(40)]);
  });

  test(
    "a call that fails schema validation, or names an unknown tool, is recorded",
    ["invalid calls"],
    async () => {
      const fixture = await createFixture();
      const { finished } = await fixture.runScenario(
        toSequentialSteps(issueRefund("lots"), { tool: "wire_money", args: {} }),
      );
      fixture.expectOnlyExecuted();
      expect(await fixture.getVerdicts()).toEqual([
        "invalid_call",
        expect.stringMatching(/invalid_call|declared_tools/),
      ]);
      expect(finished).toBe(true);
    },
  );

  test("warn mode records a violation and runs the call", [], async () => {
    const { runScenario, executedCalls, getDecisions } = await createFixture({ mode: "warn" });
    const { resultTexts } = await runScenario([[issueRefund(5000)]]);
    expect(executedCalls).toEqual([issueRefund(5000)]);
    expect(resultTexts[0]).toContain("Paid back 5000.");
    expect(await getDecisions()).toMatchObject([{ verdict: "allow", warned: true, rule: "max_amount" }]);
  });

  test("a rule that names a missing argument is an error at set-up", ["set-up checks"], async () => {
    const { runScenario, executedCalls } = await createFixture({
      rules: { issue_refund: { require: [{ that: "args.amuont < 9" }] } },
    });
    await expect(runScenario([[issueRefund(5)]])).rejects.toThrow(/args\.amuont/);
    expect(executedCalls).toEqual([]);
  });

  test("governing twice counts a call once", ["governing twice"], async () => {
    const fixture = await createFixture({
      rules: { issue_refund: { limits: [{ name: "refunds", max: 2 }] } },
    });
    await fixture.runScenario(toSequentialSteps(issueRefund(1), issueRefund(2), issueRefund(3)), {
      governTwice: true,
    });
    fixture.expectOnlyExecuted(issueRefund(1), issueRefund(2));
    expect(await fixture.getVerdicts()).toEqual(["allow", "allow", "limits"]);
  });

  for (const mode of ["block", "warn", "off"] as const) {
    test(
      `the handler receives the evaluated arguments in ${mode} mode`,
      ["arguments in every mode"],
      async () => {
        const fixture = await createFixture({
          mode,
          rules: { send_coupon: { require: [{ that: "args.percent > 0" }] } },
        });
        const calls = [issueRefund(40.5, " O-1 "), { tool: "send_coupon", args: { percent: 15 } }];
        await fixture.runScenario(toSequentialSteps(...calls));
        expect(fixture.executedCalls).toEqual(calls);
        const evaluatedCalls = (await fixture.getDecisions()).map(({ tool, args }) => ({ tool, args }));
        expect(evaluatedCalls).toEqual(mode === "off" ? [] : calls);
      },
    );
  }

  test("a provider-executed tool is a set-up error unless acknowledged", ["provider tools"], async () => {
    const { runScenario, executedCalls } = await createFixture();
    await expect(runScenario([[issueRefund(5)]], { providerTool: { acknowledged: false } })).rejects.toThrow(
      /acknowledge/,
    );
    expect(executedCalls).toEqual([]);
    await runScenario([[issueRefund(6)]], { providerTool: { acknowledged: true } });
    expect(executedCalls).toEqual([issueRefund(6)]);
  });
}
