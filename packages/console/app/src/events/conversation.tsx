import type { AuditEvent } from "@checkrein/core";
import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { queries } from "../api/queries.ts";
import { Preview } from "../ui/data.tsx";
import { Section } from "../ui/page.tsx";
import { Loaded } from "../ui/states.tsx";
import { Code, Text } from "../ui/text.tsx";
import { Time } from "../ui/time.tsx";
import { getEventsPath, useView } from "./filters.ts";
import { Verdict } from "./verdict.tsx";

const ADJACENT_EVENT_COUNT = 30;

/** The calls before and after `around` in its conversation. */
export function Conversation({ around }: { around: AuditEvent }): ReactNode {
  const { filters, before } = useView();
  // Conversation ids are unique only within one tenant and user.
  const { tenant, conversation, user, cursor } = around;
  const filter = { tenant, conversation, user, limit: ADJACENT_EVENT_COUNT };
  const enabled = conversation !== undefined;
  const earlier = useQuery({ ...queries.events({ ...filter, before: cursor, newest: true }), enabled });
  const later = useQuery({ ...queries.events({ ...filter, after: cursor }), enabled });
  if (!enabled) return null;

  const renderCalls = (events: AuditEvent[]): ReactNode => (
    <ol className="conversation">
      {selectLatestPerCall(events.filter((event) => event.tenant === tenant)).map((event) => (
        <li key={event.call} className="row" aria-current={event.call === around.call}>
          <Verdict event={event} />
          <div>
            <Link className="row-link" href={getEventsPath({ ...filters, before, open: event.call })}>
              <Code>{event.tool}</Code>
            </Link>{" "}
            <Preview value={event.args} />
            <small>
              <Text>{event.input}</Text>
            </small>
          </div>
          <Time at={event.time} />
        </li>
      ))}
    </ol>
  );
  return (
    <Section title="The conversation">
      <Loaded query={earlier}>
        {(first) => (
          <Loaded query={later}>{(last) => renderCalls([...first.events, around, ...last.events])}</Loaded>
        )}
      </Loaded>
      <Link href={getEventsPath({ tenant, conversation, user })}>All events of this conversation</Link>
    </Section>
  );
}

/** Returns each call's latest approval or verdict event. */
function selectLatestPerCall(events: AuditEvent[]): AuditEvent[] {
  const calls = new Map<string | undefined, AuditEvent>();
  for (const event of events) {
    if (event.type !== "before" && event.type !== "observed" && event.type !== "approval") continue;
    // An answer's event has no `input` or `args`.
    const { input, args } = calls.get(event.call) ?? {};
    calls.set(event.call, { input, args, ...event });
  }
  return Array.from(calls.values());
}
