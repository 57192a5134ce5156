import { type EventBody, FILTER_FIELDS } from "../model/event.ts";
import type { EventDraft, EventIndex } from "./store.ts";
import { getWarningNames } from "./warning-names.ts";

export const INDEX_FIELDS = [...FILTER_FIELDS, "warningNames"] as const satisfies (keyof EventIndex)[];

/** Pairs an event's JSON `text` with the fields that a store can filter by. */
export function createEventDraft(event: EventBody, text: string): EventDraft {
  const { type, time, call, agent, tool, tenant, user, conversation, verdict, rule, ruleName } = event;
  const warningNames = getWarningNames(event);
  return {
    type,
    time,
    call,
    agent,
    tool,
    tenant,
    user,
    conversation,
    verdict,
    rule,
    ruleName,
    warningNames,
    text,
  };
}
