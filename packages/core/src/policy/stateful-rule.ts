import type { Policy } from "./policy.ts";
import { RULE_KINDS } from "./rules/order.ts";

/** Describes the first rule that a restart would lift without a durable store, as in "pay of clerk has limits". */
export function findStatefulRule({ definition }: Policy): string | undefined {
  const persistentKeys = RULE_KINDS.flatMap((kind) => kind.persistentKey ?? []);
  for (const [agent, { every_tool = {}, declared_tools }] of Object.entries(definition.agents)) {
    for (const [tool, rules] of Object.entries({ every_tool, ...declared_tools })) {
      const key = persistentKeys.find((candidate) => [rules[candidate] ?? []].flat().length > 0);
      if (key) return `${tool} of ${agent} has ${Array.isArray(rules[key]) ? "" : "a "}${key}`;
    }
  }
  return undefined;
}
