// Counts an approval's answers towards its stages.
import type { ApprovalHistoryEntry, ApprovalStage, RecordedAnswer, Reviewer } from "../../model/approval.ts";
import type { Stage } from "../../policy/rules/approvers.ts";
import type { StoredApproval } from "./record.ts";

/** Bounds the size of a record. The log has every entry. */
const MAX_HISTORY_LENGTH = 50;

export interface StoredAnswer extends RecordedAnswer, Omit<Reviewer, "roles"> {
  /** The stages that it is eligible for. Version 0.1.0 stored none, and had one stage. */
  stageIndexes?: number[];
}

/** An approval stores its stages only if its policy has a list of them. */
export function getStages({ stages, needed }: StoredApproval, that: string[] = []): Stage[] {
  return stages ?? [{ count: needed, that }];
}

/**
 * Assigns each answer to at most one stage, so that the most answers count, and returns each stage's answers.
 * This is a maximum bipartite matching by augmenting paths, so its size is the same for any order of answers.
 */
export function matchAnswers<Answer extends Pick<StoredAnswer, "stageIndexes">>(
  stages: readonly Stage[],
  answers: readonly Answer[],
): Answer[][] {
  const assignments = stages.map((): Answer[] => []);
  const assignAnswer = (answer: Answer, visited: Set<number>): boolean =>
    (answer.stageIndexes ?? [0]).some((index) => {
      if (visited.has(index)) return false;
      visited.add(index);
      const assigned = assignments[index] as Answer[];
      const hasCapacity = assigned.length < (stages[index] as Stage).count;
      const position = hasCapacity
        ? assigned.length
        : assigned.findIndex((other) => assignAnswer(other, visited));
      if (position >= 0) assigned[position] = answer;
      return position >= 0;
    });
  for (const answer of answers) assignAnswer(answer, new Set());
  return assignments;
}

/** Returns an open approval with `answers`, and with the stages, status and expiry that follow from them. */
export function countAnswers<Stored extends StoredApproval>(
  stored: Stored,
  answers: StoredAnswer[],
  now: number,
): Stored {
  const assignments = matchAnswers(getStages(stored), answers);
  const stages = stored.stages?.map(
    (stage, index): ApprovalStage => ({
      ...stage,
      approvedBy: assignments[index]?.map(({ by }) => by) ?? [],
    }),
  );
  const status = assignments.flat().length >= stored.needed ? "approved" : "pending";
  if (status === stored.status) return { ...stored, answers, stages };
  // The caller gets a full timeout to resume the call. Losing an answer restores the original deadline.
  const expiresAt = (status === "approved" ? now : stored.createdAt) + stored.timeoutMs;
  return { ...stored, answers, stages, status, expiresAt };
}

export function appendHistory<Stored extends StoredApproval>(
  stored: Stored,
  ...entries: ApprovalHistoryEntry[]
): Stored {
  return { ...stored, history: [...(stored.history ?? []), ...entries].slice(-MAX_HISTORY_LENGTH) };
}
