import { type Options, query } from "@anthropic-ai/claude-agent-sdk";
import type Anthropic from "@anthropic-ai/sdk";
import type { BetaAbstractComputerToolset20260801 } from "@anthropic-ai/sdk/helpers/beta/toolsets";
import { betaZodTool } from "@anthropic-ai/sdk/helpers/beta/zod";
import { expectTypeOf } from "vitest";
import * as z from "zod";
import { governOptions } from "../src/agent-sdk/index.ts";
import { type Guard, governTools, runToolUse, runUntilDone } from "../src/index.ts";

declare const guard: Guard;
declare const client: Anthropic;
declare const computer: BetaAbstractComputerToolset20260801;
declare const use: Anthropic.ToolUseBlock;
declare const betaUse: Anthropic.Beta.BetaToolUseBlock;

const pay = betaZodTool({
  name: "pay",
  description: "",
  inputSchema: z.object({ amount: z.number() }),
  run: () => "",
});
const find = betaZodTool({
  name: "find",
  description: "",
  inputSchema: z.object({ id: z.string() }),
  run: () => "",
});

const [governedPay, governedFind] = governTools([pay, find], guard);
expectTypeOf(governedPay).toEqualTypeOf(pay);
expectTypeOf(governedFind).toEqualTypeOf(find);
// @ts-expect-error: the amount is a number
governedPay.run({ amount: "lots" });

const list = [pay, find];
expectTypeOf(governTools(list, guard)).toEqualTypeOf(list);

const params = { model: "scripted", max_tokens: 1, messages: [] };
client.beta.messages.toolRunner({ ...params, tools: governTools(list, guard) });
client.beta.messages.toolRunner({
  ...params,
  tools: governTools([pay, computer, { type: "web_search_20250305", name: "web_search" }], guard),
});

const runner = client.beta.messages.toolRunner({ ...params, tools: governTools(list, guard) });
expectTypeOf(await runUntilDone(runner, guard, { user: "ana" })).toEqualTypeOf<Anthropic.Beta.BetaMessage>();
runUntilDone(client.beta.messages.toolRunner({ ...params, tools: [], stream: true }), guard);

const result = await runToolUse(use, guard, (args: { amount: number }) => args.amount);
client.messages.create({ ...params, messages: [{ role: "user", content: [result] }] });
const betaResult = await runToolUse(betaUse, guard, (args) => args.amount);
client.beta.messages.create({ ...params, messages: [{ role: "user", content: [betaResult] }] });

const options = governOptions({ permissionMode: "acceptEdits" }, guard, { user: "ana" });
expectTypeOf(options).toEqualTypeOf<Options>();
query({ prompt: "", options });
