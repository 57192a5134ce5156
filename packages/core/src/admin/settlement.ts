import { recordAction } from "../audit/events.ts";
import { RequestError } from "../model/errors.ts";
import type { UnsettledCall } from "../model/state.ts";
import { releaseApproval } from "../state/approvals/record.ts";
import { finishIdempotencyRecord } from "../state/idempotency.ts";
import { IN_FLIGHT_PREFIX, type InFlightCall, isCallActive, settleCall } from "../state/in-flight-calls.ts";
import type { Admin } from "./admin.ts";
import type { AdminContext } from "./context.ts";
import { collectValues, iterateEntries } from "./pages.ts";
import { parseAttribution, validateUnsettledQuery } from "./requests.ts";

export function createSettlementMethods({
  store,
  transact,
}: AdminContext): Pick<Admin, "unsettled" | "settle"> {
  return {
    async unsettled(query = {}) {
      validateUnsettledQuery(query);
      const after = query.after && IN_FLIGHT_PREFIX + query.after;
      return collectValues(
        iterateEntries<InFlightCall>(store, IN_FLIGHT_PREFIX, { after }),
        toUnsettledCall,
        query.limit,
      );
    },

    async settle(id, { done, ...request }) {
      if (typeof done !== "boolean") throw new RequestError("invalid", "`done` must be true or false.");
      const attribution = parseAttribution(request);
      await transact((tx) => {
        const call = tx.get<InFlightCall>(IN_FLIGHT_PREFIX + id);
        if (!call) throw new RequestError("not_found", `There is no unsettled call ${id}.`);
        settleCall(tx, call, done);
        if (call.wasApproved) releaseApproval(tx, id);
        // An ended call has finished its key, which pruning may since have freed for another call.
        if (call.claim && isCallActive(call))
          finishIdempotencyRecord(tx, call.claim, done ? "done" : "not done");
        const { agent, tool, tenant, user } = call;
        recordAction(tx, {
          action: "settle",
          call: id,
          agent,
          tool,
          tenant,
          user,
          ...attribution,
          data: { done },
        });
      });
    },
  };
}

function toUnsettledCall(call: InFlightCall): UnsettledCall {
  const { id, agent, tool, tenant, user, conversation, startedAt } = call;
  const status = call.status as UnsettledCall["status"];
  const charges = call.charges.map(({ limit, by, amount }) => ({ limit, by, amount }));
  const moves = call.moves.map(({ workflow, key, from, to }) => ({ workflow, key, from, to }));
  return { id, status, agent, tool, tenant, user, conversation, startedAt, charges, moves };
}
