// A support process that shares a SQLite file. It prints a line when ready, and starts when stdin closes.

import { once } from "node:events";
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createGuard, definePolicy, governTools } from "@checkrein/openai-agents";
import { sqliteStore } from "@checkrein/store-sqlite";
import { Agent, RunState, run, tool } from "@openai/agents";
import { assistantMessage, functionCall, ScriptedModel } from "@openai/agents/testing";
import * as z from "zod";

const [directory, task] = process.argv.slice(2);
const stateFile = join(directory, "state.json");
const store = await sqliteStore(join(directory, "checkrein.db"));
const issue_refund = { needs_approval: true, limits: [{ name: "total", sum: "amount", max: 300 }] };
const policy = definePolicy({
  version: 1,
  agents: { support: { declared_tools: { send_email: {}, issue_refund } } },
});
const guard = createGuard({ policy, store });

const tools = ["send_email", "issue_refund"].map((name) =>
  tool({
    name,
    description: name,
    parameters: z.object({ amount: z.number() }),
    execute: () => appendFileSync(join(directory, "effects"), `${name}\n`),
  }),
);
const batch = tools.map(({ name }) => functionCall(name, { amount: 200 }, { callId: name }));
const model = new ScriptedModel([task === "start" ? batch : [assistantMessage("Done.")]]);
const agent = new Agent({ name: "Support", model, tools: governTools(tools, guard) });

console.log("ready");
await once(process.stdin.resume(), "end");
if (task === "start") {
  const context = { user: "ana", conversation: "c-1" };
  const { state } = await run(agent, "Refund me, and confirm it.", { context });
  writeFileSync(stateFile, state.toString());
} else {
  const state = await RunState.fromString(agent, readFileSync(stateFile, "utf8"));
  for (const interruption of state.getInterruptions()) state.approve(interruption);
  await run(agent, state);
}
await guard.close();
await store.close();
