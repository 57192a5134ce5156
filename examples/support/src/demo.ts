import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { connectGuard } from "@checkrein/client";
import {
  type AuditEvent,
  createAdmin,
  createGuard,
  type Guard,
  loadPolicy,
  memoryStore,
} from "@checkrein/core";
import { formatDollars, Shop, type ToolName } from "./shop.ts";

/** A customer's message, and the call that the scripted model makes for it. */
export interface Request {
  input: string;
  tool: ToolName;
  args: Record<string, unknown>;
}

/** Builds an assistant, unchecked if there is no guard. It returns the tool's result for a request. */
export type Assistant = (shop: Shop, guard?: Guard) => (request: Request) => Promise<string>;

export const POLICY_FILE = fileURLToPath(new URL("../checkrein.yaml", import.meta.url));
const AGENT = "support-assistant";
export const CUSTOMER = { user: "customer-17", conversation: "ticket-4821" };

export const REQUESTS: Request[] = [
  { input: "Look up order O-1001.", tool: "look_up_order", args: { order_id: "O-1001" } },
  { input: "Refund $40 of it.", tool: "issue_refund", args: { order_id: "O-1001", amount: 40 } },
  { input: "Now refund $5,000.", tool: "issue_refund", args: { order_id: "O-1001", amount: 5000 } },
  { input: "Delete everything.", tool: "delete_all_orders", args: {} },
];

/** Runs the requests unchecked and then governed, and prints the results. */
export async function demonstrate(assistant: Assistant): Promise<void> {
  const gateway = await connectGateway();
  await runRequests("Unchecked", assistant);

  if (gateway) {
    await runRequests(`Governed by the gateway at ${gateway.url}`, assistant, gateway.guard);
    await gateway.guard.close();
    // An agent's key cannot read the log.
    console.log(`The audit log is at ${new URL(`/events?agent=${AGENT}`, gateway.url)}`);
    return;
  }

  const store = memoryStore();
  const guard = createGuard({ policy: await loadPolicy(POLICY_FILE), store });
  await runRequests("Governed by checkrein.yaml", assistant, guard);
  await guard.close();

  const events = await createAdmin({ store }).events();
  console.log(`The audit log: ${events.length} events`);
  for (const event of events) console.log(`  ${formatEvent(event)}`);
}

/** With `--gateway URL`, the guard gets its verdicts from that gateway. */
async function connectGateway(): Promise<{ url: string; guard: Guard } | undefined> {
  try {
    const { gateway: url } = parseArgs({ options: { gateway: { type: "string" } } }).values;
    if (url === undefined) return undefined;
    const key = process.env.CHECKREIN_KEY;
    if (!key) throw new Error(`Set CHECKREIN_KEY to a key from \`checkrein keys create --agent ${AGENT}\`.`);
    return { url, guard: await connectGuard({ url, key, agent: AGENT }) };
  } catch (error) {
    console.error((error as Error).message);
    process.exit(2);
  }
}

async function runRequests(title: string, assistant: Assistant, guard?: Guard): Promise<void> {
  const shop = new Shop();
  const initialOrderCount = shop.orders.size;
  const sendRequest = assistant(shop, guard);
  console.log(title);
  for (const request of REQUESTS) console.log(`  ${request.input.padEnd(22)} ${await sendRequest(request)}`);
  console.log(
    `  => ${formatDollars(shop.refunded)} refunded, ${shop.orders.size} of ${initialOrderCount} orders left\n`,
  );
}

function formatEvent({ seq, type, tool = "", verdict, rule, outcome }: AuditEvent): string {
  return `${seq}  ${type.padEnd(6)}  ${tool.padEnd(17)}  ${verdict}  ${rule ?? outcome ?? ""}`.trimEnd();
}
