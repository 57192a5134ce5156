import type { Admin, KillScope, KillSwitch } from "@checkrein/core";
import { formatScope, readScope, scopeOptions } from "../operations/kill-scope.ts";
import { printList } from "../operations/list-output.ts";
import { attributionOptions, readAttribution } from "../operations/options.ts";
import { formatTimestamp } from "../operations/time.ts";
import { defineCommand } from "../runtime/command.ts";
import { UsageError } from "../runtime/exit.ts";
import { print, printJson, printWarning } from "../runtime/output.ts";
import { formatTarget, type TargetValues, targetOptions, withAdmin } from "../runtime/target.ts";

export default defineCommand({
  description:
    "Block calls in every process, and void their pending approvals. A handler that is already running is not stopped.",
  options: {
    ...scopeOptions,
    list: { help: "list the switches that are on" },
    ...attributionOptions,
    ...targetOptions,
  },
  examples: [
    'checkrein kill --tool issue_refund --note "Refunds are being doubled."',
    "checkrein kill --tenant acme",
    "checkrein kill --all",
    "checkrein kill --list",
  ],
  async run(options) {
    const { tenant, agent, user, tool, all, list, json } = options;
    if (list) {
      if (tenant || agent || user || tool || all)
        throw new UsageError("--list sets no switch, so it takes no name and no --all.");
      return printSwitches(
        await withAdmin(options, { access: "read" }, (admin) => admin.killSwitches()),
        options,
      );
    }
    const scope = readScope(options);
    await withAdmin(options, { access: "write" }, async (admin) => {
      await admin.kill({ ...scope, ...readAttribution(options) });
      if (json) printJson({ killed: scope });
      else print(`The kill switch is on for ${formatScope(scope)}, in ${formatTarget(options)}.`);
      if (all || (await hasLoggedCall(admin, scope))) return;
      printWarning(
        `The log has no call for ${formatScope(scope)}. Names match exactly, so check the spelling.`,
      );
    });
  },
});

/** The switch is already on, so a failed query must not fail the command. */
function hasLoggedCall(admin: Admin, scope: KillScope): Promise<boolean> {
  return admin.events({ ...scope, type: "before", limit: 1, newest: true }).then(
    (events) => events.length > 0,
    () => true,
  );
}

function printSwitches(switches: KillSwitch[], { json, ...target }: TargetValues & { json: boolean }): void {
  printList(switches, {
    json,
    target,
    emptyMessage: "No kill switch is on",
    columns: {
      STOPS: formatScope,
      SINCE: (killSwitch) => formatTimestamp(killSwitch.time),
      BY: (killSwitch) => killSwitch.by,
      NOTE: (killSwitch) => killSwitch.note,
    },
  });
  for (const { warning } of switches) if (warning) printWarning(warning);
}
