import { recordAction } from "../audit/events.ts";
import { RequestError } from "../model/errors.ts";
import type { WorkflowMove } from "../model/state.ts";
import type { Policy } from "../policy/policy.ts";
import {
  applyTransition,
  getHistoryKey,
  getHistoryPrefix,
  isWorkflowStateLost,
  type WorkflowRecord,
} from "../state/workflows.ts";
import type { Store, Transaction } from "../store/store.ts";
import type { Admin, HistoryQuery, WorkflowState } from "./admin.ts";
import type { AdminContext } from "./context.ts";
import { parseAttribution, parseWorkflowKey, validateHistoryQuery } from "./requests.ts";

const HISTORY_PAGE_SIZE = 1000;

export function createWorkflowMethods({
  store,
  transact,
  policy,
}: AdminContext): Pick<Admin, "workflow" | "setWorkflow"> {
  function readRecord(tx: Transaction, name: string, entry: string): Partial<WorkflowRecord> {
    if (isWorkflowStateLost(tx, entry)) return {};
    return tx.get<WorkflowRecord>(entry) ?? { state: policy?.getWorkflow(name)?.initial };
  }

  return {
    async workflow(name, key, query = {}) {
      if (policy) requireKnownWorkflow(policy, name);
      const entry = parseWorkflowKey(name, key);
      validateHistoryQuery(query);
      const { state, held } = await transact((tx) => readRecord(tx, name, entry));
      return { state, held: held && { ...held }, ...(await readHistory(store, entry, query)) };
    },

    async setWorkflow(name, key, { state, ...request }) {
      if (typeof state !== "string" || state === "")
        throw new RequestError("invalid", "`state` must name a state.");
      if (policy) requireKnownWorkflow(policy, name, state);
      const entry = parseWorkflowKey(name, key);
      const { by, note } = parseAttribution(request);
      await transact((tx) => {
        const { state: from, held, tenant: owner } = readRecord(tx, name, entry);
        const tenant = owner ?? undefined;
        if (held) {
          throw new RequestError(
            "conflict",
            `Call ${held.call} has reserved a transition on that key. Settle it first.`,
          );
        }
        applyTransition(tx, entry, { from, to: state, time: tx.now, by, tenant, request: note });
        recordAction(tx, { action: "set_workflow", tenant, by, note, data: { workflow: name, key, state } });
      });
    },
  };
}

async function readHistory(
  store: Store,
  entry: string,
  { after = 0, limit = Infinity }: HistoryQuery,
): Promise<Pick<WorkflowState, "history" | "next">> {
  const prefix = getHistoryPrefix(entry);
  const history: WorkflowMove[] = [];
  for (let ordinal = after; ; ) {
    const page = await store.list<WorkflowMove>(prefix, {
      after: getHistoryKey(entry, ordinal),
      limit: HISTORY_PAGE_SIZE,
    });
    for (const [key, move] of page) {
      if (history.length === limit) return { history, next: ordinal };
      history.push({ ...move });
      ordinal = Number(key.slice(prefix.length));
    }
    if (page.length < HISTORY_PAGE_SIZE) return { history };
  }
}

function requireKnownWorkflow(policy: Policy, name: string, state?: string): void {
  const workflow = policy.getWorkflow(name);
  if (!workflow) throw new RequestError("not_found", `The policy has no workflow "${name}".`);
  const states = new Set([workflow.initial, ...Object.entries(workflow.transitions).flat(2)]);
  if (state === undefined || states.has(state)) return;
  throw new RequestError("invalid", `${name} has no state "${state}". It has: ${[...states].join(", ")}.`);
}
