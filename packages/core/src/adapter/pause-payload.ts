import type { Execution } from "../guard/lifecycle.ts";

/**
 * Checks the value that a running handler pauses with, which its framework stores and publishes. It is
 * checked like a streamed chunk. If it is withheld, the reason is returned in its place.
 */
export async function checkPausePayload(execution: Execution, payload: unknown): Promise<unknown> {
  if (!execution.checksResult || payload == null) return payload;
  const outcome = await execution.completeCall({ result: payload, partial: true });
  return outcome.verdict === "allow" ? outcome.result : { checkrein: outcome.reason };
}
