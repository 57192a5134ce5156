import { ModelBehaviorError, run } from "@openai/agents";
import { describe, expect, it } from "vitest";
import {
  ANA,
  createCall,
  createRefundCall,
  createShopFixture,
  listToolResults,
  resumeRun,
} from "../helpers.ts";

describe("a call to an unknown tool", () => {
  const createFixture = () =>
    createShopFixture({}, { responses: [[createCall("wire_money", { amount: 5 })]] });

  it.each([false, true])("is recorded when it ends the run (stream: %s)", async (stream) => {
    const { agent, listEvents } = createFixture();
    const started = run(agent, "Go.", { context: ANA, stream });
    await expect(started.then(({ completed }) => completed)).rejects.toThrow(ModelBehaviorError);
    expect(await listEvents("before")).toMatchObject([{ ...ANA, tool: "wire_money", rule: "invalid_call" }]);
  });

  it("is recorded with its arguments, and toolErrorFormatter still formats the result", async () => {
    const { agent, listEvents } = createFixture();
    const options = { toolNotFoundBehavior: "return_error_to_model", toolErrorFormatter: () => "Unknown." };
    expect(listToolResults((await run(agent, "Go.", options)).history)).toEqual(["Unknown."]);
    expect(await listEvents("before")).toMatchObject([{ rule: "invalid_call", args: { amount: 5 } }]);
  });
});

it("records each call that alwaysReject rejects, and not a completed call of the same tool", async () => {
  const responses = [[createRefundCall(5, "a"), createRefundCall(200, "b")], [createRefundCall(6, "c")]];
  const { agent, executed, listEvents } = createShopFixture(
    { needs_approval: "amount > 100" },
    { responses },
  );
  const { state } = await run(agent, "Go.");
  await resumeRun(agent, state, (saved, [item]) => saved.reject(item, { alwaysReject: true }));
  expect([executed, await listEvents("replay")]).toEqual([[5], []]);
  expect((await listEvents("before")).map(({ args, verdict }) => [args.amount, verdict])).toEqual([
    [5, "allow"],
    [200, "block"],
    [6, "block"],
  ]);
});
