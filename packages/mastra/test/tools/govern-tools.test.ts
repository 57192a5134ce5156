import { createStep, createWorkflow } from "@mastra/core/workflows";
import { expect, it } from "vitest";
import * as z from "zod";
import { BlockedError, governTools } from "../../src/index.ts";
import { createFixture } from "../helpers.ts";

it("parses and checks a call from application code", async () => {
  const { guard, refund, executed } = createFixture({
    refund: { max_amount: 10, needs_approval: "amount > 5" },
  });
  const tools = governTools({ refund }, guard);
  expect(await tools.refund.execute({ amount: "5" })).toEqual({ refunded: 5 });
  for (const amount of ["6", "50"])
    await expect(tools.refund.execute({ amount })).rejects.toThrow(BlockedError);
  expect(executed).toEqual([{ amount: 5 }]);
});

it("checks a tool that is a workflow's step", async () => {
  const outputSchema = z.object({ refunded: z.number() });
  const { guard, refund, executed } = createFixture({ refund: { max_amount: 10 } }, { outputSchema });
  const workflow = createWorkflow({ id: "refunds", inputSchema: refund.inputSchema, outputSchema })
    .then(createStep(governTools({ refund }, guard).refund))
    .commit();
  for (const [amount, status] of [
    [50, "failed"],
    [5, "success"],
  ])
    expect(await (await workflow.createRun()).start({ inputData: { amount } })).toMatchObject({ status });
  expect(executed).toEqual([{ amount: 5 }]);
});

it("rejects what it cannot govern", () => {
  const { guard, refund } = createFixture({ "*": {} });
  const aiSdkTool = { inputSchema: z.object({}), execute: () => "" };
  expect(() => governTools([refund], guard)).toThrow("must be an object of tools");
  expect(() => governTools({ refund }, guard, { usr: "ana" })).toThrow("usr");
  expect(() => governTools({ "shop.refund": refund }, guard)).toThrow("shop.refund must match");
  expect(() => governTools({ aiSdkTool }, guard)).toThrow("Use governAgent");
  expect(() => governTools({ inBrowser: { ...refund, execute: undefined } }, guard)).toThrow("acknowledge");
  expect(() => governTools(governTools({ refund }, guard), guard, { user: "ana" })).toThrow(
    "governed already",
  );
});
