import * as z from "zod";
import type { VariableSources } from "../expression/variables.ts";
import { expression } from "./schema-parts.ts";

export const variablesSchema = z
  .record(
    z.string().regex(/^[A-Za-z_]\w*$/, "Use letters, digits and _, and do not start with a digit."),
    z.union([expression, z.number(), z.boolean()]),
  )
  .describe("Named expressions, which a rule reads as variables.<name>. Each is evaluated on use.");

/** A YAML number or boolean is also a CEL literal. */
export function toVariableSources(variables: Readonly<Record<string, unknown>> = {}): VariableSources {
  return Object.fromEntries(Object.entries(variables).map(([name, value]) => [name, String(value)]));
}
