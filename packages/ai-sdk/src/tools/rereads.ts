import type { Identity } from "@checkrein/core";
import { deriveKey } from "@checkrein/core/adapter";
import type { ToolResultPart } from "ai";
import { listParts, type Messages } from "../history.ts";
import { resolveTurn } from "../identity.ts";
import { setOutputHooks } from "../output.ts";

const digestOutput = (output: ToolResultPart["output"]): string => deriveKey(Reflect.get(output, "value"));

/**
 * Returns true when an identical call in this turn had an output that `messages` no longer contains, as
 * after `prepareStep` pruned it. It also tracks this call's output, for the next identical call.
 */
export function detectReread(
  toolName: string,
  input: unknown,
  messages: Messages,
  identity: Identity,
): boolean {
  const { outputDigests } = resolveTurn(messages, identity);
  const callDigest = deriveKey(toolName, input);
  setOutputHooks(input, { onModelOutput: (output) => outputDigests.set(callDigest, digestOutput(output)) });

  const previousDigest = outputDigests.get(callDigest);
  if (previousDigest === undefined) return false;
  const isVisible = listParts(messages, "tool-result").some(
    (result) => result.toolName === toolName && digestOutput(result.output) === previousDigest,
  );
  // One missing output justifies one reread, even in a batch of identical calls.
  if (!isVisible) outputDigests.delete(callDigest);
  return !isVisible;
}
