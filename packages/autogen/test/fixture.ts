import { createAdmin, createGuard, definePolicy, governMessages, memoryStore } from "../src/index.ts";
import { collectMessages } from "./messages.ts";

export const EMAIL = "ana@example.com";
export const RULES = {
  look_up: { redact: ["email", { field: "buyer.address" }] },
  refund: { max_amount: 100 },
};

export function createFixture(declared_tools = RULES, agents = {}) {
  const store = memoryStore();
  const policy = definePolicy({ version: 1, agents: { main: { declared_tools }, ...agents } });
  const guard = createGuard({ policy, store, agent: "main" });
  const events = () => createAdmin({ store }).events();
  return {
    guard,
    events,
    relay: (messages, settings) => collectMessages(governMessages(messages, guard, settings)),
    getVerdicts: async () => (await events()).map(({ rule, verdict }) => rule ?? verdict),
  };
}
