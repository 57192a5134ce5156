import { Agent, handoff, MemorySession, run } from "@openai/agents";
import { assistantMessage } from "@openai/agents/testing";
import { expect, it } from "vitest";
import { createCall, createModel, createRefundCall, createShopFixture } from "../helpers.ts";

const MODEL_MESSAGE = { role: "user", content: "Written by a model." };

function createFixture() {
  const userMessages = [];
  const issue_refund = (_args, call) => {
    userMessages.push(call.userMessages);
    return {};
  };
  const session = new MemorySession({
    initialItems: [{ role: "user", content: "Hello." }, assistantMessage("Hi.")],
  });
  return {
    ...createShopFixture({}, { enrich: { issue_refund }, responses: [[createRefundCall(5)]] }),
    userMessages,
    session,
  };
}

it.each([
  ["by default", {}],
  [
    "when sessionInputCallback summarizes them",
    { sessionInputCallback: (_, items) => [MODEL_MESSAGE, ...items] },
  ],
])("userMessages has a session's earlier messages %s", async (_, options) => {
  const { agent, session, userMessages } = createFixture();
  await run(agent, "Refund me.", { session, ...options });
  expect(userMessages).toEqual([["Hello.", "Refund me."]]);
});

it("userMessages omits a message that a handoff's filter adds", async () => {
  const { agent, session, userMessages } = createFixture();
  const inputFilter = (data) => ({ ...data, inputHistory: [MODEL_MESSAGE] });
  const model = createModel([createCall("transfer_to_Support", {}, "handoff")]);
  await run(new Agent({ name: "Triage", model, handoffs: [handoff(agent, { inputFilter })] }), "Refund me.", {
    session,
  });
  expect(userMessages).toEqual([["Hello.", "Refund me."]]);
});
