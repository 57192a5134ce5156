import { Agent, Handoff, handoff, Runner, run } from "@openai/agents";
import { describe, expect, it, vi } from "vitest";
import { governAgent } from "../../src/index.ts";
import {
  createAgent,
  createCall,
  createGuardFixture,
  createModel,
  createRefundCall,
  createShopTools,
  getLastRequest,
  listToolResults,
} from "../helpers.ts";

describe("a handoff", () => {
  function createHandoffFixture(rules) {
    const { guard, listVerdicts } = createGuardFixture({ ...rules, issue_refund: { max_amount: 100 } });
    const executed = [];
    const onHandoff = vi.fn();
    const billing = new Agent({
      name: "Billing",
      tools: createShopTools(executed),
      model: createModel([createRefundCall(5, "a"), createRefundCall(500, "b")]),
    });
    const agent = createAgent([], [createCall("transfer_to_Billing", {})]);
    agent.handoffs = [handoff(billing, { onHandoff })];
    billing.handoffs = [agent];
    return { agent: governAgent(agent, guard), executed, onHandoff, listVerdicts };
  }

  it("is evaluated, its target is governed, and the runner's filter still applies", async () => {
    const { agent, executed, listVerdicts } = createHandoffFixture({ transfer_to_Billing: {} });
    const handoffInputFilter = vi.fn((data) => data);
    expect((await new Runner({ handoffInputFilter }).run(agent, "Go.")).lastAgent.name).toBe("Billing");
    expect([executed, await listVerdicts()]).toEqual([[5], ["allow", "allow", "max_amount"]]);
    expect(handoffInputFilter).toHaveBeenCalledOnce();
  });

  it.each([false, true])(
    "that is blocked gets one result, and the agent continues (stream: %s)",
    async (stream) => {
      const { agent, onHandoff } = createHandoffFixture({});
      const result = await run(agent, "Go.", { stream });
      await result.completed;
      expect([result.lastAgent.name, result.finalOutput]).toEqual(["Support", "Done."]);
      expect(listToolResults(agent.model.lastCall.request.input)).toEqual([
        expect.stringContaining("did not run"),
      ]);
      expect(onHandoff).not.toHaveBeenCalled();
    },
  );

  it.each([{ conversationId: "c-1" }, { previousResponseId: "r-1" }])(
    "that is blocked gives the reason with %j",
    async (options) => {
      const { agent, onHandoff } = createHandoffFixture({});
      expect((await run(agent, "Go.", options)).lastAgent.name).toBe("Support");
      expect(getLastRequest(agent)).toContain("did not run");
      expect(onHandoff).not.toHaveBeenCalled();
    },
  );
});

it("governs a handoff's target that is chosen at run time", async () => {
  const executed = [];
  const agent = createAgent([], [createCall("transfer_to_Billing", {})]);
  const chosen = new Agent({
    name: "Chosen",
    tools: createShopTools(executed),
    model: createModel([createRefundCall(5, "a")]),
  });
  agent.handoffs = [new Handoff(new Agent({ name: "Billing" }), () => chosen)];
  const { guard, listVerdicts } = createGuardFixture({ transfer_to_Billing: {} });
  await run(governAgent(agent, guard), "Go.");
  expect([executed, await listVerdicts()]).toEqual([[], ["allow", "declared_tools"]]);
});
