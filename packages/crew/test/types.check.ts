// Compiled by types.test.ts, and never run.
import { DynamicTool, tool } from "@langchain/core/tools";
import { Agent, Team } from "kaibanjs";
import { expectTypeOf } from "vitest";
import * as z from "zod3";
import { type Guard, governTeam, governTools } from "../src/index.ts";

declare const guard: Guard;

const refund = tool(({ amount }) => `Paid back ${amount}.`, {
  name: "issue_refund",
  schema: z.object({ amount: z.number() }),
});
const echo = new DynamicTool({ name: "echo", description: "", func: async (text) => text });
const plain = { name: "look", description: "", invoke: (args: { id: string }) => args.id };

expectTypeOf(governTools([refund, plain], guard)).toEqualTypeOf<[typeof refund, typeof plain]>();

const tools = governTools([refund, echo], guard, { agent: "billing", team: () => team });
const agent = new Agent({ name: "Clerk", role: "Clerk", goal: "", background: "", tools });
const team: Team = new Team({ name: "Shop", agents: [agent], tasks: [] });

expectTypeOf(governTeam(team, guard, { roles: { Clerk: "billing" } })).toEqualTypeOf<Team>();

// @ts-expect-error: a tool needs an `invoke`
governTools([{ name: "look", description: "" }], guard);
