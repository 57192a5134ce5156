// The adapters that have no ungoverned baseline, each driven as its framework drives it.
import { createAgent, type ModelProvider, tool } from "@checkrein/agent";
import { createRelay } from "@checkrein/autogen";
import { governOptions } from "@checkrein/claude/agent-sdk";
import { createGuard, type Guard } from "@checkrein/core";
import { governTools } from "@checkrein/crew";
import { description, schema } from "../frameworks/runs.ts";
import { createCaseSampler, measureMedians, type Sampler } from "../measure.ts";
import type { Table } from "../report.ts";
import type { Settings } from "../suite.ts";
import { runInWorker } from "../worker.ts";
import {
  createCapRules,
  createCaps,
  createPolicy,
  createRefunds,
  INPUT,
  type Refund,
  runCall,
} from "../workload.ts";

const DONE = "The refund is made.";
const caps = createCaps(10);
const names = Object.keys(caps);

/** Makes a call, and returns whether its result was delivered. */
type Driver = (guard: Guard) => (call: Refund, serial: number) => Promise<boolean>;

const bare: Driver = (guard) => (call) => runCall(guard, call);

const crew: Driver = (guard) => {
  const plain = names.map((name) => ({ name, description, schema, invoke: async (_: unknown) => DONE }));
  const tools = new Map(governTools(plain, guard).map((each) => [each.name, each]));
  return async ({ tool, args }) => (await tools.get(tool)?.invoke(args)) === DONE;
};

const claudeHooks: Driver = (guard) => {
  const { hooks = {} } = governOptions({}, guard);
  const { signal } = new AbortController();
  const runHook = async (hook_event_name: keyof typeof hooks, input: object): Promise<unknown> =>
    hooks[hook_event_name]?.[0]?.hooks[0]?.({ hook_event_name, ...input } as never, undefined, { signal });
  return async ({ tool, args }, serial) => {
    const turn = { session_id: `session-${serial % 100}`, prompt_id: `prompt-${serial}` };
    const call = { tool_name: tool, tool_input: args, tool_use_id: `call-${serial}`, ...turn };
    const allowed = !JSON.stringify(await runHook("PreToolUse", call)).includes('"deny"');
    const ended = { tool_response: DONE, ...call };
    if (allowed) await runHook("PostToolUse", ended);
    await runHook("PostToolBatch", { tool_calls: [ended], ...turn });
    return allowed;
  };
};

const autogen: Driver = (guard) => {
  const relay = createRelay(guard);
  return async ({ tool: name, args }) => {
    const [source, id] = ["support", "call-1"];
    await relay({ type: "TextMessage", source: "user", content: INPUT });
    await relay({
      type: "ToolCallRequestEvent",
      source,
      content: [{ id, name, arguments: JSON.stringify(args) }],
    });
    const results = [{ call_id: id, name, content: DONE, is_error: false }];
    const { content } = await relay({ type: "ToolCallExecutionEvent", source, content: results });
    await relay({ messages: [], stop_reason: null });
    return content[0]?.content === DONE;
  };
};

const agentLoop: Driver = (guard) => {
  let next: Refund;
  const model: ModelProvider = {
    async complete({ messages }) {
      const last = messages.at(-1);
      if (last?.role === "tool") return { text: last.text, toolCalls: [] };
      return {
        text: "",
        toolCalls: [{ id: "call-1", name: next.tool, arguments: JSON.stringify(next.args) }],
      };
    },
  };
  const tools = names.map((name) => tool({ name, description, parameters: schema, execute: () => DONE }));
  const agent = createAgent({ model, guard, tools });
  return async (call) => {
    next = call;
    return (await agent.run(INPUT, { user: call.user })).answer === DONE;
  };
};

const DRIVERS = {
  bare,
  "A crew's tool": crew,
  "The Claude Agent SDK's three hooks": claudeHooks,
  "AutoGen's four messages": autogen,
  "A run of `@checkrein/agent`": agentLoop,
};

export function createDriverSampler(name: keyof typeof DRIVERS): Sampler {
  return createCaseSampler(
    createRefunds(caps),
    DRIVERS[name](createGuard({ policy: createPolicy(createCapRules(caps)) })),
  );
}

export default async function* ({ getSchedule }: Settings): AsyncGenerator<Table> {
  const samplers = Object.keys(DRIVERS).map(
    (name) =>
      [name, runInWorker(import.meta.url, createDriverSampler, name as keyof typeof DRIVERS)] as const,
  );
  const { bare, ...times } = await measureMedians(Object.fromEntries(samplers), getSchedule(11, 100));
  yield {
    title: "One call, 30% blocked",
    rows: Object.entries(times).map(([label, ours]) => ({ label, ours, baseline: ["`guard.run`", bare] })),
  };
}
