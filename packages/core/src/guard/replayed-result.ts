import { withholdUnenrichedResult } from "../engine/replay.ts";
import type { ResultResponse } from "../model/result.ts";
import type { Json } from "../util/json.ts";
import type { CallAttempt } from "./attempt.ts";
import type { ResultOutcome } from "./outcome.ts";
import { toOutcome } from "./result-delivery.ts";
import { applyCustomChecks } from "./result-preparation.ts";
import type { Runtime } from "./runtime.ts";

/** The engine has applied the current policy to a recorded result. This applies the current custom checks. */
export async function toReplayedOutcome(
  { engine, hooks }: Runtime,
  attempt: CallAttempt,
  response: ResultResponse,
): Promise<ResultOutcome> {
  const outcome = toOutcome(
    structuredClone(response),
    { completion: {}, report: { ending: "succeeded" } },
    true,
  );
  outcome.replayed = true;
  if (outcome.verdict !== "allow" || attempt.isOff || !hooks.hasResultChecks) return outcome;
  if (attempt.fault) return { ...withholdUnenrichedResult(attempt.call.tool), replayed: true };

  const { result, error, extra, failed } = outcome;
  const recorded = "error" in outcome ? { error, extra } : { result, extra, failed };
  const { completion, report } = await applyCustomChecks(hooks, attempt.call, recorded);
  if (report.fault)
    return { verdict: "withhold", rule: report.fault.rule, reason: report.fault.reason, replayed: true };
  if (completion === recorded) return outcome;
  // The engine has not seen this replacement, so the policy's redaction is applied here.
  const { redactor = (value: Json): Json => value } = engine.policy.getPlan(
    attempt.call.agent,
    attempt.call.tool,
  );
  const replacement =
    report.error === undefined
      ? { result: redactor(report.result ?? null) }
      : { error: new Error(redactor(report.error) as string) };
  return { ...outcome, ...replacement, extra: undefined };
}
