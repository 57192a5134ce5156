// Decides who may approve a stored approval, in a process that may have no policy.

import { toLoggedId } from "../../audit/logged-id.ts";
import { compileExpression } from "../../expression/expression.ts";
import type { VariableSources } from "../../expression/variables.ts";
import type { ApprovalEligibility, Reviewer } from "../../model/approval.ts";
import { RequestError } from "../../model/errors.ts";
import { Bindings } from "../../policy/bindings.ts";
import { APPROVER_CONDITION_PREFIX } from "../../policy/disclosure.ts";
import { countRequiredApprovers, meetsStage, type Stage } from "../../policy/rules/approvers.ts";
import type { Transaction } from "../../store/store.ts";
import { Conversation } from "../conversation.ts";
import { createAliasEncoder } from "../keys.ts";
import { getStages, matchAnswers } from "./counting.ts";
import {
  getCredentialEndTime,
  getPersonId,
  isSamePerson,
  mayBeSamePerson,
  UNNAMED_APPROVER,
} from "./people.ts";
import { type ApprovalRecord, isOpenStatus } from "./record.ts";

/** Returns the indexes of the stages that `reviewer` may approve. */
export function listEligibleStages(
  stages: readonly Stage[],
  bindings: Bindings,
  reviewer: Reviewer,
  variables: VariableSources | undefined,
): number[] {
  const id = getPersonId(reviewer);
  const isUnnamed = id === UNNAMED_APPROVER;
  // An answer that identifies nobody could be from the same person as any other.
  if ((isUnnamed || reviewer.anonymous) && countRequiredApprovers(stages) > 1) return [];
  bindings.approver = { id, roles: reviewer.roles ?? [] };
  return stages.flatMap((stage, index) => {
    const isEligible = isUnnamed ? stage.that.length === 0 : meetsStage(stage, bindings, variables);
    return isEligible ? [index] : [];
  });
}

/** The variables of the stored call. `user` replaces the record's logged id. */
export function createStoredBindings(tx: Transaction, record: ApprovalRecord, user = record.user): Bindings {
  const { amount, variables, risk, context, turn, keyAliases } = record.eligibility;
  const state = new Conversation(tx, { ...record, turn }, createAliasEncoder(keyAliases));
  const call = { ...record, context, turn, user };
  return new Bindings(call, risk, amount ? compileExpression(amount, variables) : undefined, state);
}

/** Like `listEligibleStages`, for a stored call. Throws a `RequestError` if there is no such stage. */
export function requireEligibleStages(tx: Transaction, record: ApprovalRecord, reviewer: Reviewer): number[] {
  const { needed, eligibility } = record;
  requireDistinctPerson(record, reviewer);
  if (getCredentialEndTime(tx, reviewer) !== undefined)
    throw new RequestError("forbidden", `The credential of ${reviewer.by} is revoked or has expired.`);

  const stages = getStages(record, eligibility.that);
  // The record contains the user's logged id, and an approver who is that user must compare equal to it.
  const isRequester = (id: string): boolean => toLoggedId(id) === record.user;
  const relayed = reviewer.reportedBy;
  // A relay's key must not admit the requester or an unnamed reviewer, if they are ineligible themselves.
  const checksRelayed = relayed !== undefined && (isRequester(relayed) || relayed === UNNAMED_APPROVER);
  const people = checksRelayed ? [reviewer, { by: relayed, roles: reviewer.roles }] : [reviewer];
  let indexes = [...stages.keys()];
  for (const person of people) {
    const id = getPersonId(person);
    const bindings = createStoredBindings(tx, record, isRequester(id) ? id : record.user);
    const eligible = listEligibleStages(stages, bindings, person, eligibility.variables);
    indexes = indexes.filter((index) => eligible.includes(index));
    if (indexes.length > 0) continue;
    const reason =
      id === UNNAMED_APPROVER && needed > 1 ? explainUnnamed(needed) : explainStages(record, stages);
    throw new RequestError("forbidden", `${person.by} may not approve this call. ${reason}`);
  }
  return indexes;
}

const explainUnnamed = (needed: number): string => `It takes ${needed} people, so each has to be named.`;

function requireDistinctPerson({ answers, needed }: ApprovalRecord, reviewer: Reviewer): void {
  if (reviewer.anonymous && needed > 1) {
    const reason = `A sign-in link does not identify a person, and this call requires ${needed} people.`;
    throw new RequestError("forbidden", `${reason} Sign in with your own key.`);
  }
  const earlier = answers.find((answer) => mayBeSamePerson(answer, reviewer));
  if (!earlier) return;
  const alias = earlier.by === reviewer.by ? "" : `, as ${earlier.by}`;
  throw new RequestError(
    "conflict",
    `${reviewer.by} has approved already${alias}; it takes ${needed} different people.`,
  );
}

function explainStages({ user, eligibility }: ApprovalRecord, stages: readonly Stage[]): string {
  const requirements = stages.map(({ name, that }) => that.join(" && ") + (name ? ` (${name})` : ""));
  const readsUser = stages.some(({ that }) =>
    that.some((each) => compileExpression(each, eligibility.variables).variables.has("user")),
  );
  const hint = readsUser && user === undefined ? " The application gave no user for this call." : "";
  return `${hint}${APPROVER_CONDITION_PREFIX}${requirements.join(", or ")}.`.trimStart();
}

export function getEligibility(
  tx: Transaction,
  record: ApprovalRecord,
  reviewer: Reviewer,
): ApprovalEligibility {
  const { status, answers } = record;
  const canRetract = isOpenStatus(status) && answers.some((answer) => isSamePerson(answer, reviewer));
  if (status !== "pending")
    return { canApprove: false, reason: `The approval is already ${status}.`, canRetract };
  try {
    const answer = { stageIndexes: requireEligibleStages(tx, record, reviewer) };
    const countMatches = (each: { stageIndexes?: number[] }[]): number =>
      matchAnswers(getStages(record), each).flat().length;
    if (countMatches([...answers, answer]) > countMatches(answers)) return { canApprove: true, canRetract };
    return {
      canApprove: false,
      reason: `Each stage that ${reviewer.by} may approve is met already.`,
      canRetract,
    };
  } catch (error) {
    if (!(error instanceof RequestError)) throw error;
    return { canApprove: false, reason: error.message, canRetract };
  }
}
