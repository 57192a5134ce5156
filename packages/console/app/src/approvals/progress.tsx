// Who has answered an approval, and who is still needed.
import type { Approval, ApprovalHistoryEntry } from "@checkrein/core";
import type { ReactNode } from "react";
import { Section } from "../ui/page.tsx";
import { Badge, type Tone } from "../ui/states.tsx";
import { Code, Text } from "../ui/text.tsx";
import { Time } from "../ui/time.tsx";

const ACTION_BADGES: Record<ApprovalHistoryEntry["action"], [Tone, string]> = {
  approved: ["good", "Approved"],
  edited: ["warn", "Edited"],
  rejected: ["bad", "Rejected"],
  retracted: ["plain", "Took their approval back"],
  revoked: ["plain", "Key revoked or expired"],
};

export function formatProgress({ stages, answers, needed }: Approval): string {
  const counted =
    stages?.flatMap(({ approvedBy }) => approvedBy) ?? answers.filter(({ approved }) => approved);
  return `${counted.length} of ${needed} approvals`;
}

export function listUnmetStageNames({ stages = [] }: Approval): string[] {
  return stages.flatMap(({ name, count, approvedBy }) => (approvedBy.length < count ? (name ?? []) : []));
}

export function Stages({ approval: { stages, status } }: { approval: Approval }): ReactNode {
  if (!stages) return null;
  return (
    <Section title="Stages">
      <ul className="stages">
        {stages.map(({ name = "Reviewer", count, that, approvedBy }, index) => {
          const missingCount = count - approvedBy.length;
          const unmet = status === "pending" ? `Needs ${missingCount} more` : "Not met";
          return (
            <li key={index}>
              <strong>
                <Text>{name}</Text>
              </strong>
              <Badge tone={missingCount > 0 ? "warn" : "good"}>{missingCount > 0 ? unmet : "Met"}</Badge>
              {approvedBy.length > 0 && <Text>{`by ${approvedBy.join(", ")}`}</Text>}
              {missingCount > 0 && (
                <p className="muted">{that.length > 0 ? <Code>{that.join(" && ")}</Code> : "Anyone"}</p>
              )}
            </li>
          );
        })}
      </ul>
    </Section>
  );
}

export function History({ approval }: { approval: Approval }): ReactNode {
  const { answers, needed } = approval;
  // An approval from version 0.1.0 has answers and no history.
  const history =
    approval.history ??
    answers.map(
      (answer): ApprovalHistoryEntry => ({ ...answer, action: answer.approved ? "approved" : "rejected" }),
    );
  if (history.length === 0 && needed === 1) return null;
  const lastEditIndex = history.findLastIndex(({ action }) => action === "edited");
  return (
    <Section title={needed > 1 ? `Answers: ${formatProgress(approval)}` : "Answer"}>
      {history.length === 0 && <p className="muted">Nobody has answered yet.</p>}
      <ol className="timeline">
        {history.map(({ by, action, note, time }, index) => {
          const isSuperseded = action === "approved" && index < lastEditIndex;
          const [tone, label] = isSuperseded
            ? (["plain", "Approved before the edit"] as const)
            : ACTION_BADGES[action];
          return (
            <li key={index}>
              <header>
                <strong>
                  <Text>{by}</Text>
                </strong>
                <Badge tone={tone}>{label}</Badge>
                <Time at={time} />
              </header>
              {note && (
                <blockquote>
                  <Text>{note}</Text>
                </blockquote>
              )}
            </li>
          );
        })}
      </ol>
    </Section>
  );
}
