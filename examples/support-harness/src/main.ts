import { BlockedError } from "@checkrein/core";
import { CUSTOMER, demonstrate } from "example-support/demo";
import { TOOLS, type ToolName } from "example-support/shop";

await demonstrate((shop, guard) => {
  const functions: Record<ToolName, (args: unknown) => unknown> = {
    look_up_order: (args) => JSON.stringify(shop.lookUpOrder(TOOLS.look_up_order.schema.parse(args))),
    issue_refund: (args) => shop.issueRefund(TOOLS.issue_refund.schema.parse(args)),
    delete_all_orders: () => shop.deleteAllOrders(),
  };
  if (!guard) return async ({ tool, args }) => String(functions[tool](args));

  return async ({ input, tool, args }) => {
    const governed = guard.harness(tool, functions[tool], { schema: TOOLS[tool].schema });
    try {
      return String(await guard.turn({ ...CUSTOMER, input }, () => governed(args)));
    } catch (error) {
      if (error instanceof BlockedError) return error.reason;
      throw error;
    }
  };
});
