import { isErrorOutcome, outcomeText } from "@checkrein/core/adapter";
import {
  type AgentInputItem,
  type Handoff,
  type HandoffInputData,
  RunHandoffOutputItem,
} from "@openai/agents";
import { CallInterceptor, NO_EDITS } from "../interceptor.ts";
import type { Binding } from "../registry.ts";
import { resolveRun } from "../run/realtime.ts";
import { getCurrentRun, type Run } from "../run/run.ts";
import type { AnyAgent, AnyContext } from "../types.ts";
import { parseModelArguments } from "./arguments.ts";

export type AnyHandoff = Handoff<AnyContext["context"], AnyAgent["outputType"]>;

/** The SDK cannot decline a handoff, so a blocked one transfers back to the agent that requested it. */
export function governHandoff(
  inner: AnyHandoff,
  binding: Binding,
  governTarget: (target: AnyAgent) => void,
): AnyHandoff {
  const name = inner.toolName;
  const interceptor = new CallInterceptor(binding, { name, jsonSchema: inner.inputJsonSchema, ...NO_EDITS });

  async function onInvokeHandoff(runContext: AnyContext, input: string): Promise<AnyAgent> {
    const run = resolveRun(runContext);
    // The SDK performs only the first handoff of a response.
    const [callId] =
      [...run.toolCalls].find(([, { toolCall }]) => "name" in toolCall && toolCall.name === name) ?? [];
    const { args, invalid } = parseModelArguments(input);
    let target: AnyAgent = inner.agent;

    const outcome = await interceptor.executeCall(args, { run, runContext, callId, invalid }, async () => {
      target = await inner.onInvokeHandoff(runContext, input);
      governTarget(target);
      return { result: { assistant: target.name } };
    });
    if (outcome.verdict === "allow" && "error" in outcome) throw outcome.error;
    if (!isErrorOutcome(outcome)) return target;
    if (!run.agent || callId === undefined) throw new Error(outcomeText(outcome));
    run.blockedHandoffs.set(callId, outcomeText(outcome));
    return run.agent;
  }

  function filterInput(run: Run, data: HandoffInputData): HandoffInputData {
    const item = data.newItems.findLast((candidate) => candidate instanceof RunHandoffOutputItem);
    const reason = item && run.blockedHandoffs.get(item.rawItem.callId);
    if (!reason) return (inner.inputFilter ?? run.handoffInputFilter)?.(data) ?? data;
    item.rawItem.output = { type: "text", text: reason };
    return data;
  }

  // Only an input filter can change the handoff's output in the history. A server-managed run allows none.
  return Object.defineProperty(inner.clone({ onInvokeHandoff }), "inputFilter", {
    get() {
      const run = getCurrentRun();
      return run?.metadata.hasLocalHistory
        ? (data: HandoffInputData) => filterInput(run, data)
        : inner.inputFilter;
    },
  });
}

/** Puts each blocked handoff's reason in a model request, for runs in which `inputFilter` could not. */
export function explainBlockedHandoffs({ blockedHandoffs }: Run, input: AgentInputItem[]): AgentInputItem[] {
  const explained = input.map((item): AgentInputItem => {
    if (item.type !== "function_call_result") return item;
    const text = blockedHandoffs.get(item.callId);
    return text ? { ...item, output: text } : item;
  });
  blockedHandoffs.clear();
  return explained;
}
