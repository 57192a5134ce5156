import { toLoggedId } from "../audit/logged-id.ts";
import { type Expression, mergeDefinitions } from "../expression/expression.ts";
import type { RuleLocation, RuleWarning } from "../model/call.ts";
import type { Bindings } from "../policy/bindings.ts";
import { addConditionValues, readConditionValues } from "../policy/decision-values.ts";
import { NEEDS_APPROVAL } from "../policy/disclosure.ts";
import type { Plan } from "../policy/plan.ts";
import { countRequiredApprovers, resolveStages, type Stage } from "../policy/rules/approvers.ts";
import type { Clause } from "../policy/rules/rule-kind.ts";
import { type Block, createBlock, createEvaluationBlock } from "../policy/violations.ts";
import { redactForLog } from "../redaction/log-redaction.ts";
import { createStageFields } from "../state/approvals/answer.ts";
import { indexApproval } from "../state/approvals/conversation-index.ts";
import { getStages, matchAnswers } from "../state/approvals/counting.ts";
import { listEligibleStages } from "../state/approvals/eligibility.ts";
import { type ApprovalRecord, readApproval, saveApproval } from "../state/approvals/record.ts";
import { addUnconcludedRequest } from "../state/approvals/unconcluded.ts";
import { filterOuterCalls, readInFlightCall } from "../state/in-flight-calls.ts";
import { createKeyAliases } from "../state/keys.ts";
import type { Transaction } from "../store/store.ts";
import { type JsonObject, sha256, toCanonicalJson } from "../util/json.ts";
import type { CallContext } from "./call-context.ts";
import { deferCall } from "./deferral.ts";
import { savePolicySnapshot } from "./edit-check.ts";
import type { EvaluationState } from "./evaluation-state.ts";
import type { EvaluationRequest } from "./protocol.ts";

const ASK_THE_USER = "Do not try it again unless the user asks.";

export function computeBinding({ call, recordKey, fingerprint }: CallContext, id: string): string {
  const fields = [id, call.user, call.conversation, recordKey, fingerprint];
  // Without a tenant, the digest equals the one that version 0.1.0 stored.
  return sha256(JSON.stringify(call.tenant === undefined ? fields : [...fields, call.tenant]));
}

function explainApprovalNeed(clause: Clause | undefined): string {
  const condition = clause?.expression.source ?? "true";
  const need = `It needs a person's approval${condition === "true" ? "" : `, because ${condition}`}.`;
  return clause?.explanation ? `${need} ${clause.explanation}` : need;
}

/** For a call that requires approval where none is requested. `consequence` follows the reason. */
export function createApprovalNeededBlock(
  clause: Clause | undefined,
  bindings: Bindings,
  consequence?: string,
): Block {
  const { tool } = bindings.call;
  const need = clause?.explanation ? `${NEEDS_APPROVAL} ${clause.explanation}` : NEEDS_APPROVAL;
  const block = consequence
    ? createUnapprovedBlock(tool, `${need} ${consequence}`, clause?.place)
    : createBlock(tool, "needs_approval", need, clause?.place);
  if (!clause) return block;
  const named = { ...block, ruleName: clause.name };
  return clause.expression.source === "true" ? named : addConditionValues(named, clause.expression, bindings);
}

export function createUnapprovedBlock(tool: string, reason: string, place?: RuleLocation): Block {
  return createBlock(tool, "needs_approval", `${reason} ${ASK_THE_USER}`, place);
}

/** Stores the call's approval. `clause` is absent when the tool's own definition requires it. */
export function createApproval(
  { tx, context: ownContext, quality, warnings, sources }: EvaluationState,
  request: EvaluationRequest,
  bindings: Bindings,
  clause: Clause | undefined,
  stages: Stage[],
): ApprovalRecord {
  const deferral = request.defer && deferCall(tx, ownContext, request);
  const context = deferral?.context ?? ownContext;
  const { id, call, plan, risk } = context;
  const { agent, tool, tenant, user, conversation, channel, input, args, turn } = call;
  const displayed = JSON.parse(JSON.stringify({ input, args, reason: explainApprovalNeed(clause) }));
  const record: ApprovalRecord = {
    id,
    status: "pending",
    agent,
    tool,
    tenant: toLoggedId(tenant),
    user: toLoggedId(user),
    conversation: toLoggedId(conversation),
    channel: toLoggedId(channel),
    ...(redactForLog(displayed) as JsonObject & Pick<ApprovalRecord, "args" | "reason">),
    revision: 0,
    place: clause?.place,
    ruleName: clause?.name,
    sources: sources && redactReport(context, sources),
    values: readConditionValues(
      [...(clause ? [clause.expression] : []), ...listStageConditions(plan)],
      bindings,
    ),
    warnings: warnings && (redactForLog(JSON.parse(JSON.stringify(warnings))) as unknown as RuleWarning[]),
    ...createStageFields(stages, plan.approvers.rules.stages !== undefined),
    answers: [],
    createdAt: tx.now,
    expiresAt: Math.ceil(tx.now + plan.approvalTimeout),
    binding: computeBinding(context, id),
    timeoutMs: Math.ceil(plan.approvalTimeout),
    redact: plan.redactions,
    quality: quality && redactReport(context, quality),
    eligibility: {
      ...plan.approvers.rules,
      amount: plan.amount?.source,
      variables: mergeDefinitions([plan.amount, ...plan.approvers.expressions]),
      risk,
      context: call.context && (redactForLog(call.context) as JsonObject),
      turn,
      keyAliases: createKeyAliases(tenant, user, conversation),
      policy: context.policy.digest,
      isEnriched: request.baseContext && true,
    },
    ...(request.reservesPending && { reservesPending: true }),
    ...deferral?.fields,
  };
  saveApproval(tx, record);
  addUnconcludedRequest(tx, record);
  savePolicySnapshot(tx, context.policy, record);
  // The user's next message does not void an approval that no request waits for.
  if (request.defer !== "return") indexApproval(tx, record, call);
  if (!deferral) context.saveKeyRecord(tx, "held");
  const { ruleName, reason, place, values } = record;
  context.recordEvent(tx, "approval", {
    verdict: "ask",
    action: "requested",
    approval: id,
    rule: "needs_approval",
    ruleName,
    reason,
    place,
    values,
    quality,
    sources,
    toolAsks: request.needsApproval || undefined,
  });
  return record;
}

/** The expressions that decide which stages apply. */
function listStageConditions({ approvers }: Plan): Expression[] {
  return approvers.expressions.filter(({ variables }) => !variables.has("approver"));
}

function redactReport<Report>({ redactor }: CallContext, report: Report): Report {
  const copy = JSON.parse(JSON.stringify(report)) as JsonObject;
  return redactForLog(redactor?.redactStrings(copy) ?? copy) as Report;
}

/** Frameworks often lose the user at a pause, so that case has its own message. */
export function explainBindingMismatch(record: ApprovalRecord, user: string | undefined): string {
  return record.user !== undefined && user === undefined
    ? "It was held for a user, and the application gave none when it resumed."
    : "Its approval was for another call, or for other arguments.";
}

export function explainClosedApproval(record: ApprovalRecord): string {
  const { status, answers, voided, needed } = record;
  if (status === "used") return "Its approval has been used already.";
  if (status === "voided") return voided ?? "Its approval was voided.";
  if (status === "expired") {
    const wasApproved = matchAnswers(getStages(record), answers).flat().length >= needed;
    return wasApproved ? "Its approval expired before it was used." : NOBODY_ANSWERED;
  }
  const note = answers.at(-1)?.note;
  return `A person rejected it${note ? `, saying: ${JSON.stringify(note)}` : ""}.`;
}

export const NOBODY_ANSWERED = "It needs approval, and nobody answered in time.";

/** Returns the stages that apply to the call, or a block if a `when` cannot be evaluated. */
export function evaluateStages({ plan }: CallContext, bindings: Bindings): Stage[] | Block {
  try {
    return resolveStages(plan.approvers.rules, bindings);
  } catch (error) {
    const block = createEvaluationBlock(plan.tool, "needs_approval", error, plan.approvers.place);
    return { ...block, values: readConditionValues(listStageConditions(plan), bindings) };
  }
}

/** The policy, the context and the facts may have changed since the answers were given. */
export function checkApprovers(
  context: CallContext,
  bindings: Bindings,
  record: ApprovalRecord,
): Block | undefined {
  const { tool, approvers } = context.plan;
  const stages = evaluateStages(context, bindings);
  if (!Array.isArray(stages)) return stages;
  const answers = record.answers.map((answer) => ({
    stageIndexes: listEligibleStages(stages, bindings, answer, approvers.rules.variables),
  }));
  if (matchAnswers(stages, answers).flat().length >= countRequiredApprovers(stages)) return undefined;
  return createUnapprovedBlock(tool, "Its approval does not meet the policy as it stands.", approvers.place);
}

/** Guards on one store share a framework's approval record. The outer one uses it, and it counts for the rest. */
export function isApprovedByOuterCall(
  tx: Transaction,
  context: CallContext,
  bindings: Bindings,
  owner: string | undefined,
): boolean {
  const { outerCalls, tool, args } = context.call;
  return filterOuterCalls(tx, outerCalls, owner).some((id) => {
    const record = readApproval(tx, id);
    if (record?.status !== "used" || record.tool !== tool) return false;
    const isSameCall = toCanonicalJson(record.args) === toCanonicalJson(redactForLog(args));
    // A local call that reserves nothing has no record, and its guard names it only until it completes.
    const inFlight = readInFlightCall(tx, id);
    const isRunning = inFlight ? inFlight.status === "running" : owner === undefined;
    return isSameCall && isRunning && !checkApprovers(context, bindings, record);
  });
}

export function formatEditNotice({ redactor }: CallContext, record: ApprovalRecord): string {
  const args = redactor?.redactData(record.args) ?? record.args;
  return `A reviewer edited this call, and it ran with these arguments: ${JSON.stringify(args).slice(0, 4000)}`;
}
