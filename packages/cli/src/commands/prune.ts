import { attributionOptions, readAttribution } from "../operations/options.ts";
import { formatTimestamp, parseTimestamp } from "../operations/time.ts";
import { defineCommand } from "../runtime/command.ts";
import { formatCount, print, printJson } from "../runtime/output.ts";
import { withProgress } from "../runtime/progress.ts";
import { targetOptions, withAdmin } from "../runtime/target.ts";

export default defineCommand({
  description:
    "Delete old events and expired state permanently. The remaining log still verifies, and no total is removed.",
  options: {
    before: {
      value: "TIME",
      required: true,
      parse: parseCutoff,
      help: "delete what is older than this, such as 90d or 2027-01-04",
    },
    ...attributionOptions,
    ...targetOptions,
  },
  examples: ["checkrein prune --before 90d"],
  async run(options) {
    const { before } = options;
    const removed = await withAdmin(options, { access: "write" }, (admin) =>
      withProgress({ label: "Pruning" }, () => admin.prune({ before, ...readAttribution(options) })),
    );
    const amounts = `${formatCount(removed.events, "event")} and ${formatCount(removed.entries, "entry", "entries")} of state`;
    if (options.json) printJson({ before, ...removed });
    else print(`Deleted ${amounts} from before ${formatTimestamp(before)}.`);
  },
});

/** Either error would delete the whole log. */
function parseCutoff(text: string): number {
  if (/^[\d.]+m$/i.test(text))
    throw new Error(`"${text}" could be minutes or months. Use s, h, d or w, as in 90d.`);
  const time = parseTimestamp(text);
  if (time > Date.now()) throw new Error(`${text} is in the future.`);
  return time;
}
