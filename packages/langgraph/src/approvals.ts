import { createHash } from "node:crypto";
import type { Approval, ApprovalAnswer, JsonObject } from "@checkrein/core";
import { UNNAMED_APPROVER } from "@checkrein/core/adapter";
import { isRecord } from "@checkrein/core/internal";
import { GraphInterrupt } from "@langchain/langgraph";
import { getInterrupts, readCheckpoint } from "./checkpoints.ts";
import {
  type Config,
  consumeUnkeyedResume,
  getKeyedResume,
  hasUnkeyedResume,
  isInSubgraph,
  requiresKeyedResume,
} from "./compat.ts";
import type { CallContext } from "./definition.ts";

/** The value of a pending call's interrupt. It extends that of LangChain's per-call approval middleware. */
export interface ApprovalRequest {
  type: "tool_approval";
  tool_call_id: string;
  name: string;
  /** The arguments that would run, with card numbers and secrets redacted. */
  args: JsonObject;
  description: string;
  approval: Approval;
  /** Only a resume value that is keyed by this interrupt's id counts. */
  needs_id?: true;
}

/** The resume value for an `ApprovalRequest`. A policy with `approvers` requires `by`. */
export type ApprovalDecision = { by?: string; roles?: string[]; message?: string } & (
  | { type: "approve" | "reject" | "respond" }
  | { type: "edit"; edited_action: { name?: string; args: Record<string, unknown> } }
);

/** The values of this adapter's own interrupts, which are redacted already. */
export const approvalRequests = new WeakSet<object>();

const INVALID_RESUME =
  'The last resume value was not understood. Pass { type: "approve" }, { type: "reject" } or ' +
  '{ type: "edit", edited_action: { args } }, keyed by this interrupt\'s id.';

/**
 * Returns the answers that the run was resumed with, or throws an interrupt. `interrupt()` matches resume
 * values by index, so this interrupt derives its id from the approval: no value can apply to another call.
 */
export async function requestApproval(
  approval: Approval,
  context: CallContext,
  answerError?: string,
): Promise<ApprovalAnswer[]> {
  const { config, call } = context;
  const version = `${approval.id}/${approval.revision}/${approval.answers.length}`;
  const id = createHash("sha256").update(version).digest("hex").slice(0, 32);
  // A value that left the approval unchanged is not submitted again.
  const resume = context.resumedInterruptId === id ? undefined : await readResume(config, id);
  context.resumedInterruptId = id;
  const answers =
    resume === undefined ? [] : [resume].flat().map((each) => parseDecision(each, approval.tool));
  if (answers.length > 0 && answers.every((answer) => answer !== undefined)) return answers;

  const problem = resume === undefined ? answerError : INVALID_RESUME;
  const value: ApprovalRequest = {
    type: "tool_approval",
    tool_call_id: call?.id ?? "",
    name: approval.tool,
    args: approval.args,
    description: problem ? `${approval.reason} ${problem}` : approval.reason,
    approval,
  };
  if (requiresKeyedResume(config)) value.needs_id = true;
  approvalRequests.add(value);
  throw new GraphInterrupt([{ id, value }]);
}

/** An unkeyed resume value counts only if this is the thread's one interrupt. */
async function readResume(config: Config, interruptId: string): Promise<unknown> {
  const keyed = getKeyedResume(config, interruptId);
  if (keyed != null || !hasUnkeyedResume(config) || isInSubgraph(config)) return keyed ?? undefined;
  const [only, ...others] = getInterrupts(await readCheckpoint(config));
  const isMatch = only?.id === interruptId && others.length === 0 && !only.value?.needs_id;
  return isMatch ? consumeUnkeyedResume(config) : undefined;
}

/** Accepts LangChain's decisions, and an `approver`'s answers. The guard validates their fields. */
function parseDecision(decision: unknown, tool: string): ApprovalAnswer | undefined {
  if (!isRecord(decision)) return undefined;
  const {
    type,
    by = UNNAMED_APPROVER,
    roles,
    message,
    note = message,
    edited_action: edit,
    approved,
    args,
    ...others
  } = decision;
  const createAnswer = (fields: object): ApprovalAnswer => ({ by, roles, note, ...fields }) as ApprovalAnswer;
  switch (type) {
    case undefined:
      return typeof approved === "boolean" ? createAnswer({ approved, args, ...others }) : undefined;
    case "approve":
      return approved === undefined && args === undefined && edit === undefined
        ? createAnswer({ approved: true })
        : undefined;
    case "edit":
      if (!isRecord(edit) || !isRecord(edit.args) || (edit.name ?? tool) !== tool) return undefined;
      return createAnswer({ approved: true, args: edit.args });
    case "reject":
    case "respond":
      return createAnswer({ approved: false });
    default:
      return undefined;
  }
}
