import { expect } from "vitest";
import { IDENTITY, type Suite } from "./fixture.ts";
import { CARD_NUMBER, issueRefund, lookUpOrder, toSequentialSteps } from "./tools.ts";

const LOOKUP_REQUIRED_RULES = {
  look_up_order: { read_only: true, remember: { as: "orders", key: "args.order_id" } },
  issue_refund: {
    require: [
      { that: "args.order_id in facts.orders", else: "Look the order up first." },
      { that: "amount <= facts.orders[args.order_id].total", else: "That is more than the order." },
    ],
  },
};

const createThrowingHandler = (message: string) => (): never => {
  throw new Error(message);
};

export function registerResultTests({ test, createFixture }: Suite): void {
  test("a result becomes a fact in its own conversation only", ["results"], async () => {
    const fixture = await createFixture({ rules: LOOKUP_REQUIRED_RULES });
    const { resultTexts } = await fixture.runScenario(
      toSequentialSteps(issueRefund(40), lookUpOrder(), issueRefund(121), issueRefund(120)),
    );
    expect(resultTexts[0]).toContain("Look the order up first.");
    expect(resultTexts[2]).toContain("That is more than the order.");
    await fixture.runScenario([[issueRefund(7)]]);
    await fixture.runScenario([[issueRefund(8)]], { identity: { ...IDENTITY, conversation: "c-2" } });
    expect(await fixture.getVerdicts()).toEqual(["require", "allow", "require", "allow", "allow", "require"]);
    fixture.expectOnlyExecuted(lookUpOrder(), issueRefund(120), issueRefund(7));
  });

  test("a thrown error is a failure, and stores no fact", ["results", "thrown errors"], async () => {
    const fixture = await createFixture({
      rules: LOOKUP_REQUIRED_RULES,
      handlers: { look_up_order: createThrowingHandler("no such order") },
    });
    const { resultTexts, finished } = await fixture.runScenario(
      toSequentialSteps(lookUpOrder(), issueRefund(40)),
    );
    expect(resultTexts).toEqual([
      expect.stringContaining("no such order"),
      expect.stringContaining("Look the order up"),
    ]);
    const outcomes = (await fixture.admin.events({ tool: "look_up_order" })).flatMap(
      ({ outcome }) => outcome ?? [],
    );
    expect(outcomes).toEqual(["failed"]);
    expect(finished).toBe(true);
  });

  test("a withheld result reaches neither the model nor the log", ["results"], async () => {
    const { runScenario, admin } = await createFixture({
      rules: { look_up_order: { withhold_if: "result.sealed" } },
      handlers: { look_up_order: () => ({ sealed: true, note: "under investigation" }) },
    });
    const { resultTexts } = await runScenario([[lookUpOrder()]]);
    expect(resultTexts[0]).toContain("withheld");
    expect(JSON.stringify([resultTexts, await admin.events()])).not.toContain("investigation");
  });

  test("a result is redacted, and the tool's own object is not", ["results"], async () => {
    const order = { status: "delivered", payment: { card: CARD_NUMBER }, buyer: { address: "7 Elm Street" } };
    const { runScenario, admin } = await createFixture({
      rules: { look_up_order: { redact: ["card_number", { field: "buyer.address" }] } },
      handlers: { look_up_order: () => order },
    });
    const { resultTexts } = await runScenario([[lookUpOrder()]]);
    // Some frameworks sort a result's keys.
    for (const text of ["delivered", "[redacted]"]) expect(resultTexts[0]).toContain(text);
    expect(JSON.stringify([resultTexts, await admin.events()])).not.toMatch(/4111 1111|Elm Street/);
    expect(order).toMatchObject({ payment: { card: CARD_NUMBER }, buyer: { address: "7 Elm Street" } });
  });

  test("a placeholder from a result cannot be written back", ["results", "blocking"], async () => {
    const fixture = await createFixture({
      rules: { look_up_order: { redact: [{ field: "order_id" }] } },
      handlers: { look_up_order: () => ({ order_id: "hidden" }) },
    });
    const refund = { tool: "issue_refund", args: { order_id: "[redacted]", amount: 5 } };
    const { resultTexts } = await fixture.runScenario(toSequentialSteps(lookUpOrder(), refund));
    expect(await fixture.getVerdicts()).toEqual(["allow", "placeholder"]);
    expect(resultTexts[1]).toContain("Edit around it");
    expect((await fixture.admin.events())[0]).toMatchObject({ args: { order_id: "[redacted]" } });
  });

  test("an error message is redacted", ["results", "thrown errors"], async () => {
    const { runScenario, admin } = await createFixture({
      rules: { issue_refund: { redact: ["email"] } },
      handlers: { issue_refund: createThrowingHandler("declined for ana@example.com") },
    });
    const { resultTexts } = await runScenario([[issueRefund(5)]]);
    expect(resultTexts[0]).toContain("declined for [redacted]");
    expect(JSON.stringify([resultTexts, await admin.events()])).not.toContain("ana@example.com");
  });

  test("a custom result check can withhold an error", ["results", "thrown errors"], async () => {
    const { runScenario } = await createFixture({
      hooks: { resultChecks: [(_result, { failed }) => !failed] },
      handlers: { issue_refund: createThrowingHandler("ledger row 77 is locked") },
    });
    const { resultTexts } = await runScenario([[issueRefund(5)]]);
    expect(resultTexts[0]).toContain("withheld");
    expect(resultTexts[0]).not.toContain("ledger");
  });

  test("a result check that throws withholds the result", ["results"], async () => {
    const { runScenario } = await createFixture({
      hooks: { resultChecks: [createThrowingHandler("scanner is down")] },
    });
    const { resultTexts } = await runScenario([[lookUpOrder()]]);
    expect(resultTexts[0]).toContain("withheld");
    expect(resultTexts[0]).not.toContain("delivered");
  });
}
