import * as z from "zod";
import { createCallRedactor } from "../../audit/call-redactor.ts";
import type { Approval, ApprovalAnswer, Attribution, Reviewer } from "../../model/approval.ts";
import { getErrorMessage, RequestError } from "../../model/errors.ts";
import { requireKnownFields } from "../../model/known-keys.ts";
import { markEditedSources } from "../../model/provenance.ts";
import { countRequiredApprovers, resolveStages, type Stage } from "../../policy/rules/approvers.ts";
import { redactForLog } from "../../redaction/log-redaction.ts";
import type { Transaction } from "../../store/store.ts";
import { ARGUMENT_BOUNDS, copyData, toJson } from "../../util/copy.ts";
import { isRecord, type JsonObject, toCanonicalJson } from "../../util/json.ts";
import { appendHistory, countAnswers, type StoredAnswer } from "./counting.ts";
import { applyEdit } from "./edits.ts";
import { createStoredBindings, requireEligibleStages } from "./eligibility.ts";
import { isSamePerson } from "./people.ts";
import {
  type ApprovalRecord,
  isOpenStatus,
  readApproval,
  recordApprovalEvent,
  saveApproval,
  toPublicApproval,
} from "./record.ts";

const answerSchema = z.object({
  approved: z.boolean("`approved` must be true or false"),
  by: z.string("`by` must say who answered").trim().min(1, "`by` must say who answered").max(512),
  subject: z.string("`subject` must be a string").trim().min(1, "`subject` is empty").max(512).optional(),
  anonymous: z.boolean("`anonymous` must be true or false").optional(),
  credential: z.string("`credential` must be a string").max(512).optional(),
  credentialExpiresAt: z.number("`credentialExpiresAt` must be a number").optional(),
  note: z.string("`note` must be a string").max(4000).optional(),
  reason: z.string("`reason` must be a string").max(4000).optional(),
  roles: z.array(z.string(), "`roles` must be an array of strings").max(100).default([]),
  args: z.custom<Record<string, unknown>>(isRecord, "`args` must be an object").optional(),
  skipEditCheck: z.boolean().optional(),
  revision: z.int().optional(),
  reportedBy: z.string().trim().optional(),
});

type ParsedAnswer = z.infer<typeof answerSchema> & { args?: JsonObject };

/** An approval with a misspelt `args` would release the call unedited. A rejection counts with any fields. */
export function requireKnownApprovalFields(answer: ApprovalAnswer): void {
  if (answer?.approved === true) requireKnownFields("An approval", answer, answerSchema.keyof().options);
}

export function parseAnswer(answer: ApprovalAnswer): ParsedAnswer {
  requireKnownApprovalFields(answer);
  const parsed = answerSchema.safeParse(answer);
  if (!parsed.success)
    throw new RequestError("invalid", `The answer is not valid: ${parsed.error.issues[0]?.message}.`);
  try {
    const args = toJson(copyData(parsed.data.args, ARGUMENT_BOUNDS), ARGUMENT_BOUNDS) as
      | JsonObject
      | undefined;
    return { ...parsed.data, note: parsed.data.note ?? parsed.data.reason, args };
  } catch (error) {
    throw new RequestError("invalid", `The edit, or a part of it, ${getErrorMessage(error)}.`);
  }
}

export function requireApproval(tx: Transaction, id: string): ApprovalRecord {
  const record = readApproval(tx, id);
  if (!record) throw new RequestError("not_found", `There is no approval ${id}.`);
  return record;
}

const createClosedError = ({ status }: ApprovalRecord): RequestError =>
  new RequestError("conflict", `The approval is already ${status}.`);

const redactNote = (note: string | undefined): string | undefined => note && (redactForLog(note) as string);

/** Records one person's answer. Anyone may reject, until the call has been released. `checkEdit` may throw. */
export function answerApproval(
  tx: Transaction,
  id: string,
  answer: ParsedAnswer,
  checkEdit?: (previous: ApprovalRecord, edited: ApprovalRecord) => void,
): Approval {
  const record = requireApproval(tx, id);
  const { approved, by, subject, roles, anonymous, credential, credentialExpiresAt } = answer;
  if (approved ? record.status !== "pending" : !isOpenStatus(record.status)) throw createClosedError(record);

  const edited = approved ? applyAnswerEdit(tx, record, answer) : record;
  const note = redactNote(answer.note);
  const time = tx.now;
  const stored: StoredAnswer = {
    approved,
    by,
    subject,
    roles,
    note,
    time,
    anonymous,
    credential,
    credentialExpiresAt,
    reportedBy: answer.reportedBy,
  };
  const answered: ApprovalRecord = approved
    ? addApproval(tx, record, edited, stored)
    : { ...record, status: "rejected", answers: [...record.answers, stored] };
  const args = edited === record ? undefined : edited.edit;
  if (args && !answer.skipEditCheck) checkEdit?.(record, edited);
  const action = approved ? (args ? "edited" : "approved") : "rejected";
  const next = appendHistory(answered, { action, by, note, time });
  saveApproval(tx, next);
  const data = JSON.parse(
    JSON.stringify({ roles, subject, anonymous, credential, credentialExpiresAt }),
  ) as JsonObject;
  recordApprovalEvent(tx, edited, { action, by, note, args, data });
  return toPublicApproval(next);
}

/** Removes a person's approval from a call that has not been released. An edit of theirs stays. */
export function retractApproval(tx: Transaction, id: string, reviewer: Reviewer & Attribution): Approval {
  const record = requireApproval(tx, id);
  if (!isOpenStatus(record.status)) throw createClosedError(record);
  const { by, subject } = reviewer;
  const answers = record.answers.filter((answer) => !isSamePerson(answer, reviewer));
  if (answers.length === record.answers.length)
    throw new RequestError("conflict", `${by} has no approval to retract on this call.`);

  const entry = { action: "retracted", by, note: redactNote(reviewer.note) } as const;
  saveApproval(tx, appendHistory(countAnswers(record, answers, tx.now), { ...entry, time: tx.now }));
  recordApprovalEvent(tx, record, { ...entry, data: subject === undefined ? undefined : { subject } });
  return toPublicApproval(requireApproval(tx, id));
}

/** The fields of an approval that describe `stages`, before any answer. */
export function createStageFields(stages: Stage[], isListed: boolean): Pick<Approval, "needed" | "stages"> {
  return {
    needed: countRequiredApprovers(stages),
    stages: isListed ? stages.map((stage) => ({ ...stage, approvedBy: [] })) : undefined,
  };
}

function applyAnswerEdit(
  tx: Transaction,
  record: ApprovalRecord,
  { args, revision = record.revision }: ParsedAnswer,
): ApprovalRecord {
  if (revision !== record.revision) {
    throw new RequestError("conflict", "The arguments were edited after you saw them. Look again.");
  }
  if (!args) return record;
  const current = record.edit ?? record.args;
  const edit = applyEdit(current, record.args, args) as JsonObject;
  if (toCanonicalJson(edit) === toCanonicalJson(current)) return record;
  return updateStages(tx, {
    ...record,
    edit,
    args: redactForLog(edit) as JsonObject,
    originalArgs: record.revision === 0 ? record.args : record.originalArgs,
    supersededValues: createCallRedactor(record.redact, record)?.listRemovedValues(),
    revision: revision + 1,
    sources: record.sources && markEditedSources(record.sources, record.args, redactForLog(edit)),
    values: undefined,
    warnings: undefined,
    answers: [],
  });
}

/** An edit can change which stages apply. */
function updateStages(tx: Transaction, record: ApprovalRecord): ApprovalRecord {
  const { count = 1, that, stages, variables } = record.eligibility;
  if (!stages) return record;
  try {
    const applicable = resolveStages({ count, that, stages, variables }, createStoredBindings(tx, record));
    return { ...record, ...createStageFields(applicable, true) };
  } catch {
    const reason = "The `when` of an approval stage cannot be evaluated for these arguments.";
    throw new RequestError("invalid", `The edit was not accepted. ${reason}`);
  }
}

function addApproval(
  tx: Transaction,
  previous: ApprovalRecord,
  record: ApprovalRecord,
  answer: StoredAnswer,
): ApprovalRecord {
  try {
    const stageIndexes = requireEligibleStages(tx, record, answer);
    return countAnswers(record, [...record.answers, { ...answer, stageIndexes }], tx.now);
  } catch (error) {
    if (record.needed >= previous.needed || !(error instanceof RequestError)) throw error;
    // An edit may remove its author's own stage, as when a manager lowers an amount. It then stands unapproved.
    requireEligibleStages(tx, { ...record, stages: previous.stages, needed: previous.needed }, answer);
    return record;
  }
}
