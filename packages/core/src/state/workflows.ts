import type { CallRedactor } from "../audit/call-redactor.ts";
import type { WorkflowMove } from "../model/state.ts";
import type { Transition, WorkflowStatus } from "../policy/rules/transition.ts";
import type { Pinned, Transaction } from "../store/store.ts";
import { encodeKeySegment, formatKeyForDisplay, formatPolicyKey } from "./keys.ts";
import { LostStateError } from "./lost-state.ts";
import { type Owner, resolveOwner } from "./ownership.ts";

/** The stored state of one workflow key. */
export interface WorkflowRecord {
  state: string;
  /** The reserved transition. */
  held?: { call: string; to: string };
  /** The number of its transitions, pruned ones included. */
  moves: number;
  tenant?: Owner;
}

export interface TransitionReservation {
  /** The store key of its `WorkflowRecord`. */
  entry: string;
  workflow: string;
  key: string;
  from: string;
  to: string;
  /** The call's tenant, if the expression of the key reads it. */
  tenant?: string;
}

/** For a key that has no reserved transition. */
const IDLE_RETENTION: Pinned = { pinnedUntil: Infinity, isUnbounded: true };

/** True if the key may have had a state that is no longer stored, so that the initial state cannot be assumed. */
export function isWorkflowStateLost(tx: Transaction, entry: string): boolean {
  return !tx.get(entry) && tx.wasEvicted(entry, IDLE_RETENTION);
}

export function getWorkflowKey(workflow: string, key: unknown): string {
  return `workflow:${encodeKeySegment(workflow, formatPolicyKey(key))}`;
}

export function getHistoryPrefix(entry: string): string {
  return `history:${entry}/`;
}

/** `ordinal` is 1 for a key's first transition. */
export function getHistoryKey(entry: string, ordinal: number): string {
  return getHistoryPrefix(entry) + String(ordinal).padStart(10, "0");
}

/** Adds a transition to `reservations`, legal or not, unless another call has its key reserved. */
export function addDueTransition(
  tx: Transaction,
  { name, workflow, to }: Transition,
  id: unknown,
  reservations: TransitionReservation[],
  outerCallIds: readonly string[],
  redactor: CallRedactor | undefined,
  tenant: string | undefined,
): WorkflowStatus {
  if (!workflow) throw new Error(`The policy has no workflow "${name}".`);
  const entry = getWorkflowKey(name, id);
  const key = formatKeyForDisplay(formatPolicyKey(id), redactor);
  if (isWorkflowStateLost(tx, entry))
    throw new LostStateError(`The state of this ${name} is no longer on record. Tell the user.`);
  const { state: from = workflow.initial, held } = tx.get<WorkflowRecord>(entry) ?? {};
  if (!held) reservations.push({ entry, workflow: name, key, from, to, tenant });
  // An outer guard on this store may have reserved this same transition for this same call.
  const isOwnReservation = held?.to === to && outerCallIds.includes(held.call);
  return { key, from, reservedTo: isOwnReservation ? undefined : held?.to };
}

export function reserveTransition(
  tx: Transaction,
  { entry, from, to, tenant }: TransitionReservation,
  call: string,
): void {
  const { moves = 0, tenant: owner } = tx.get<WorkflowRecord>(entry) ?? {};
  tx.set(
    entry,
    { state: from, held: { call, to }, moves, tenant: resolveOwner(owner, tenant) } satisfies WorkflowRecord,
    "always",
  );
}

/** Applies the reserved transition or, without `details`, releases it. */
export function finishTransition(
  tx: Transaction,
  move: TransitionReservation,
  call: string,
  details?: Partial<WorkflowMove>,
): void {
  const record = tx.get<WorkflowRecord>(move.entry);
  if (record?.held?.call !== call) return;
  if (details)
    applyTransition(tx, move.entry, { ...details, call, from: move.from, to: move.to, time: tx.now });
  else tx.set(move.entry, { ...record, held: undefined } satisfies WorkflowRecord, IDLE_RETENTION);
}

export function applyTransition(tx: Transaction, entry: string, move: WorkflowMove): void {
  const record = tx.get<WorkflowRecord>(entry);
  const moves = (record?.moves ?? 0) + 1;
  tx.set(entry, { state: move.to, moves, tenant: record?.tenant } satisfies WorkflowRecord, IDLE_RETENTION);
  // No decision reads the history, so pruning it cannot reopen a transition.
  tx.set(getHistoryKey(entry, moves), move, "until-pruned");
}
