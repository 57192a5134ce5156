import { vi } from "vitest";
import * as z from "zod";
import { createAdmin, createAgent, createGuard, definePolicy, memoryStore, tool } from "../src/index.ts";

const policy = definePolicy({
  version: 1,
  agents: { shop: { declared_tools: { refund: { max_amount: 100 } } } },
});

export function createFixture(model, options = {}, hooks = {}) {
  const store = memoryStore();
  const execute = vi.fn(({ amount }) => ({ refunded: amount }));
  const parameters = z.object({ amount: z.number(), memo: z.string().optional() });
  const tools = [tool({ name: "refund", description: "Refunds an order.", parameters, execute })];
  const guard = createGuard({ policy, store, ...hooks });
  const agent = createAgent({ model, tools, guard, ...options });
  return { agent, guard, execute, tools, admin: createAdmin({ store }) };
}
