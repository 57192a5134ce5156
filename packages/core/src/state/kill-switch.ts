import { toLoggedId } from "../audit/logged-id.ts";
import type { KillScope, KillSwitch } from "../model/state.ts";
import { redactForLog } from "../redaction/log-redaction.ts";
import type { Transaction } from "../store/store.ts";
import { encodeKeySegment, encodeTenantSegment } from "./keys.ts";

export const KILL_PREFIX = "kill/";
/** The number of switches that are on, so that a call usually reads one entry instead of one for each scope. */
const ACTIVE_COUNT_KEY = "kills";
/** Incremented whenever a switch changes. It orders kills and approvals without depending on a clock. */
const EPOCH_KEY = "kill-epoch";

/** A tenant is encoded by its logged id, which is all that an approval contains. */
const encodeScope = ({ tenant, agent, user, tool }: KillScope): string =>
  encodeTenantSegment(toLoggedId(tenant)) + encodeKeySegment(agent, user, tool);
const getScopeEpochKey = (scope: KillScope): string => `${EPOCH_KEY}:${encodeScope(scope)}`;

function listCoveringScopes({ tenant, agent, user, tool }: KillScope): KillScope[] {
  // An operator may know a user only by the id in the log.
  const scopes = [{}, { agent }, { user }, { user: toLoggedId(user) }, { tool }];
  return tenant === undefined ? scopes : scopes.flatMap((scope) => [scope, { ...scope, tenant }]);
}

export function isKilled(tx: Transaction, call: KillScope): boolean {
  if (!tx.get<number>(ACTIVE_COUNT_KEY)) return false;
  return listCoveringScopes(call).some((scope) => tx.get(KILL_PREFIX + encodeScope(scope)) !== undefined);
}

export function getKillEpoch(tx: Transaction): number {
  return tx.get<number>(EPOCH_KEY) ?? 0;
}

/** True if a switch that covers `approval` has been on at any time after `epoch`. */
export function wasKilledSince(tx: Transaction, approval: KillScope, epoch: number): boolean {
  if (getKillEpoch(tx) <= epoch) return false;
  return listCoveringScopes(approval).some((scope) => (tx.get<number>(getScopeEpochKey(scope)) ?? 0) > epoch);
}

/** Turns a switch on or, without `record`, off. Returns whether it was on. */
export function setKillSwitch(tx: Transaction, scope: KillScope, record?: KillSwitch): boolean {
  const key = KILL_PREFIX + encodeScope(scope);
  const wasOn = tx.get(key) !== undefined;
  const activeCount = tx.get<number>(ACTIVE_COUNT_KEY) ?? 0;
  tx.set(ACTIVE_COUNT_KEY, activeCount + Number(record !== undefined) - Number(wasOn), "always");
  if (record) tx.set(key, record, "always");
  else tx.delete(key);
  // Also when turning it off, since a switch from schema version 1 has no epoch.
  advanceKillEpoch(tx, scope);
  return wasOn;
}

function advanceKillEpoch(tx: Transaction, scope: KillScope): void {
  const epoch = getKillEpoch(tx) + 1;
  tx.set(EPOCH_KEY, epoch, "always");
  // An approval contains its user's logged id or, if schema version 1 stored it, the redacted id.
  const users = [toLoggedId(scope.user), scope.user && (redactForLog(scope.user) as string)];
  for (const user of users) tx.set(getScopeEpochKey({ ...scope, user }), epoch, "always");
}
