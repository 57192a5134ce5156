import { isDeepStrictEqual } from "node:util";
import type { Admin } from "../admin/admin.ts";
import type { Guard } from "../guard/guard.ts";
import type { Outcome } from "../guard/outcome.ts";
import { type Call, getRuleName } from "../model/call.ts";
import { getErrorMessage, RequestError } from "../model/errors.ts";
import type { AuditEvent } from "../model/event.ts";
import type { CallStep } from "./case-file.ts";

export type Caller = Omit<Call, "tool" | "args">;

interface Mismatch {
  expected: string;
  got: string;
}

export interface StepResult {
  outcome: Outcome;
  asked: boolean;
  /** The step's answers left the approval pending. The call is then blocked, as it would be at the timeout. */
  unanswered: boolean;
  /** The reason that an answer was not accepted. */
  ignored?: string;
}

/** Runs a step's call, and answers its approval as the step specifies. */
export async function runCallStep(
  guard: Guard,
  admin: Admin,
  caller: Caller,
  step: CallStep,
): Promise<StepResult> {
  const call = { ...caller, tool: step.call, args: "args" in step ? step.args : {} };
  let decision = await guard.preCheck(call);
  const result = { asked: false, unanswered: false, ignored: undefined as string | undefined };
  if (decision.verdict === "ask") {
    const approval = decision.id;
    result.asked = true;
    result.ignored = await submitAnswers(admin, approval, step);
    result.unanswered = (await admin.approval(approval))?.status === "pending";
    decision = await guard.preCheck(call, {
      approval,
      withdraw: result.unanswered ? "Nobody answered." : undefined,
    });
  }
  if (decision.verdict === "block") return { ...result, outcome: decision };
  if (decision.verdict !== "allow") throw new Error(`A case's call cannot end as "${decision.verdict}".`);

  const completion = step.throws === undefined ? { result: step.returns } : { error: new Error(step.throws) };
  return { ...result, outcome: await guard.postCheck(decision, completion) };
}

async function submitAnswers(
  admin: Admin,
  id: string,
  { answer: answers, expect }: CallStep,
): Promise<string | undefined> {
  const by = "reviewer";
  if (answers === undefined) return undefined;
  if (answers === "reject") return void (await admin.reject(id, { by }));
  const approvals = Array.isArray(answers)
    ? answers
    : [{ by, args: answers === "approve" ? undefined : answers.edit }];
  let ignored: string | undefined;
  for (const approval of approvals) {
    try {
      // An edit that the policy blocks leaves the call pending, and a case may expect that or the block's rule.
      await admin.approve(id, { ...approval, skipEditCheck: expect !== "ask" });
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      ignored = error.message;
    }
  }
  return ignored;
}

/** Returns the first difference between the call's result and the step's expectations. */
export function findMismatch(
  step: CallStep,
  { outcome, asked, unanswered, ignored }: StepResult,
  events: readonly AuditEvent[],
): Mismatch | undefined {
  const verdict = unanswered ? "ask" : outcome.verdict;
  const got = ignored && unanswered ? `${verdict} (${ignored})` : verdict;
  if (step.answer !== undefined && !asked) return { expected: "someone to be asked", got };
  if (asked && step.answer === undefined && step.expect !== "ask")
    return { expected: step.expect ?? "nobody to be asked", got };
  // With too few answers a call is pending and then blocked, so a case may expect either verdict.
  const acceptsBlock = unanswered && step.expect === "block";
  if (step.expect !== undefined && step.expect !== verdict && !acceptsBlock)
    return { expected: step.expect, got };
  if (step.rule !== undefined && step.rule !== outcome.rule) {
    return {
      expected: `rule ${step.rule}`,
      got: outcome.rule ? `rule ${outcome.rule}` : `${got}, by no rule`,
    };
  }
  const ruleMismatch = findRuleMismatch(step, outcome, events);
  if (ruleMismatch) return ruleMismatch;
  const visibleOutput =
    outcome.verdict !== "allow"
      ? outcome.reason
      : "error" in outcome
        ? getErrorMessage(outcome.error)
        : outcome.result;
  if ("sees" in step && !isDeepStrictEqual(step.sees, visibleOutput ?? null)) {
    return { expected: `to see ${JSON.stringify(step.sees)}`, got: JSON.stringify(visibleOutput ?? null) };
  }
  if (step.guidance !== undefined && step.guidance !== (outcome.guidance !== undefined)) {
    return step.guidance
      ? { expected: "guidance", got: "none" }
      : { expected: "no guidance", got: `"${outcome.guidance}"` };
  }
  return undefined;
}

function findRuleMismatch(
  { rule_name, reason_contains, warns }: CallStep,
  { reason }: Outcome,
  events: readonly AuditEvent[],
): Mismatch | undefined {
  if (rule_name !== undefined) {
    const ruleName = findDecidingEvent(events)?.ruleName;
    if (ruleName !== rule_name)
      return { expected: `the rule named ${rule_name}`, got: ruleName ?? "no named rule" };
  }
  if (reason_contains !== undefined && !reason?.includes(reason_contains)) {
    const got = reason === undefined ? "no reason" : JSON.stringify(reason);
    return { expected: `a reason that contains ${JSON.stringify(reason_contains)}`, got };
  }
  if (warns === undefined) return undefined;
  const expected = formatWarningNames(warns);
  const got = formatWarningNames(events.flatMap(({ warnings = [] }) => warnings.map(getRuleName)));
  return expected === got ? undefined : { expected, got };
}

function formatWarningNames(names: readonly string[]): string {
  return names.length > 0 ? `warnings from ${[...new Set(names)].sort().join(", ")}` : "no warnings";
}

/** The last of a call's events that a rule decided. */
export function findDecidingEvent(events: readonly AuditEvent[]): AuditEvent | undefined {
  return events.findLast(({ rule }) => rule !== undefined);
}
