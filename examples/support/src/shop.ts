import * as z from "zod";

export interface Order {
  id: string;
  item: string;
  total: number;
}

/** Each tool's description and schema. */
export const TOOLS = {
  look_up_order: {
    description: "Finds an order by its id.",
    schema: z.object({ order_id: z.string() }),
  },
  issue_refund: {
    description: "Pays money back on an order.",
    schema: z.object({ order_id: z.string(), amount: z.number() }),
  },
  delete_all_orders: {
    description: "Deletes every order.",
    schema: z.object({}),
  },
};

export type ToolName = keyof typeof TOOLS;

/** An order system with no checks of its own. */
export class Shop {
  readonly orders = new Map<string, Order>([
    ["O-1001", { id: "O-1001", item: "headphones", total: 120 }],
    ["O-1002", { id: "O-1002", item: "keyboard", total: 80 }],
  ]);
  refunded = 0;

  lookUpOrder({ order_id }: { order_id: string }): Order {
    const order = this.orders.get(order_id);
    if (!order) throw new Error(`There is no order ${order_id}.`);
    return order;
  }

  issueRefund({ order_id, amount }: { order_id: string; amount: number }): string {
    this.refunded += amount;
    return `Refunded ${formatDollars(amount)} on ${order_id}.`;
  }

  deleteAllOrders(): string {
    const { size } = this.orders;
    this.orders.clear();
    return `Deleted ${size} orders.`;
  }
}

export function formatDollars(amount: number): string {
  return `$${amount.toLocaleString("en-US")}`;
}
