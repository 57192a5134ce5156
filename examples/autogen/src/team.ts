import type { Request } from "example-support/demo";
import type { Shop } from "example-support/shop";

interface Message {
  type: string;
  source: string;
  content: unknown;
  [field: string]: unknown;
}

/** A mock of a Python team: it makes the requested call, and streams AgentChat's messages. */
export function* runTeam(shop: Shop, { input, tool, args }: Request): Generator<Message> {
  const order = { order_id: String(args.order_id), amount: Number(args.amount) };
  const tools = {
    look_up_order: () => JSON.stringify(shop.lookUpOrder(order)),
    issue_refund: () => shop.issueRefund(order),
    delete_all_orders: () => shop.deleteAllOrders(),
  };
  yield { type: "TextMessage", source: "user", content: input };

  const tool_calls = [{ id: "call-1", name: tool, arguments: JSON.stringify(args) }];
  yield { type: "ToolCallRequestEvent", source: "support", content: tool_calls };

  const content = tools[tool]();
  const results = [{ call_id: "call-1", name: tool, content, is_error: false }];
  yield { type: "ToolCallExecutionEvent", source: "support", content: results };
  yield { type: "ToolCallSummaryMessage", source: "support", content, tool_calls, results };
}
