import { formatScope, readScope, scopeOptions } from "../operations/kill-scope.ts";
import { attributionOptions, readAttribution } from "../operations/options.ts";
import { defineCommand } from "../runtime/command.ts";
import { print, printJson } from "../runtime/output.ts";
import { formatTarget, targetOptions, withAdmin } from "../runtime/target.ts";

export default defineCommand({
  description:
    "Turn off one kill switch, named as it was set. --all turns off the global switch, and leaves narrower ones on.",
  options: { ...scopeOptions, ...attributionOptions, ...targetOptions },
  examples: ["checkrein resume --tool issue_refund"],
  async run(options) {
    const scope = readScope(options);
    const stillOn = await withAdmin(options, { access: "write" }, async (admin) => {
      await admin.resume({ ...scope, ...readAttribution(options) });
      return admin.killSwitches();
    });
    if (options.json) return printJson({ resumed: scope, stillOn });
    print(`The kill switch is off for ${formatScope(scope)}, in ${formatTarget(options)}.`);
    if (stillOn.length > 0) print(`Still stopped: ${stillOn.map(formatScope).join(", ")}.`);
  },
});
