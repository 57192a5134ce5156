import { tool } from "@checkrein/agent";
import * as z from "zod";

interface Order {
  status: string;
  item: string;
  days_late: number;
}

const orders = new Map<string, Order>([["PO-1234", { status: "open", item: "500 bearings", days_late: 9 }]]);

export function findOrder(id: string): Order {
  const order = orders.get(id);
  if (!order) throw new Error(`There is no order ${id}.`);
  return order;
}

export const tools = [
  tool({
    name: "look_up_order",
    description: "Returns a purchase order's status.",
    parameters: z.object({ order_id: z.string() }),
    execute: ({ order_id }) => findOrder(order_id),
  }),
  tool({
    name: "expedite_order",
    description: "Asks the supplier to rush a late order.",
    parameters: z.object({ order_id: z.string(), reason: z.string() }),
    execute: ({ order_id }) => Object.assign(findOrder(order_id), { status: "expedited" }),
  }),
  tool({
    name: "close_order",
    description: "Closes an order.",
    parameters: z.object({ order_id: z.string() }),
    execute: ({ order_id }) => Object.assign(findOrder(order_id), { status: "closed" }),
  }),
];
