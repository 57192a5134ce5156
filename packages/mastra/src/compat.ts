// Every use of Mastra's private API.
import { requireCompatible } from "@checkrein/core/adapter";
import { Agent } from "@mastra/core/agent";
import type { ProcessInputStepArgs, ProcessInputStepResult } from "@mastra/core/processors";
import { type CoreTool, createTool } from "@mastra/core/tools";
import type { Run, ToolCall } from "./tools/call.ts";

/** A tool after Mastra has converted it for one run. Its `execute` parses the input first. */
export interface ConvertedTool extends Pick<CoreTool, "type"> {
  parameters?: { jsonSchema?: unknown };
  hasSuspendSchema?: boolean;
  validateInput?(input: unknown): { data?: unknown; error?: { message: string } };
  execute?(input: unknown, call: ToolCall): Promise<unknown>;
}

export type PrepareStep = (step: ProcessInputStepArgs) => Promise<ProcessInputStepResult | undefined>;

/** Starts the loop of a run, for `generate` and `stream` alike. Other uses, such as for a title, pass no `tools`. */
type StartLoop = (
  settings: Run & { tools?: object; resumeContext?: unknown; options?: { prepareStep?: PrepareStep } },
  ...args: unknown[]
) => unknown;

export interface AgentInternals {
  /** Collects the tools from every source, at the start of a run. */
  convertTools(settings: Run & { toolsets?: Record<string, object> }): Promise<Record<string, ConvertedTool>>;
  /** Creates a new object on each call. */
  getLLM(...args: unknown[]): Promise<{ stream: StartLoop }>;
  /** Creates a copy of the agent from its constructor's options. */
  __fork(): Agent;
}

/**
 * Keeps a tool from parsing arguments that are parsed already, which would apply a transform twice.
 * Mastra skips parsing when `resumeData` is set, and passes only enumerable properties to the handler.
 */
export function skipInputParsing<Context extends object>(context: Context): Context {
  return Object.defineProperty(context, "resumeData", { value: true, enumerable: false });
}

export function verifyCompatibility(): void {
  for (const member of ["convertTools", "getLLM", "__fork"]) {
    const isMethod = (): boolean => typeof Reflect.get(Agent.prototype, member) === "function";
    requireCompatible("@mastra/core", `Agent.${member}`, isMethod);
  }
  requireCompatible("@mastra/core", "Tool.execute", () => {
    let isCompatible = false;
    const probe = createTool({
      id: "probe",
      description: "",
      inputSchema: { type: "object", required: ["absent"] },
      execute: async (_args, context) => {
        isCompatible = !("resumeData" in context);
      },
    });
    void probe.execute?.({}, skipInputParsing({}) as never);
    return isCompatible;
  });
}
