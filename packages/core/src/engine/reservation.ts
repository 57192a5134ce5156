import type { ApprovalRecord } from "../state/approvals/record.ts";
import { Conversation } from "../state/conversation.ts";
import {
  type InFlightCall,
  readInFlightCall,
  saveInFlightCall,
  settleCall,
} from "../state/in-flight-calls.ts";
import { makeCharge } from "../state/limits.ts";
import { reserveTransition } from "../state/workflows.ts";
import type { Transaction } from "../store/store.ts";
import type { CallContext } from "./call-context.ts";
import type { StoredRuleState } from "./rule-state.ts";

/** Writes what a call reserves before its handler starts: its key, labels, transitions and charges. */
export function reserveCall(
  tx: Transaction,
  context: CallContext,
  ruleState: StoredRuleState,
  { usesKey }: { usesKey: boolean },
): InFlightCall {
  const { call, plan, turn } = context;
  const recordKey = usesKey ? context.recordKey : undefined;
  if (recordKey) context.saveKeyRecord(tx, "running");
  if (plan.labels.length > 0 && call.conversation) new Conversation(tx, call).addLabels(plan.labels);
  turn?.countRun(tx);
  return reserveResources(tx, context, ruleState, recordKey);
}

/** Keeps other calls from using the budget or the transition that a pending call may run with at any time. */
export function reservePendingCall(tx: Transaction, context: CallContext, ruleState: StoredRuleState): void {
  saveInFlightCall(tx, { ...reserveResources(tx, context, ruleState, undefined), status: "paused" });
}

/** Call it before the approval's call is evaluated again or blocked. A used approval's reservations are its running call's. */
export function releasePendingCall(tx: Transaction, approval: ApprovalRecord | undefined): void {
  const inFlight =
    approval?.reservesPending && approval.status !== "used" && readInFlightCall(tx, approval.id);
  if (inFlight) settleCall(tx, inFlight, false);
}

function reserveResources(
  tx: Transaction,
  { id, call, turn, loggedCall }: CallContext,
  { charges, transitions }: StoredRuleState,
  recordKey: string | undefined,
): InFlightCall {
  const logged = loggedCall.values;
  for (const transition of transitions) reserveTransition(tx, transition, id);
  return {
    id,
    status: "running",
    agent: call.agent,
    tool: call.tool,
    tenant: logged.tenant,
    user: logged.user,
    conversation: logged.conversation,
    startedAt: tx.now,
    charges: charges.map((charge) => makeCharge(tx, charge)),
    moves: transitions,
    claim: recordKey,
    request: transitions.length > 0 ? logged.input : undefined,
    priorFailureCount: turn?.getFailureCount(tx),
    notice: undefined,
    tracked: undefined,
  };
}
