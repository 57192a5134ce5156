import type { Approval, ApprovalHistoryEntry, ApprovalStatus, RecordedAnswer } from "@checkrein/core";
import { describeValueSource, formatValues } from "@checkrein/core/internal/messages";
import { colorize, escapeUnprintable, formatCount, print, printJson, type Style } from "../runtime/output.ts";
import type { TargetValues } from "../runtime/target.ts";
import { printList } from "./list-output.ts";
import { formatWarning } from "./rule-text.ts";
import { formatTimestamp } from "./time.ts";

const STYLES: Record<ApprovalStatus, Style> = {
  pending: "yellow",
  approved: "green",
  used: "green",
  rejected: "red",
  expired: "dim",
  voided: "dim",
};

const ACTION_LABELS: Record<ApprovalHistoryEntry["action"], string> = {
  approved: "Approved by",
  edited: "Approved by",
  rejected: "Rejected by",
  retracted: "Retracted by",
  revoked: "Key ended",
};

export function printApprovals(
  approvals: Approval[],
  status: string,
  { json, ...target }: TargetValues & { json: boolean },
): void {
  printList(approvals, {
    json,
    target,
    emptyMessage: status === "all" ? "There are no approvals" : `No approval is ${status}`,
    optionalColumns: ["TENANT"],
    columns: {
      ID: (approval) => approval.id,
      STATUS: (approval) => ({ text: formatStatus(approval), style: STYLES[approval.status] }),
      AGENT: (approval) => approval.agent,
      TENANT: (approval) => approval.tenant,
      USER: (approval) => approval.user,
      TOOL: (approval) => approval.tool,
      ARGUMENTS: (approval) => JSON.stringify(approval.args),
    },
  });
}

/** The arguments are printed last and in full, so the reviewer sees everything that is approved. */
export function printApproval(approval: Approval): void {
  const { id, agent, tool, user, conversation, input, reason, place, answers, revision } = approval;
  const printField = (label: string, value: string | undefined): void => {
    if (value !== undefined) print(`${colorize("bold", label.padEnd(14))}${escapeUnprintable(value)}`);
  };
  printField("Approval", id);
  printField("Status", formatStatus(approval));
  printField("Voided", approval.voided);
  printField("Requested", formatTimestamp(approval.createdAt));
  if (approval.status === "pending") printField("Expires", formatTimestamp(approval.expiresAt));
  printField("Agent", agent);
  printField("Tenant", approval.tenant);
  printField("User", user);
  printField("Conversation", conversation);
  printField("Request", input);
  printField("Reason", reason);
  printField("Values", approval.values && formatValues(approval.values));
  for (const warning of approval.warnings ?? []) printField("Warning", formatWarning(warning));
  printField("Rule", place && (place.line ? `${place.file ?? "policy"}:${place.line}` : place.path));
  for (const { name = "(anyone else)", count, approvedBy } of approval.stages ?? [])
    printField("Stage", [`${name}: ${approvedBy.length} of ${count}`, ...approvedBy].join(", "));
  for (const { action, by, time, note } of approval.history ?? answers.map(toHistoryEntry))
    printField(
      ACTION_LABELS[action],
      `${by} at ${formatTimestamp(time)}${action === "edited" ? ", with an edit" : ""}${note ? `: ${note}` : ""}`,
    );
  printField("Original", approval.originalArgs && JSON.stringify(approval.originalArgs));
  if (revision > 0) printField("Revision", `${revision} (the arguments were edited)`);
  for (const source of approval.sources ?? []) printField("Source", describeValueSource(source));
  printField("Tool", tool);
  printJson(approval.args);
}

export function printMissingApprovals(approval: Approval): void {
  const { status, needed, stages = [] } = approval;
  if (status !== "pending") return;
  const names = stages.flatMap(({ name, count, approvedBy }) =>
    approvedBy.length < count ? (name ?? []) : [],
  );
  const people = formatCount(needed - countApprovals(approval), "more person", "more people");
  print(`It waits for ${people}${names.length > 0 ? `: ${escapeUnprintable(names.join(", "))}` : ""}.`);
}

/** An approval from version 0.1.0 has answers and no history. */
function toHistoryEntry({ approved, ...answer }: RecordedAnswer): ApprovalHistoryEntry {
  return { ...answer, action: approved ? "approved" : "rejected" };
}

function countApprovals({ stages, answers }: Approval): number {
  return (stages?.flatMap(({ approvedBy }) => approvedBy) ?? answers).length;
}

function formatStatus(approval: Approval): string {
  const { status, needed } = approval;
  return status === "pending" && needed > 1 ? `pending, ${countApprovals(approval)} of ${needed}` : status;
}
