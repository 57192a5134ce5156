import type { AuditEvent } from "@checkrein/core";
import { useQuery } from "@tanstack/react-query";
import { SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { getApprovalPath, queries } from "../api/queries.ts";
import { DecidingLine } from "../policy/deciding-line.tsx";
import { StoredPolicySection } from "../policy/files.tsx";
import { useUnrestrictedQuery } from "../shell/session.ts";
import { Data } from "../ui/data.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { Section } from "../ui/page.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { Code } from "../ui/text.tsx";
import { ValueSources } from "../ui/value-sources.tsx";
import { Caller, UserRequest } from "./caller.tsx";
import { Conversation } from "./conversation.tsx";
import { getEventsPath } from "./filters.ts";
import { Timeline } from "./timeline.tsx";
import { Verdict } from "./verdict.tsx";

/** Shows one event without its call: an operator's action, or the event at which verification failed. */
export function EventDrawer({ cursor, onClose }: { cursor: string; onClose: () => void }): ReactNode {
  const query = useQuery(queries.events({ cursor }));
  const title = query.data?.events[0]?.type === "admin" ? "An operator’s action" : "Event";
  return (
    <Dialog drawer title={title} onClose={onClose}>
      <Loaded query={query}>
        {({ events: [event] }) =>
          event ? (
            <>
              <Caller
                of={event}
                more={{
                  Tool: event.tool && <Code>{event.tool}</Code>,
                  Call: event.call && <Link href={getEventsPath({ open: event.call })}>Open the call</Link>,
                }}
              />
              <Timeline events={[event]} />
              {event.policy && event.previousPolicy && (
                <>
                  <StoredPolicySection title="New policy" digest={event.policy} />
                  <StoredPolicySection title="Previous policy" digest={event.previousPolicy} />
                </>
              )}
            </>
          ) : (
            <NotInLog noun="event" />
          )
        }
      </Loaded>
    </Dialog>
  );
}

function NotInLog({ noun }: { noun: string }): ReactNode {
  return (
    <Empty icon={SearchX} title={`The log has no such ${noun}`}>
      <p>It may have been pruned.</p>
    </Empty>
  );
}

/** Returns the call's verdict event or, while it is pending, its approval request. */
const findDecision = (events: AuditEvent[]): AuditEvent | undefined =>
  events.findLast(({ type }) => type === "before" || type === "observed") ?? events[0];

export function CallDrawer({ call, onClose }: { call: string; onClose: () => void }): ReactNode {
  const query = useQuery(queries.events({ call }));
  const decision = findDecision(query.data?.events ?? []);
  const title = decision && (
    <>
      <Code>{decision.tool}</Code> <Verdict event={decision} />
    </>
  );
  return (
    <Dialog drawer title={title ?? "Call"} onClose={onClose}>
      <Loaded query={query}>
        {({ events }) =>
          decision ? <Call key={call} decision={decision} events={events} /> : <NotInLog noun="call" />
        }
      </Loaded>
    </Dialog>
  );
}

function Call({ decision, events }: { decision: AuditEvent; events: AuditEvent[] }): ReactNode {
  const { approval, input, args, context, cut } = decision;
  return (
    <>
      <Caller
        of={decision}
        more={{ Approval: approval && <Link href={getApprovalPath(approval)}>Open the approval</Link> }}
      />
      <UserRequest input={input} />
      {args !== undefined && (
        <Section title={cut?.args ? "Arguments, truncated in the log" : "Arguments"}>
          <Data value={args} />
        </Section>
      )}
      <ValueSources sources={decision.sources} args={args} />
      {context !== undefined && (
        <Section title="Context">
          <Data value={context} />
        </Section>
      )}
      <Section title="What happened">
        <Timeline events={events} />
      </Section>
      <PolicyLine event={events.findLast(({ place }) => place) ?? decision} />
      <Conversation around={decision} />
    </>
  );
}

/** An allowed call has no `place`, so the line that declares its tool is shown. */
function PolicyLine({ event }: { event: AuditEvent }): ReactNode {
  const declaration = `agents.${event.agent}.declared_tools.${event.tool}`;
  const digest = event.place || event.rule ? undefined : event.policy;
  const declared = useUnrestrictedQuery(queries.storedPolicy(digest, declaration)).data?.place;
  const place = event.place ?? (digest ? declared : undefined);
  return (
    place && (
      <Section title="The policy line that decided">
        <DecidingLine place={place} digest={event.policy} />
      </Section>
    )
  );
}
