import { type CallRedactor, readsCallData } from "../audit/call-redactor.ts";
import type { CheckedCall } from "../model/call.ts";
import type { BudgetStatus, ChargeRequest } from "../policy/rules/limits.ts";
import type { Transaction } from "../store/store.ts";
import { addDecimals, type Decimal, isGreaterThan, subtractDecimals, toDecimal } from "../util/decimal.ts";
import { addToBuckets, type Bucket, subtractFromBuckets } from "./buckets.ts";
import { encodeKeySegment, formatKeyForDisplay, formatPolicyKey } from "./keys.ts";
import { LostStateError } from "./lost-state.ts";
import { findKeyTenant, resolveOwner } from "./ownership.ts";
import {
  applyWindow,
  createTotal,
  getUsedAmount,
  LIMIT_PREFIX,
  readTotal,
  reconcileTotal,
  saveTotal,
  type Total,
  unpackTotal,
} from "./totals.ts";

export interface Charge {
  /** The store key of its total. */
  entry: string;
  limit: string;
  by?: string;
  amount: Decimal;
  /** The id of the bucket that it was added to. */
  bucket: number;
}

/** A charge that has been computed and not yet written. */
export interface DueCharge extends Omit<Charge, "bucket"> {
  total: Total;
  isEnforced: boolean;
}

/** Adds a limit's charge to `dueCharges`, less what outer guards have `prepaid` for the same call. */
export function addDueCharge(
  tx: Transaction,
  { agent, tenant }: CheckedCall,
  request: ChargeRequest,
  dueCharges: DueCharge[],
  prepaid: readonly Charge[],
  redactor: CallRedactor | undefined,
): BudgetStatus {
  const charge = computeCharge(tx, agent, request, redactor);
  for (const { amount } of prepaid.filter(({ entry }) => entry === charge.entry)) {
    charge.amount = isGreaterThan(amount, charge.amount) ? "0" : subtractDecimals(charge.amount, amount);
  }
  // Two policy entries may name one total. The call is charged once: with the larger amount of those
  // that are enforced, so that adding a limit in `warn` mode changes no verdict.
  const duplicate = dueCharges.find(({ entry }) => entry === charge.entry);
  if (!duplicate) dueCharges.push(charge);
  else if (charge.isEnforced !== duplicate.isEnforced) {
    if (charge.isEnforced) Object.assign(duplicate, charge);
  } else if (isGreaterThan(charge.amount, duplicate.amount)) duplicate.amount = charge.amount;

  const { total, amount } = charge;
  const owner = resolveOwner(total.tenant, findKeyTenant(request.limit.by, tenant));
  if (owner !== undefined) total.tenant = owner;
  const previousMax = total.max;
  total.max = toDecimal(request.evaluateMax());
  // Saved even if the call is then blocked, so that an operator sees the maximum that blocked it.
  const outdated = total.max !== previousMax && total.buckets.length > 0 && readTotal(tx, charge.entry);
  if (outdated) saveTotal(tx, charge.entry, { ...outdated, max: total.max });
  requireCompleteHistory(total, tx.now);
  return { amount, used: getUsedAmount(total, tx.now), max: total.max };
}

function computeCharge(
  tx: Transaction,
  callingAgent: string,
  { limit, by, amount }: ChargeRequest,
  redactor: CallRedactor | undefined,
): DueCharge {
  const agent = limit.sharedBy ? undefined : callingAgent;
  const key = limit.by && formatPolicyKey(by);
  const entry = LIMIT_PREFIX + encodeKeySegment(agent, limit.name, key);
  const stored = readTotal(tx, entry);
  // An identity field is logged as it is, even if a `redact` rule matches it.
  const keyRedactor = limit.by && readsCallData(limit.by.expression) ? redactor : undefined;
  const previous =
    stored ??
    createTotal(tx, entry, {
      agent,
      limit: limit.name,
      by: key && formatKeyForDisplay(key, keyRedactor),
      isPerConversation: limit.by?.expression.variables.has("conversation") || undefined,
    });
  const checked = reconcileTotal(applyWindow(previous, limit.window), tx.now);
  // A copy, because `addDueCharge` sets its fields.
  const total = { ...checked };
  if (limit.sharedBy) total.sharedBy = limit.sharedBy;
  // What a check learns of the window or the clock is saved even if the call is then blocked.
  if (stored && checked !== stored) saveTotal(tx, entry, total);
  return {
    entry,
    limit: limit.name,
    by: total.by,
    amount: toDecimal(amount),
    total,
    isEnforced: limit.mode !== "warn",
  };
}

function requireCompleteHistory({ limit, per = Infinity, evictedThrough }: Total, now: number): void {
  if (evictedThrough === undefined || evictedThrough + per <= now) return;
  throw new LostStateError(`Earlier charges to the limit "${limit}" are no longer on record. Tell the user.`);
}

export function makeCharge(tx: Transaction, { entry, limit, by, amount, total }: DueCharge): Charge {
  const buckets = addToBuckets(total.buckets, total.windows, amount, tx.now);
  saveTotal(tx, entry, { ...total, used: addDecimals(total.used, amount), buckets });
  const [, , , bucket] = buckets.at(-1) as Bucket;
  return { entry, limit, by, amount, bucket };
}

export function releaseCharge(tx: Transaction, { entry, bucket, amount }: Charge): void {
  const stored = readTotal(tx, entry);
  const total = stored && unpackTotal(stored);
  const buckets = total && subtractFromBuckets(total.buckets, bucket, amount);
  if (buckets) saveTotal(tx, entry, { ...total, used: subtractDecimals(total.used, amount), buckets });
}
