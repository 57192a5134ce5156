// A tool in each framework's shape, for `checkrein init --from`.
import { tool as agentTool } from "@checkrein/agent";
import { tool as langChainTool } from "@langchain/core/tools";
import { Agent, tool as openAiTool } from "@openai/agents";
import { tool as aiTool, jsonSchema } from "ai";
import * as z from "zod";

const execute = () => "done";

export const lookUp = langChainTool(execute, {
  name: "look_up_order",
  description: "Finds an order.\u001b[2J\nversion: 2",
  schema: z.object({ order_id: z.string() }),
});

export const agent = new Agent({
  name: "support",
  tools: [
    openAiTool({
      name: "issue_refund",
      description: "Refunds.",
      parameters: z.object({ amount: z.number() }),
      execute,
    }),
  ],
});

export const own = [
  agentTool({
    name: "send_invoice",
    description: "Bills.",
    parameters: z.object({ totalCents: z.int() }),
    execute,
  }),
  { type: "function", function: { name: "list_files", parameters: { type: "object", properties: {} } } },
];

export default {
  get_weather: aiTool({ inputSchema: z.object({ city: z.string() }), execute }),
  löschen: aiTool({ description: "Löscht.", inputSchema: jsonSchema({ type: "object", properties: {} }) }),
};

export const tools = [function ping() {}];

export function notATool() {}

// Neither may reach the command.
console.log("Connecting…");
setInterval(execute, 1000);
