// For `learn`: collects the sources of each argument's values.
import { isDeepStrictEqual } from "node:util";
import { guessRisk, REDACTED, type Scalar, visitSelection } from "@checkrein/core/internal/authoring";
import type { CheckedCall } from "@checkrein/core/internal/engine";
import { LRUCache } from "lru-cache";
import type { Entry } from "../records/entry.ts";
import { ConversationValues, type Occurrences, toSelectorText } from "./conversation-values.ts";

/** Losing a conversation only prevents a proposal. */
const MAX_CHARACTER_COUNT = 32 * 2 ** 20;
const MAX_OPEN_CALL_COUNT = 20_000;
/** Beyond these counts, a tool's arguments or their sources have no fixed form. */
const MAX_ARGUMENT_COUNT = 200;
const MAX_GROUP_COUNT = 2000;
/** Quantities match a source by coincidence, so a number counts only if it is named like an id. */
const ID_NAME = /(?:id|number|account)s?$/i;

/** Values that occurred in the same sources. */
export interface ValueGroup extends Occurrences {
  valueCount: number;
}

/** By argument path. `undefined` once one of its values has had no source. */
export type ArgumentGroups = Map<string, Map<string, ValueGroup> | undefined>;

export class SourceCollector {
  readonly #groupsByTool = new Map<string, ArgumentGroups>();
  /** Not `max`, with which the cache refills its preallocated arrays each time that it becomes empty. */
  readonly #openCalls = new LRUCache<string, CheckedCall>({
    maxSize: MAX_OPEN_CALL_COUNT,
    sizeCalculation: () => 1,
  });
  readonly #conversations = new LRUCache<string, { values: ConversationValues }>({
    maxSize: MAX_CHARACTER_COUNT,
    sizeCalculation: ({ values }) => values.characterCount,
  });
  /** A transcript's end names only its conversation. */
  readonly #transcriptKeys = new Map<string | undefined, string>();

  /** Returns nothing if the record does not show all of the tool's arguments. */
  getArguments(agent: string, tool: string): ArgumentGroups | undefined {
    const groups = this.#groupsByTool.get(JSON.stringify([agent, tool]));
    return groups && groups.size <= MAX_ARGUMENT_COUNT && !groups.has("") ? groups : undefined;
  }

  add(entry: Entry): void {
    if (entry.type === "end") {
      this.#conversations.delete(this.#transcriptKeys.get(entry.conversation) ?? "");
      this.#transcriptKeys.delete(entry.conversation);
      return;
    }
    const { type, verdict, outcome, result, cut, error, checkedCall, call: id = "" } = entry;
    const call = checkedCall ?? (type === "after" ? this.#openCalls.get(id) : undefined);
    if (!call) return;
    const { tenant, user, conversation, turn } = call;
    const key = JSON.stringify([tenant, user, conversation, conversation ? undefined : (turn ?? id)]);
    const values = this.#conversations.get(key)?.values ?? new ConversationValues();
    if (entry.missingFields) this.#transcriptKeys.set(conversation, key);

    if (checkedCall) {
      values.addUserTexts(call);
      // An approved call has two such events, and its values count again only if a reviewer edited them.
      const isTraced = isDeepStrictEqual(this.#openCalls.get(id)?.args, call.args);
      if ((verdict === "allow" || verdict === "ask") && !isTraced) this.#traceArguments(entry, call, values);
    }
    if (verdict === "ask" || (type === "before" && verdict === "allow")) this.#openCalls.set(id, call);
    else if (outcome !== "paused") this.#openCalls.delete(id);
    const hasResult = result !== undefined && cut?.result === undefined && error === undefined;
    if (verdict === "allow" && outcome === "succeeded" && hasResult) values.addResult(call, result);
    // The cache measures only a value that is new to it.
    this.#conversations.set(key, { values });
  }

  #traceArguments({ cut }: Entry, call: CheckedCall, values: ConversationValues): void {
    const toolKey = JSON.stringify([call.agent, call.tool]);
    const groupsByArgument: ArgumentGroups = this.#groupsByTool.get(toolKey) ?? new Map();
    this.#groupsByTool.set(toolKey, groupsByArgument);
    // The empty path stands for all the arguments.
    if (cut?.args !== undefined || (call.risk ?? guessRisk(call.tool)) === "low")
      groupsByArgument.set("", undefined);
    if (!this.getArguments(call.agent, call.tool)) return;
    visitSelection(call.args, [], {
      onScalar(value, path) {
        const argument = toSelectorText(path);
        const groups = groupsByArgument.has(argument) ? groupsByArgument.get(argument) : new Map();
        const isTraced =
          groups &&
          isTraceable(argument, value) &&
          countValue(groups, values.findOccurrences(value, call.context));
        groupsByArgument.set(argument, isTraced ? groups : undefined);
      },
    });
  }
}

function isTraceable(argument: string, value: Scalar): boolean {
  if (argument.includes("*")) return false;
  return typeof value === "string"
    ? !value.includes(REDACTED)
    : Number.isInteger(value) && ID_NAME.test(argument);
}

/** Returns false if the value has no source. */
function countValue(groups: Map<string, ValueGroup>, occurrences: Occurrences): boolean {
  const { isFromUser, contextPaths, fields } = occurrences;
  if (!isFromUser && contextPaths.length + Object.keys(fields).length === 0) return false;
  const key = JSON.stringify(occurrences);
  groups.set(key, { ...occurrences, valueCount: (groups.get(key)?.valueCount ?? 0) + 1 });
  return groups.size <= MAX_GROUP_COUNT;
}
