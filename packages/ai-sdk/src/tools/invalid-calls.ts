// The SDK responds to an invalid call itself, without invoking any hook of a tool.
import { NO_SUCH_TOOL, parseArguments } from "@checkrein/core/adapter";
import { getErrorMessage } from "@checkrein/core/internal";
import type { ContentPart, ToolSet } from "ai";
import type { Messages } from "../history.ts";
import { markTurnEnding } from "../output.ts";
import { listToolLayers } from "./governed-tool.ts";

/** Records the calls in `content` that name an unknown tool or fail schema validation. */
export async function recordInvalidCalls(
  tools: ToolSet,
  messages: Messages,
  content: readonly ContentPart<ToolSet>[],
): Promise<void> {
  for (const part of content) {
    if (part.type !== "tool-call" || !part.invalid || part.providerExecuted) continue;
    const { toolName, toolCallId, error } = part;
    const isKnownTool = Object.hasOwn(tools, toolName);
    // An unknown tool has no guard, so the first governed tool supplies the guard and the identity.
    const [layer] = (isKnownTool ? [tools[toolName]] : Object.values(tools)).flatMap(listToolLayers);
    const { args } = parseArguments(part.input);
    const reason = isKnownTool ? getErrorMessage(error) : NO_SUCH_TOOL;
    const outcome = await layer?.recordInvalidCall({ toolName, toolCallId, input: args }, messages, reason);
    if (outcome?.endsTurn) markTurnEnding(error);
  }
}
