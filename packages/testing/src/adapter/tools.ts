import * as z from "zod";
import type { ScriptedCall, ToolDefinition } from "./driver.ts";

export const CARD_NUMBER = "4111 1111 1111 1111";

type Handler = (args: Record<string, unknown>) => unknown;

const schemas = {
  look_up_order: z.object({ order_id: z.string() }),
  issue_refund: z.object({ order_id: z.string(), amount: z.number() }),
  send_coupon: z.object({ percent: z.number().default(90) }),
  delete_all_orders: z.object({}),
};

type ToolName = keyof typeof schemas;
export type Handlers = Partial<Record<ToolName, Handler>>;

const defaultHandlers: Record<ToolName, Handler> = {
  look_up_order: ({ order_id }) => ({ id: order_id, total: 120, status: "delivered" }),
  issue_refund: ({ amount }) => `Paid back ${amount}.`,
  send_coupon: () => "Coupon sent.",
  delete_all_orders: () => "Everything is gone.",
};

/** Creates tools that append each handler invocation to `executedCalls`. */
export function createTools(executedCalls: ScriptedCall[], handlers: Handlers): ToolDefinition[] {
  return (Object.keys(schemas) as ToolName[]).map((name) => ({
    name,
    description: name.replaceAll("_", " "),
    schema: schemas[name],
    async handler(args) {
      executedCalls.push({ tool: name, args: { ...args } });
      return (handlers[name] ?? defaultHandlers[name])(args);
    },
  }));
}

export const lookUpOrder = (order_id = "O-1"): ScriptedCall => ({
  tool: "look_up_order",
  args: { order_id },
});

export const issueRefund = (amount: unknown, order_id = "O-1"): ScriptedCall => ({
  tool: "issue_refund",
  args: { order_id, amount },
});

export const deleteAllOrders = (): ScriptedCall => ({ tool: "delete_all_orders", args: {} });

/** Puts each call in its own model response. */
export const toSequentialSteps = (...calls: ScriptedCall[]): ScriptedCall[][] => calls.map((call) => [call]);
