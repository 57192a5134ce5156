import { listOperands } from "../expression/operands.ts";
import type { Bindings } from "../policy/bindings.ts";
import { hasReceivedPlaceholder } from "../state/placeholders.ts";
import { prefetchResultValues } from "../state/provenance/result-values.ts";
import type { Transaction } from "../store/store.ts";
import type { CallContext } from "./call-context.ts";

/**
 * Reads the entries that `complete` will need, in a run that the store discards. They are then fetched in
 * the same round trip as the decision's own.
 */
export function prefetchCompletion(tx: Transaction, context: CallContext, bindings: Bindings): void {
  const { plan, call } = context;
  if (plan.redactor) hasReceivedPlaceholder(tx, call);
  if (plan.resultSources.length > 0 && context.sourceKeys) prefetchResultValues(tx, context.sourceKeys);

  const memoryClauses = plan.memories.flatMap(({ key, value }) => (value ? [key, value] : [key]));
  for (const { expression } of [...plan.failedIf, ...plan.withholdIf, ...memoryClauses]) {
    if (!expression.variables.has("facts") && !expression.variables.has("labels")) continue;
    for (const operand of [expression, ...listOperands(expression)]) {
      try {
        operand.evaluate(bindings);
      } catch {
        // Only the reads matter: there is no result yet.
      }
    }
  }
}
