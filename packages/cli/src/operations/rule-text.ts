import type { RuleWarning } from "@checkrein/core";
import { formatValues } from "@checkrein/core/internal/messages";

/** Returns, for example, `require "own-order"`. */
export function formatRuleName({ rule, ruleName }: Partial<RuleWarning>): string {
  return ruleName === undefined ? `${rule}` : `${rule} ${JSON.stringify(ruleName)}`;
}

/** Returns, for example, `limits "daily" (sum = 60, used = 50, max = 100)`. */
export function formatWarning(warning: RuleWarning): string {
  return formatRuleName(warning) + (warning.values ? ` (${formatValues(warning.values)})` : "");
}
