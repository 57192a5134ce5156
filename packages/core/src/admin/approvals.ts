import { requireAllowedEdit } from "../engine/edit-check.ts";
import type { Approval, ApprovalAnswer } from "../model/approval.ts";
import { answerApproval, parseAnswer, requireApproval, retractApproval } from "../state/approvals/answer.ts";
import { getEligibility } from "../state/approvals/eligibility.ts";
import { readApproval, toPublicApproval } from "../state/approvals/record.ts";
import type { Admin } from "./admin.ts";
import { listSummaries } from "./approval-list.ts";
import type { AdminContext } from "./context.ts";
import { validateApprovalQuery } from "./requests.ts";

export function createApprovalMethods(
  context: AdminContext,
): Pick<Admin, "approvals" | "approval" | "approve" | "reject" | "retract" | "eligibility"> {
  const { transact } = context;

  async function submitAnswer(id: string, answer: ApprovalAnswer): Promise<Approval> {
    const parsed = parseAnswer(answer);
    return transact((tx) =>
      answerApproval(tx, id, parsed, (previous, edited) =>
        requireAllowedEdit(tx, context.policy, previous, edited),
      ),
    );
  }

  async function getApproval(id: string): Promise<Approval | undefined> {
    const record = await transact((tx) => readApproval(tx, id));
    return record && toPublicApproval(record);
  }

  return {
    async approvals(query = {}) {
      validateApprovalQuery(query);
      const approvals: Approval[] = [];
      for (const summary of await listSummaries(context, query)) {
        const approval = summary.abridged && !query.abridged ? await getApproval(summary.id) : summary;
        if (approval) approvals.push(approval);
      }
      return approvals;
    },
    approval: getApproval,
    approve: (id, answer) => submitAnswer(id, { ...answer, approved: true }),
    reject: (id, answer) => submitAnswer(id, { ...answer, approved: false }),
    async retract(id, attribution) {
      const parsed = parseAnswer({ ...attribution, approved: false });
      return transact((tx) => retractApproval(tx, id, parsed));
    },
    async eligibility(id, reviewer) {
      const parsed = parseAnswer({ ...reviewer, approved: false });
      return transact((tx) => getEligibility(tx, requireApproval(tx, id), parsed));
    },
  };
}
