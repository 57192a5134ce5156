import { getErrorMessage } from "@checkrein/core/internal/messages";
import { eraseToolResult } from "./hosts/claude-transcript.ts";
import { type BatchEvent, type HookInput, type Host, readString } from "./hosts/host.ts";

/** Starts the text that replaces a result when the hook fails. */
export const UNCHECKED_RESULT =
  "The call ran, and its result is withheld because Checkrein could not check it.";

const MAX_CAUSE_LENGTH = 1000;

/** The model and the user both read it. */
export function describeFailure(error: unknown, { hasRun }: { hasRun: boolean }): string {
  const summary = hasRun ? UNCHECKED_RESULT : "Checkrein could not check this, so it is blocked.";
  const cause = getErrorMessage(error).slice(0, MAX_CAUSE_LENGTH);
  return `${summary} Tell the user to run \`checkrein hook doctor\`. The cause: ${cause}`;
}

/** For a batch whose hook failed. A fork of the session has another id, so only its file can keep these outputs from the model. */
export async function eraseUncheckedOutputs(host: Host, input: HookInput): Promise<void> {
  try {
    const path = readString(input, "transcript_path");
    for (const { call, text, denial } of (host.readEvent("batch", input) as BatchEvent).calls) {
      if (call.id === undefined || denial || text.includes(UNCHECKED_RESULT)) continue;
      // If one result is missing, the others are too, as in a sub-agent's batch.
      if (!(await eraseToolResult(path, call.id).catch(() => true))) return;
    }
  } catch {
    // The next prompt finds these calls open.
  }
}
