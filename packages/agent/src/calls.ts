import type { Guard, Outcome } from "@checkrein/core";
import {
  type AdapterDefinition,
  type CallOptions,
  createInterceptor,
  NO_SUCH_TOOL,
  parseArguments,
} from "@checkrein/core/adapter";
import * as z from "zod";
import type { ToolCall } from "./model.ts";
import type { Tool } from "./tool.ts";

interface CallResult {
  outcome: Outcome & { endsTurn: boolean };
  /** The `call` of its events, if its handler ran. */
  executionId?: string;
}

export type ToolCaller = (
  call: ToolCall,
  options: Pick<CallOptions, "batch" | "signal">,
) => Promise<CallResult>;

/** A run is inside `guard.turn`, which supplies the identity. */
const adapter: AdapterDefinition<CallOptions, CallResult["outcome"]> = {
  getIdentity: () => ({}),
  getResumeKey: () => undefined,
  getCallOptions: (options) => options,
  formatOutcome: (outcome) => outcome,
};

/** Throws a `SetupError` if a rule reads an argument that its tool lacks. */
export function createToolCaller(tools: readonly Tool[], guard: Guard): ToolCaller {
  const governedTools = tools.map((tool) => {
    const { name, risk, needsApproval, parameters: schema } = tool;
    // Rules see the schema's output, whose fields a transform may have renamed.
    const jsonSchema = z.toJSONSchema(schema, { unrepresentable: "any" });
    return {
      tool,
      interceptor: createInterceptor(guard, adapter, { name, risk, needsApproval, schema, jsonSchema }),
    };
  });

  return async ({ name, arguments: argumentsText }, options) => {
    const { args, invalid } = parseArguments(argumentsText);
    const governed = governedTools.find(({ tool }) => tool.name === name);
    if (!governed) {
      return {
        outcome: await createInterceptor(guard, adapter, { name }).recordInvalidCall(
          args,
          options,
          NO_SUCH_TOOL,
        ),
      };
    }
    // In `off` mode the guard would let the handler run without its arguments.
    if (invalid) return { outcome: await governed.interceptor.recordInvalidCall(args, options, invalid) };
    let executionId: string | undefined;
    const outcome = await governed.interceptor.executeCall(
      args,
      options,
      (checkedArgs, { id, idempotencyKey }) => {
        executionId = id;
        return governed.tool.execute(checkedArgs, { signal: options.signal, idempotencyKey });
      },
    );
    return { outcome, executionId };
  };
}
