// A record that lacks a source can only make `provenance` stricter, so only its violations are uncertain.
import type { Plan } from "@checkrein/core/internal/authoring";
import type { Entry } from "../records/entry.ts";
import type { Decision } from "./pending-call.ts";
import type { Scope } from "./replay-store.ts";

/** In `Scope.missingSources`, beside the ids of tool sources. */
const USER_TEXT = "user";

function isIncomplete({ cut, scrubbed }: Entry, field: string): boolean {
  return cut?.[field] !== undefined || scrubbed?.includes(field) === true;
}

/** A log has each turn's `input`, and only the number of messages that led to no call. */
export function trackUserText(entry: Entry, scope: Scope): void {
  const { earlierMessageCount } = entry;
  const hasUnloggedMessages = earlierMessageCount !== undefined && earlierMessageCount >= scope.turns.size;
  if (hasUnloggedMessages || isIncomplete(entry, "input")) scope.missingSources.add(USER_TEXT);
}

export function markSourcesMissing({ resultSources }: Plan, scope: Scope): void {
  for (const { id } of resultSources) scope.missingSources.add(id);
}

/** If a `provenance` rule made `decision`, returns what the record lacks of that rule's sources. */
export function explainMissingSource(
  plan: Plan,
  entry: Entry,
  scope: Scope,
  decision: Decision,
  { hasGap }: { hasGap: boolean },
): string | undefined {
  const rule = plan.provenance.find(({ place }) => place.path === decision.place?.path);
  if (!rule) return undefined;
  const explain = (cause: string): string => `${rule.place.path} found no source, but ${cause}.`;
  for (const source of rule.sources) {
    if (source.kind === "context") {
      if (entry.missingFields?.includes("context")) return explain("the transcript has no context");
      if (isIncomplete(entry, "context")) return explain("the context is incomplete in the log");
    } else if (scope.wasEvicted)
      return explain("the conversation was evicted to save memory. Raise --memory");
    else if (hasGap) return explain("the conversation may have begun in the part of the log that is missing");
    else if (source.kind === "tool" && scope.missingSources.has(source.id))
      return explain("the record lacks all or part of a result that it trusts");
    else if (source.kind === "user" && scope.missingSources.has(USER_TEXT))
      return explain("the log lacks some of the user's messages");
  }
  return undefined;
}
