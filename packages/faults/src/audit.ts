import type { Admin, AuditEvent, Checkpoint } from "@checkrein/core";
import type { Attempt } from "./load.ts";
import { POLICY_VARIANTS, type PolicyVariant } from "./workload.ts";

export interface Observations {
  attempts: Attempt[];
  /** The number of guards whose calls still failed after the fault ended. */
  failingGuardCount: number;
  /** Taken before the fault. */
  checkpoint?: Checkpoint;
}

/** One execution of a handler, with its `before` event if the log has it, and the policy that allowed it. */
interface Run extends Attempt {
  id: string;
  event: AuditEvent | undefined;
  variant: PolicyVariant;
}

/** Compares the callers' observations with the store. Returns each violated guarantee, with examples. */
export async function auditStore(
  admin: Admin,
  observations: Observations,
): Promise<Record<string, unknown[]>> {
  const { attempts, failingGuardCount, checkpoint } = observations;
  const events = await admin.events();
  const runs = sortRunsByLogOrder(attempts, events);
  const finished = new Set(events.flatMap(({ type, call }) => (type === "after" ? [call] : [])));
  const { problem } = await admin.verify(checkpoint);

  const violations = {
    "a blocked handler ran": runs.filter(wasBlocked),
    "a budget is overspent": findOverspentRuns(runs),
    "a budget's total is wrong": await findIncorrectTotals(admin, runs),
    "a keyed call ran twice": findDuplicates(runs, ({ call }) => call.idempotencyKey),
    "an order moved twice": findDuplicates(runs, ({ call }) => call.args.order),
    "an execution has no before event": runs.filter(({ event }) => !event),
    "a result has no after event": runs.filter(
      ({ id, outcome }) => outcome.verdict === "allow" && !finished.has(id),
    ),
    "a caller was not notified that its handler ran": runs.filter(
      ({ outcome }) => outcome.verdict !== "allow" && !outcome.reason.includes("The action happened"),
    ),
    "the log does not verify": problem ? [problem] : [],
    "a guard did not recover": failingGuardCount > 0 ? [{ failingGuardCount }] : [],
  };
  return Object.fromEntries(
    Object.entries(violations).flatMap(([name, found]) =>
      found.length > 0 ? [[name, found.slice(0, 2)]] : [],
    ),
  );
}

function sortRunsByLogOrder(attempts: Attempt[], events: AuditEvent[]): Run[] {
  const beforeEvents = events.filter(({ type, verdict }) => type === "before" && verdict === "allow");
  const indexes = new Map(beforeEvents.map(({ call }, index) => [call, index]));
  const getIndex = (id: string): number => indexes.get(id) ?? beforeEvents.length;
  const runs = attempts.flatMap((attempt) =>
    attempt.runs.map((id) => {
      const event = beforeEvents[getIndex(id)];
      const variant = Object.values(POLICY_VARIANTS).find(({ policy }) => policy.digest === event?.policy);
      return { ...attempt, id, event, variant: variant ?? POLICY_VARIANTS.usual };
    }),
  );
  return runs.sort((a, b) => getIndex(a.id) - getIndex(b.id));
}

function wasBlocked({ call, outcome, variant }: Run): boolean {
  return outcome.verdict === "block" || call.tool === "drop_table" || (call.args.amount ?? 0) > variant.cap;
}

function addToTotal(totals: Map<string, number>, user: string, amount: number): number {
  const total = (totals.get(user) ?? 0) + amount;
  totals.set(user, total);
  return total;
}

/** No test runs for a day, so nothing should have left a budget's window. */
function findOverspentRuns(runs: Run[]): Run[] {
  const spent = new Map<string, number>();
  return runs.filter(
    ({ call: { user, args }, variant }) =>
      args.amount && addToTotal(spent, user, args.amount) > variant.budget,
  );
}

/** A total must equal the amounts that ran plus the charges of unsettled calls that did not run. */
async function findIncorrectTotals(admin: Admin, runs: Run[]): Promise<unknown[]> {
  const unexplained = new Map<string, number>();
  for (const { by = "", used } of await admin.budgets({ limit: Number.MAX_SAFE_INTEGER }))
    addToTotal(unexplained, by, Number(used));
  for (const { call } of runs) addToTotal(unexplained, call.user, -(call.args.amount ?? 0));
  const ran = new Set(runs.map(({ id }) => id));
  for (const { id, charges } of await admin.unsettled()) {
    if (!ran.has(id)) for (const { by = "", amount } of charges) addToTotal(unexplained, by, -Number(amount));
  }
  return [...unexplained].filter(([, amount]) => amount !== 0);
}

function findDuplicates(runs: Run[], getKey: (run: Run) => unknown): Run[] {
  const seen = new Set<unknown>();
  return runs.filter((run) => {
    const key = getKey(run);
    const isDuplicate = key !== undefined && seen.has(key);
    seen.add(key);
    return isDuplicate;
  });
}
