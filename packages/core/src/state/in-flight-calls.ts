import type { UnsettledCall } from "../model/state.ts";
import type { Transaction } from "../store/store.ts";
import { type Charge, releaseCharge } from "./limits.ts";
import { finishTransition, type TransitionReservation } from "./workflows.ts";

/** Calls that have reservations. These are the unsettled calls. */
export const IN_FLIGHT_PREFIX = "open/";
/** Calls without reservations, stored only so that a gateway can match a completion to its authorization. */
const RECEIPT_PREFIX = "receipt:";

/** A call that was allowed. Its identity and `request` are in their logged form. */
export interface InFlightCall extends Omit<UnsettledCall, "status" | "charges" | "moves"> {
  status: UnsettledCall["status"] | "finished";
  charges: Charge[];
  moves: TransitionReservation[];
  /** The store key of its idempotency record. */
  claim?: string;
  /** The user's input, for a workflow's history. */
  request?: string;
  /** Notifies the model of a reviewer's edit. */
  notice?: string;
  /** The length of the tool's failure streak when the call started. */
  priorFailureCount?: number;
  /** It has a used approval, under its own id. */
  wasApproved?: true;
  /** Its handler paused, and was started again. */
  wasResumed?: true;
  /** It paused for an inner guard's approval, so its tool has not started. */
  isPausedBeforeStart?: true;
  /** Behind a gateway: the key that owns the call, the id of its request, and its signature. */
  tracked?: { owner: string; attempt: string; signature: string };
}

export function readInFlightCall(tx: Transaction, id: string): InFlightCall | undefined {
  return tx.get<InFlightCall>(IN_FLIGHT_PREFIX + id) ?? tx.get<InFlightCall>(RECEIPT_PREFIX + id);
}

/** Returns the ids in `outerCalls` that a request may share state with. Behind a gateway, those of its own key. */
export function filterOuterCalls(
  tx: Transaction,
  outerCalls: readonly string[] = [],
  owner?: string,
): readonly string[] {
  if (owner === undefined) return outerCalls;
  return outerCalls.filter((id) => readInFlightCall(tx, id)?.tracked?.owner === owner);
}

export function hasReservations({ charges, moves, claim }: InFlightCall): boolean {
  return charges.length > 0 || moves.length > 0 || claim !== undefined;
}

export function isCallActive({ status }: InFlightCall): boolean {
  return status === "running" || status === "paused";
}

export function saveInFlightCall(tx: Transaction, call: InFlightCall): void {
  // Evicting a call leaves its charges in place, but could never release its transition or finish its key.
  const isPinned = call.moves.length > 0 || (isCallActive(call) && call.claim !== undefined);
  if (hasReservations(call)) tx.set(IN_FLIGHT_PREFIX + call.id, call, isPinned ? "always" : "while-room");
  else if (call.tracked) tx.set(RECEIPT_PREFIX + call.id, call, "until-pruned");
}

/** With `done`, keeps the call's charges and applies its transitions. Otherwise releases both. */
export function settleCall(tx: Transaction, call: InFlightCall, done: boolean): void {
  const { id, agent, tool, tenant, user: by, request } = call;
  for (const transition of call.moves)
    finishTransition(tx, transition, id, done ? { by, agent, tool, tenant, request } : undefined);
  if (!done) for (const charge of call.charges) releaseCharge(tx, charge);
  if (hasReservations(call)) tx.delete(IN_FLIGHT_PREFIX + id);
  if (call.tracked)
    saveInFlightCall(tx, { ...call, status: "finished", charges: [], moves: [], claim: undefined });
}
