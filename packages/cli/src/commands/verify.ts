import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { Checkpoint, Verification } from "@checkrein/core";
import writeFileAtomic from "write-file-atomic";
import { readJsonFile } from "../operations/json-file.ts";
import { defineCommand } from "../runtime/command.ts";
import { EXIT, UsageError } from "../runtime/exit.ts";
import {
  colorize,
  escapeUnprintable,
  formatCount,
  print,
  printJson,
  printWarning,
} from "../runtime/output.ts";
import { withProgress } from "../runtime/progress.ts";
import { readTarget, targetOptions, withAdmin, withStore } from "../runtime/target.ts";

export default defineCommand({
  description:
    "Check that no event was edited, removed or reordered. A checkpoint also detects a truncated tail or a rewritten log.",
  options: {
    checkpoint: { value: "FILE", help: "check against a saved checkpoint" },
    save: {
      value: "FILE",
      help: "save a checkpoint if the log verifies; one already there is checked first",
    },
    ...targetOptions,
  },
  examples: ["checkrein verify", "checkrein verify --checkpoint monday.json --save tuesday.json"],
  async run({ checkpoint, save, json, ...target }) {
    // Replacing an unchecked checkpoint would destroy the only evidence of truncation.
    const paths = [checkpoint, save && existsSync(save) ? save : undefined];
    const files = [...new Set(paths.flatMap((path) => (path ? [resolve(path)] : [])))];
    const [first, second] = (await Promise.all(
      files.map((file) => readJsonFile(file, "a checkpoint")),
    )) as Checkpoint[];

    const result = await withAdmin(target, { access: "read" }, (admin) =>
      withProgress({ label: "Verifying" }, async (onProgress) => {
        const verification = await admin.verify(first, onProgress);
        return verification.ok && second !== undefined ? admin.verify(second, onProgress) : verification;
      }),
    );
    if (result.ok && save) await saveCheckpoint(save, result.checkpoint);

    if (json) printJson(result);
    else printOutcome(result, files.length > 0, save);
    if (!result.ok) await recordFailure(readTarget(target).store);
    return result.ok ? EXIT.ok : EXIT.failed;
  },
});

/** Makes the console show the failure. A gateway stores its own result. */
async function recordFailure(location: string | undefined): Promise<void> {
  if (location === undefined) return;
  const { recordVerification } = await import("@checkrein/gateway");
  await withStore(location, "write", recordVerification).catch((error: Error) =>
    printWarning(`The failure was not stored for the console: ${error.message}`),
  );
}

async function saveCheckpoint(file: string, checkpoint: Checkpoint): Promise<void> {
  try {
    await writeFileAtomic(file, `${JSON.stringify(checkpoint)}\n`);
  } catch (error) {
    throw new UsageError(
      `The log verifies, but ${file} cannot be written (${(error as NodeJS.ErrnoException).code}).`,
    );
  }
}

function printOutcome({ problem, events, checkpoint }: Verification, compared: boolean, save?: string): void {
  if (problem) {
    print(`${colorize("red", "The log does not verify.")} ${escapeUnprintable(problem.message)}`);
    if (save) print("No checkpoint was saved.");
    return;
  }
  const size = `${formatCount(events, "event")} in ${formatCount(checkpoint.heads.length, "chain")}`;
  print(`${colorize("green", "The log verifies")}${compared ? " against the checkpoint" : ""}: ${size}.`);
  if (save)
    print(
      `Saved a checkpoint to ${escapeUnprintable(save)}. Keep it where the store's writers cannot change it.`,
    );
}
