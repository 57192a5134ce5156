import type { Admin, StoredPolicy } from "@checkrein/core";
import { formatLocation } from "../authoring/findings.ts";
import { defineCommand } from "../runtime/command.ts";
import { UsageError } from "../runtime/exit.ts";
import { colorize, escapeUnprintable, print, printJson } from "../runtime/output.ts";
import { targetOptions, withAdmin } from "../runtime/target.ts";

const CONTEXT_LINE_COUNT = 2;

export default defineCommand({
  description:
    "Print a policy that a gateway has run, by the digest in an event's `policy`. With --call, print the line that decided a call, as it was then.",
  usage: "[digest]",
  options: { call: { value: "ID", help: "the call whose deciding line to print" }, ...targetOptions },
  examples: ["checkrein policy 3f9a1c07d2b4e865", "checkrein policy --call mk3v9q2ax4f1c09be72d1x001"],
  async run({ call, json, ...target }, [digest]) {
    if ((call === undefined) === (digest === undefined))
      throw new UsageError("Expected either a digest or --call.");
    const policy = await withAdmin(target, { access: "read" }, (admin) =>
      call === undefined ? readPolicy(admin, digest as string) : readDecidingPolicy(admin, call),
    );
    if (json) printJson(policy);
    else if (call === undefined) printFiles(policy);
    else printDecidingLine(policy);
  },
});

async function readPolicy(admin: Admin, digest: string, path?: string): Promise<StoredPolicy> {
  const policy = await admin.policy(digest, { path });
  if (policy) return policy;
  throw new UsageError(`The store has no text for the policy "${digest}". Only a gateway stores it.`);
}

async function readDecidingPolicy(admin: Admin, call: string): Promise<StoredPolicy> {
  const events = (await admin.events({ call })).filter(({ policy }) => policy);
  const event = events.findLast(({ place }) => place) ?? events[0];
  if (!event?.policy) throw new UsageError(`The log has no call "${call}". It may have been pruned.`);
  // Where no rule decided, the tool's declaration did.
  const path =
    event.place?.path ?? (event.rule ? undefined : `agents.${event.agent}.declared_tools.${event.tool}`);
  return readPolicy(admin, event.policy, path);
}

function splitLines(text: string): string[] {
  const lines = text
    .replace(/^\uFEFF+/, "")
    .trimEnd()
    .split(/\r\n?|\n/);
  return lines.map((line) => escapeUnprintable(line.replaceAll("\t", "  ")));
}

function printFiles({ files }: StoredPolicy): void {
  for (const [index, { file, text }] of files.entries()) {
    if (files.length > 1) print(`${index > 0 ? "\n" : ""}${colorize("bold", `# ${file}`)}`);
    print(splitLines(text).join("\n"));
  }
}

function printDecidingLine({ digest, files, place }: StoredPolicy): void {
  const text = files.find(({ file }) => file === place?.file)?.text;
  if (!place?.line || text === undefined) {
    print(escapeUnprintable(`No single line of the policy ${digest} decided this call.`));
    return;
  }
  print(`${colorize("bold", formatLocation(place))} in the policy ${escapeUnprintable(digest)}`);
  for (const [index, line] of splitLines(text).entries()) {
    const distance = Math.abs(index + 1 - place.line);
    if (distance <= CONTEXT_LINE_COUNT)
      print(`${distance ? " " : ">"}${String(index + 1).padStart(5)} | ${line}`);
  }
}
