import * as z from "zod";
import { policySchema, ROOT_ONLY_KEYS } from "./schema.ts";

/** For editors. Draft 7 is the latest that all of them read. */
export function createPolicyJsonSchema(): object {
  const schema = z.toJSONSchema(policySchema, {
    target: "draft-7",
    override({ jsonSchema }) {
      const tools = jsonSchema.properties?.declared_tools;
      if (typeof tools !== "object" || typeof tools.additionalProperties !== "object") return;
      // The loader takes `look_up_order:` with nothing after it for a tool with no rules.
      tools.additionalProperties = { anyOf: [tools.additionalProperties, { type: "null" }] };
    },
  });
  // A file may leave its agents to those that it includes, or be one of them.
  const anyOf = [
    { required: ["version", "include"] },
    ...["agents", "workflows", "variables"].map((section) => ({ required: [section] })),
  ];
  // Only the root file has settings, and it needs a version.
  const dependencies = Object.fromEntries(ROOT_ONLY_KEYS.map((key) => [key, ["version"]]));
  return { title: "Checkrein policy", ...schema, required: undefined, anyOf, dependencies };
}
