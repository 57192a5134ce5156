import type { UnsettledCall } from "@checkrein/core";
import { printList } from "../operations/list-output.ts";
import { attributionOptions, readAttribution, tenantFilter } from "../operations/options.ts";
import { formatTimestamp } from "../operations/time.ts";
import { defineCommand } from "../runtime/command.ts";
import { UsageError } from "../runtime/exit.ts";
import { escapeUnprintable, print, printJson } from "../runtime/output.ts";
import { type TargetValues, targetOptions, withAdmin } from "../runtime/target.ts";

export default defineCommand({
  description:
    "List the calls whose outcome is unknown, or settle one. A running call may be in flight, or its process may have died.",
  usage: "[id]",
  options: {
    done: { help: "it took effect: keep its charges and commit its transition" },
    notDone: { help: "it did not take effect: release its charges and its transition" },
    tenant: tenantFilter,
    ...attributionOptions,
    ...targetOptions,
  },
  examples: ["checkrein settle", 'checkrein settle ID --not-done --note "The bank has no such refund."'],
  async run(options, [id]) {
    const { done, notDone, tenant, json } = options;
    if (id === undefined) {
      if (done || notDone) throw new UsageError("Name the call to settle. `checkrein settle` lists them.");
      return printCalls(
        await withAdmin(options, { access: "read" }, (admin) => admin.unsettled({ tenant })),
        options,
      );
    }
    if (tenant !== undefined)
      throw new UsageError("--tenant filters the list, so it cannot be used with a call's id.");
    if (done === notDone) throw new UsageError("Specify the outcome with either --done or --not-done.");
    await withAdmin(options, { access: "write" }, (admin) =>
      admin.settle(id, { done, ...readAttribution(options) }),
    );
    if (json) printJson({ settled: id, done });
    else
      print(
        `Settled ${escapeUnprintable(id)} as ${done ? "done" : "not done, and released its reservations"}.`,
      );
  },
});

function printCalls(calls: UnsettledCall[], { json, ...target }: TargetValues & { json: boolean }): void {
  printList(calls, {
    json,
    target,
    emptyMessage: "No call is unsettled",
    optionalColumns: ["TENANT"],
    columns: {
      ID: (call) => call.id,
      STARTED: (call) => formatTimestamp(call.startedAt),
      STATUS: (call) => call.status,
      AGENT: (call) => call.agent,
      TENANT: (call) => call.tenant,
      USER: (call) => call.user,
      TOOL: (call) => call.tool,
      RESERVED: formatReservations,
    },
  });
}

function formatReservations({ charges, moves }: UnsettledCall): string {
  const reservations = [
    ...charges.map(({ amount, limit, by }) => `${amount} of ${limit}${by === undefined ? "" : ` for ${by}`}`),
    ...moves.map(({ workflow, key, from, to }) => `${workflow} ${key} from ${from} to ${to}`),
  ];
  return reservations.join("; ") || "its idempotency key";
}
