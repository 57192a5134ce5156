import type { BetaContentBlockParam, BetaMessage } from "@anthropic-ai/sdk/resources/beta";
import { type CallOptions, deriveKey } from "@checkrein/core/adapter";
import { AsyncVariable, createId } from "@checkrein/core/internal";
import { getPolicyName, type ToolUse } from "./tools/tool-use.ts";

/** What `runUntilDone` knows of its run, and the runner does not pass to a tool. */
export class RunState {
  endsTurn = false;
  #batch = createId();
  /** The options of the current response's calls, by `tool_use` id. Two guards share them. */
  readonly #optionsById = new Map<string, CallOptions>();
  /** The digest of each call since the history began, oldest first. */
  readonly #callDigests: string[] = [];
  #compactedCount = 0;
  #clearedCount = 0;

  addHistoryBlock(block: BetaContentBlockParam): void {
    if (block.type === "tool_use") this.#callDigests.push(getDigest(block));
    else this.trackCompaction(block);
  }

  /** A compaction block replaces everything before it. One without content has failed. */
  trackCompaction(block: { type: string; content?: unknown }): void {
    if (block.type !== "compaction" || !block.content) return;
    this.#compactedCount = this.#callDigests.length;
    this.#clearedCount = 0;
  }

  /** Context editing clears the oldest results, and reports their number for each request. */
  trackClearedResults({ context_management }: BetaMessage): void {
    const edits = context_management?.applied_edits ?? [];
    this.#clearedCount = Math.max(
      0,
      ...edits.map((edit) => ("cleared_tool_uses" in edit ? edit.cleared_tool_uses : 0)),
    );
  }

  hasCall(toolUse: ToolUse): boolean {
    return this.#optionsById.has(toolUse.id);
  }

  addCall(toolUse: ToolUse): CallOptions {
    let options = this.#optionsById.get(toolUse.id);
    if (options) return options;
    const digest = getDigest(toolUse);
    const lastIndex = this.#callDigests.lastIndexOf(digest);
    options = {
      batch: this.#batch,
      reread: lastIndex >= 0 && lastIndex < this.#compactedCount + this.#clearedCount,
    };
    this.#callDigests.push(digest);
    this.#optionsById.set(toolUse.id, options);
    return options;
  }

  endBatch(): void {
    this.#batch = createId();
    this.#optionsById.clear();
  }
}

export const runStates = new AsyncVariable<RunState>();

function getDigest(toolUse: ToolUse): string {
  return deriveKey(getPolicyName(toolUse), toolUse.input);
}
