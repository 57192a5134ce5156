// Compiled and never run: governed tools and agents keep their types without a cast.
import {
  Agent,
  type RunContext,
  RunState,
  run,
  shellTool,
  type Tool,
  tool,
  toolNamespace,
  webSearchTool,
} from "@openai/agents";
import { expectTypeOf } from "vitest";
import * as z from "zod";
import { answer, type Guard, governAgent, governedTool, governTools, withdraw } from "../../src/index.ts";

interface Customer {
  user: string;
}

declare const guard: Guard;
declare const list: Tool<Customer>[];

const parameters = z.object({ amount: z.number() });
const refund = tool({
  name: "refund",
  description: "",
  parameters,
  execute: ({ amount }, run?: RunContext<Customer>) => `${amount} to ${run?.context.user}`,
});
const shell = shellTool({ shell: { run: async () => ({ output: [] }) } });

expectTypeOf(governTools([refund, shell], guard)).toEqualTypeOf<[typeof refund, typeof shell]>();
expectTypeOf(governTools(list, guard)).toEqualTypeOf<Tool<Customer>[]>();
toolNamespace({ name: "billing", description: "Money.", tools: governTools([refund], guard) });

const exact = governedTool(
  {
    name: "refund",
    description: "",
    parameters,
    execute: (args, run?: RunContext<Customer>) => {
      expectTypeOf(args).toEqualTypeOf<{ amount: number }>();
      return `${run?.context.user}`;
    },
  },
  guard,
);
expectTypeOf(exact).toEqualTypeOf(refund);

const outputType = z.object({ paid: z.boolean() });
const helper = new Agent({ name: "Helper" }).asTool({});
const tools = governTools([refund, exact, helper, webSearchTool()], guard, {
  identity: ({ user }: Customer) => ({ user }),
});
const agent = new Agent<Customer, typeof outputType>({ name: "Support", tools, outputType });
expectTypeOf(governAgent(agent, guard)).toEqualTypeOf(agent);

const { finalOutput, state, interruptions } = await run(governAgent(agent, guard), "Hi.", {
  context: { user: "ana" },
});
expectTypeOf(finalOutput).toEqualTypeOf<{ paid: boolean } | undefined>();
for (const interruption of interruptions) answer(state, interruption, { approved: true, by: "dana" });
await withdraw(await RunState.fromString(agent, state.toString()), guard);
await run(new Agent({ name: "Plain", tools: governTools([refund, shell], guard) }), "Hi.");
