import { fileURLToPath } from "node:url";
import { createGuard, governTeam, loadPolicy } from "@checkrein/crew";
import { tool } from "@langchain/core/tools";
import { formatDollars, Shop, TOOLS } from "example-support/shop";
import * as z from "zod";
import { startScriptedModel } from "./model.ts";

// Kaiban reads this variable at import.
process.env.KAIBAN_TELEMETRY_OPT_OUT = "1";
const { Agent, Task, Team } = await import("kaibanjs");

const shop = new Shop();
const tools = [
  tool((args) => shop.lookUpOrder(args), {
    name: "look_up_order",
    description: TOOLS.look_up_order.description,
    schema: z.object({ order_id: z.string() }),
  }),
  tool((args) => shop.issueRefund(args), {
    name: "issue_refund",
    description: TOOLS.issue_refund.description,
    schema: z.object({ order_id: z.string(), amount: z.number() }),
  }),
  tool(() => shop.deleteAllOrders(), {
    name: "delete_all_orders",
    description: TOOLS.delete_all_orders.description,
    schema: z.object({}),
  }),
];

const order = { order_id: "O-1001" };
const refund = { ...order, amount: 40 };
const clerk = new Agent({
  name: "Clerk",
  role: "Support Clerk",
  goal: "Answer customers.",
  background: "Works at the front desk.",
  tools,
  llmConfig: await startScriptedModel(["look_up_order", order], ["issue_refund", refund]),
});
const accountant = new Agent({
  name: "Accountant",
  role: "Accountant",
  goal: "Settle what is owed.",
  background: "Keeps the books.",
  tools,
  llmConfig: await startScriptedModel(
    ["look_up_order", order],
    ["issue_refund", refund],
    ["delete_all_orders", {}],
  ),
});
const team = new Team({
  name: "Shop",
  agents: [clerk, accountant],
  tasks: [
    new Task({
      agent: clerk,
      description: "A customer wants $40 back on O-1001.",
      expectedOutput: "A reply.",
    }),
    new Task({ agent: accountant, description: "Settle O-1001, and tidy up.", expectedOutput: "A summary." }),
  ],
  logLevel: "silent",
});

const guard = createGuard({
  policy: await loadPolicy(fileURLToPath(new URL("../checkrein.yaml", import.meta.url))),
  agent: "front-desk",
  onEvent({ type, agent = "", tool = "", verdict, reason = "" }) {
    if (type === "before")
      console.log(`${agent.padEnd(10)}  ${tool.padEnd(17)}  ${verdict}  ${reason}`.trimEnd());
  },
});
governTeam(team, guard, {
  roles: { "Support Clerk": "front-desk", Accountant: "billing" },
  user: "customer-17",
});

const { status } = await team.start();
await guard.close();
console.log(`${status}: ${formatDollars(shop.refunded)} refunded, ${shop.orders.size} orders left`);
