import { recordAction } from "../audit/events.ts";
import { toLoggedId } from "../audit/logged-id.ts";
import { RequestError } from "../model/errors.ts";
import type { KillSwitch } from "../model/state.ts";
import { persistKilledApproval, type StoredApproval, WAITING_PREFIX } from "../state/approvals/record.ts";
import { KILL_PREFIX, setKillSwitch } from "../state/kill-switch.ts";
import type { Admin } from "./admin.ts";
import { RECORD_PAGE_SIZE } from "./approval-list.ts";
import type { AdminContext } from "./context.ts";
import { getUnknownNameWarning, requireExactNames } from "./kill-scope.ts";
import { collectValues, iterateEntries, iterateEntryPages } from "./pages.ts";
import { parseAttribution, parseKillScope } from "./requests.ts";

/** The approvals are void from the moment of the kill. This only gives each its `voided` event. */
export async function persistKilledApprovals({ store, transact }: AdminContext, by: string): Promise<void> {
  const pages = iterateEntryPages<StoredApproval>(store, WAITING_PREFIX, { pageSize: RECORD_PAGE_SIZE });
  for await (const page of pages) {
    // An approval whose summary is truncated can be megabytes long, so it has a transaction of its own.
    const groups = [
      page.filter(({ abridged }) => !abridged),
      ...page.filter(({ abridged }) => abridged).map((summary) => [summary]),
    ];
    for (const group of groups) {
      await transact((tx) => {
        for (const summary of group) persistKilledApproval(tx, summary, by);
      });
    }
  }
}

export function createKillSwitchMethods(
  context: AdminContext,
): Pick<Admin, "kill" | "resume" | "killSwitches"> {
  const { store, transact } = context;
  const readSwitches = (): Promise<KillSwitch[]> =>
    collectValues(iterateEntries<KillSwitch>(store, KILL_PREFIX), (record) => ({ ...record }));

  return {
    async kill(request) {
      const scope = parseKillScope(request);
      const attribution = parseAttribution(request);
      await requireExactNames(context, scope);
      await transact((tx) => {
        setKillSwitch(tx, scope, {
          ...scope,
          ...(scope.tenant && { tenant: toLoggedId(scope.tenant) }),
          ...attribution,
          time: tx.now,
        });
        recordAction(tx, { action: "kill", ...scope, ...attribution });
      });
      await persistKilledApprovals(context, attribution.by);
    },

    async resume(request) {
      const scope = parseKillScope(request);
      const attribution = parseAttribution(request);
      // Completes the log if the kill was interrupted.
      await persistKilledApprovals(context, attribution.by);
      // A user's switch may have been set with the original id, or with its logged form.
      const aliases = (await readSwitches()).flatMap(({ tenant, user }) =>
        user !== undefined &&
        toLoggedId(user) === toLoggedId(scope.user) &&
        tenant === toLoggedId(scope.tenant)
          ? { tenant, user }
          : [],
      );
      await transact((tx) => {
        const wasOn = (aliases.length > 0 ? aliases : [scope]).map((alias) => setKillSwitch(tx, alias));
        if (!wasOn.includes(true)) throw new RequestError("not_found", "That kill switch is not on.");
        recordAction(tx, { action: "resume", ...scope, ...attribution });
      });
    },

    async killSwitches() {
      const switches = await readSwitches();
      for (const killSwitch of switches) {
        const warning = await getUnknownNameWarning(context, killSwitch);
        if (warning) killSwitch.warning = warning;
        if (killSwitch.user) killSwitch.user = toLoggedId(killSwitch.user);
      }
      return switches;
    },
  };
}
