// Evaluates a reviewer's edit when it is submitted. This only spares a valid request: the release decides.
import type { CheckedCall, Violation } from "../model/call.ts";
import { RequestError } from "../model/errors.ts";
import type { Plan } from "../policy/plan.ts";
import { compilePolicy, type Policy } from "../policy/policy.ts";
import type { PolicyDefinition } from "../policy/schema.ts";
import { getSqlAnalyzer } from "../policy/sql/analyzer.ts";
import { getExplanation } from "../policy/violations.ts";
import { REDACTED } from "../redaction/redact.ts";
import type { ApprovalRecord } from "../state/approvals/record.ts";
import { Changes } from "../store/changes.ts";
import type { Transaction } from "../store/store.ts";
import { toCanonicalJson } from "../util/json.ts";
import { CallContext } from "./call-context.ts";
import { PathTable } from "./path-table.ts";
import { releasePendingCall } from "./reservation.ts";
import { StoredRuleState } from "./rule-state.ts";

/** A snapshot outlives its approval by up to this long, so that a busy policy's is seldom written. */
const SNAPSHOT_RENEWAL_MS = 24 * 60 * 60_000;

const getSnapshotKey = (digest: string): string => `approval-policy:${digest}`;

/**
 * Stores the policy for an admin that has none, until `approval` can no longer be edited. The marker contains the
 * time until which it is stored, and spares each approval a read of the definition.
 */
export function savePolicySnapshot(tx: Transaction, policy: Policy, approval: ApprovalRecord): void {
  const key = getSnapshotKey(policy.digest);
  const markerKey = `${key}:saved`;
  if ((tx.get<number>(markerKey) ?? 0) >= approval.expiresAt) return;
  const prunableAfter = approval.expiresAt + SNAPSHOT_RENEWAL_MS;
  tx.set(markerKey, prunableAfter, "while-room", prunableAfter);
  tx.set(key, JSON.parse(JSON.stringify(policy.definition)), "while-room", prunableAfter);
}

function readPolicySnapshot(
  tx: Transaction,
  { agent, tool, eligibility }: ApprovalRecord,
): Policy | undefined {
  const definition = eligibility.policy && tx.get<PolicyDefinition>(getSnapshotKey(eligibility.policy));
  if (!definition) return undefined;
  try {
    const policy = compilePolicy(definition);
    policy.getPlan(agent, tool);
    return policy;
  } catch {
    // Another version stored a rule that this one cannot compile.
    return undefined;
  }
}

/** Throws a `RequestError` if a rule blocks `edited`. Without `adminPolicy`, it uses the policy of the request. */
export function requireAllowedEdit(
  tx: Transaction,
  adminPolicy: Policy | undefined,
  previous: ApprovalRecord,
  edited: ApprovalRecord,
): void {
  const policy = adminPolicy ?? readPolicySnapshot(tx, previous);
  const plan = policy?.getPlan(edited.agent, edited.tool);
  if (!policy || plan?.mode !== "block") return;
  const violationsBefore = listViolations(tx, policy, previous);
  const violation = listViolations(tx, policy, edited).find((each, index) => {
    // Without the parser, this process cannot evaluate a query.
    if (each?.rule === "sql" && !getSqlAnalyzer()) return false;
    if (!each || mayReadStaleContext(plan, each, previous, edited)) return false;
    return !(violationsBefore[index] && mayLackInput(each, previous));
  });
  if (violation) throw new RequestError("invalid", explainRejectedEdit(violation));
}

/** Returns each check's violation. A check that needs the caller's file system has none. */
function listViolations(tx: Transaction, policy: Policy, record: ApprovalRecord): (Violation | undefined)[] {
  const { id, agent, tool, tenant, user, conversation, channel, input, args, edit = args } = record;
  const { context: callContext, turn, risk } = record.eligibility;
  const identity = { tenant, user, conversation, turn, channel, input, context: callContext, loops: false };
  const call: CheckedCall = { ...identity, agent, tool, risk, args: edit };
  const context = new CallContext(policy, id, call, { records: false });
  const discarded = new Changes(tx.now, tx);
  releasePendingCall(discarded, record);
  const state = new StoredRuleState(discarded, context, { hasApproval: true });
  return context.plan.checks.map(({ check }) => {
    context.paths = new PathTable({});
    const verdict = check(context.createBindings(discarded), state);
    return verdict && "rule" in verdict && !context.paths.missingPaths ? verdict : undefined;
  });
}

/** A record is redacted and lacks the user's messages, either of which can fail a rule that the real call passes. */
function mayLackInput({ rule }: Violation, { args, input, eligibility }: ApprovalRecord): boolean {
  const isRedacted = JSON.stringify([args, input, eligibility.context]).includes(REDACTED);
  return isRedacted || eligibility.keyAliases !== undefined || rule === "provenance";
}

/** `enrich` looks values up by the arguments. An edit that only changes numbers is taken to leave them as they are. */
function mayReadStaleContext(
  plan: Plan,
  { rule }: Violation,
  previous: ApprovalRecord,
  edited: ApprovalRecord,
): boolean {
  if (!previous.eligibility.isEnriched) return false;
  const readsContext =
    rule === "provenance" ||
    plan.amount?.variables.has("context") ||
    plan.clauses.some((clause) => clause.rule === rule && clause.expression.variables.has("context"));
  const [before, after] = [previous, edited].map(({ args }) =>
    toCanonicalJson(JSON.parse(JSON.stringify(args, (_, value) => (typeof value === "number" ? 0 : value)))),
  );
  return readsContext && before !== after;
}

/** A violation's reason is written for the model, so its advice on what to do next is left out. */
function explainRejectedEdit(violation: Violation): string {
  const sentences = getExplanation(violation)
    .split(/(?<=[.!?]) /)
    .filter((sentence, index) => index === 0 || !/tell the user|try (it )?again/i.test(sentence));
  const reason = sentences.join(" ").replace(/(?<![.!?])$/, ".");
  return `The policy would block this edit, so the call is still pending as it was. ${reason}`;
}
