import { createGuard, type Guard, memoryStore } from "@checkrein/core";
import * as z from "zod";
import { createCaseSampler, expectResult, type Sampler } from "../measure.ts";
import {
  createCapRules,
  createCaps,
  createPolicy,
  createRefunds,
  type Loops,
  type Refund,
  type Rules,
} from "../workload.ts";

export const schema = z.object({ order_id: z.string(), amount: z.number() });
export const description = "Refunds an order.";

export interface RunContext {
  /** The names of the tools to offer. */
  names: string[];
  schema: z.ZodObject;
  /** The handler of every tool. */
  handler(): string;
  /** Absent for the run that is not governed. */
  guard?: Guard;
}

export interface ToolCall {
  tool: string;
  args: Record<string, unknown>;
  user: string;
}

/** Runs an agent whose scripted model makes this call, reads the result and stops. */
export type AgentRunner = (call: ToolCall, serial: number) => Promise<unknown>;

/** `module` is a file of this directory, and `entry` one of its adapter's functions. */
export async function setUpFramework(
  module: string,
  context: RunContext,
  entry?: string,
): Promise<AgentRunner> {
  return (await import(`./${module}.js`)).setUp(context, entry);
}

export interface Setting {
  tools: number;
  governed: boolean;
  /** Rules for each tool, in addition to its cap. */
  rules?: Rules;
  loops?: Loops;
}

/** Measures runs of one allowed call, after checking that a call over its cap runs only when ungoverned. */
export async function createRunSampler(
  { tools, governed, rules, loops }: Setting,
  setUp: (context: RunContext) => AgentRunner | Promise<AgentRunner>,
): Promise<Sampler> {
  const caps = createCaps(tools);
  const guard = governed
    ? createGuard({ policy: createPolicy(createCapRules(caps, rules), loops), store: memoryStore() })
    : undefined;
  let runCount = 0;
  const runAgent = await setUp({
    names: Object.keys(caps),
    schema,
    handler: () => `Refund ${++runCount} is made.`,
    guard,
  });
  async function didRun(call: Refund, serial: number): Promise<boolean> {
    const before = runCount;
    await runAgent(call, serial);
    return runCount === before + 1;
  }
  const cases = createRefunds(caps);
  expectResult(await didRun(cases.find(({ expected }) => !expected) as Refund, -1), !governed);
  return createCaseSampler(
    cases.filter(({ expected }) => expected),
    didRun,
  );
}
