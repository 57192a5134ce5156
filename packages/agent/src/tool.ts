import { type Risk, SetupError } from "@checkrein/core";
import { getErrorMessage, requireKnownOptions } from "@checkrein/core/internal";
import * as z from "zod";
import type { ToolSpec } from "./model.ts";

export interface ToolContext {
  signal: AbortSignal | undefined;
  /** To pass to your own API. */
  idempotencyKey: string;
}

export interface Tool<Args = unknown> {
  name: string;
  description: string;
  parameters: z.ZodType<Args>;
  /** Receives exactly the arguments that were evaluated. Returns a string or data, or throws. */
  execute(args: Args, context: ToolContext): unknown;
  /** Requires approval where the policy does not. */
  needsApproval?: boolean | { test(args: Args): boolean | Promise<boolean> }["test"];
  risk?: Risk;
}

/** Infers the type of a tool's arguments from its schema. */
export function tool<Args>(definition: Tool<Args>): Tool<Args> {
  requireKnownOptions("tool", definition, [
    "name",
    "description",
    "parameters",
    "execute",
    "needsApproval",
    "risk",
  ]);
  return definition;
}

/** Validates the tools, and returns their descriptions for the model. */
export function describeTools(tools: readonly Tool[]): ToolSpec[] {
  return tools.map((definition, index) => {
    const { name, description, parameters, execute } = definition;
    if (typeof execute !== "function") {
      throw new SetupError(
        `tools[${index}] has no \`execute\` function. A provider-executed tool cannot be checked.`,
      );
    }
    const misspelledKey = Object.keys(definition).find(
      (key) => key !== "needsApproval" && /approval/i.test(key),
    );
    // A definition need not come from `tool`, and may have other fields. This one would skip an approval.
    if (misspelledKey)
      throw new SetupError(`tools[${index}] has \`${misspelledKey}\`: expected \`needsApproval\`.`);
    if (typeof name !== "string" || !/^[\w-]{1,64}$/.test(name)) {
      throw new SetupError(
        `Invalid tool name ${JSON.stringify(name)}: expected up to 64 letters, digits, _ and -.`,
      );
    }
    if (tools.findIndex((other) => other.name === name) < index)
      throw new SetupError(`Two tools are named ${name}.`);
    return { name, description, parameters: toParametersSchema(name, parameters) };
  });
}

function toParametersSchema(name: string, schema: z.ZodType): Record<string, unknown> {
  try {
    const { $schema: _, ...parameters } = z.toJSONSchema(schema, { io: "input" });
    if (parameters.type !== "object") throw new TypeError("They must be a z.object().");
    return parameters;
  } catch (error) {
    throw new SetupError(
      `The parameters of ${name} cannot be described to a model. ${getErrorMessage(error)}`,
    );
  }
}
