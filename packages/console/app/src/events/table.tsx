import type { AuditEvent, Json } from "@checkrein/core";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { formatDuration, toSentenceCase } from "../format.ts";
import { Preview } from "../ui/data.tsx";
import { Code, Text } from "../ui/text.tsx";
import { Time } from "../ui/time.tsx";
import { Verdict } from "./verdict.tsx";

interface Props {
  label: string;
  /** Oldest first, as the gateway sends them. The newest is shown at the top. */
  events: AuditEvent[];
  linkTo: (event: AuditEvent) => string;
}

export function EventTable({ label, events, linkTo }: Props): ReactNode {
  return (
    <table className="events" aria-label={label}>
      <thead>
        <tr>
          {["Time", "Verdict", "Event", "Call", "Reason", "Agent", "User"].map((name) => (
            <th key={name} className={name.toLowerCase()}>
              {name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {events.toReversed().map((event) => (
          <tr key={event.hash} className="row">
            <td className="time muted">
              <Time at={event.time} />
            </td>
            <td className="verdict">
              <Verdict event={event} />
            </td>
            <td className="event muted">{toSentenceCase(event.type)}</td>
            <td className="call">
              <Link className="row-link" href={linkTo(event)}>
                {event.tool ? <Code>{event.tool}</Code> : "Operator"}
              </Link>{" "}
              <Preview value={event.type === "admin" ? getSubject(event) : (event.args ?? event.callArgs)} />
            </td>
            <td className="reason">
              <ReasonCell event={event} />
            </td>
            <td className="agent">
              <Text>{event.agent}</Text>
            </td>
            <td className="user muted">
              <Text>{[event.tenant, event.user].filter(Boolean).join(" · ")}</Text>
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function ReasonCell({ event }: { event: AuditEvent }): ReactNode {
  const { rule, ruleName, by, outcome, durationMs } = event;
  if (rule) return <Code>{ruleName ?? rule}</Code>;
  const status = outcome && durationMs !== undefined ? `${outcome}, ${formatDuration(durationMs)}` : outcome;
  return (
    <span className={outcome === "failed" ? "failed" : "muted"}>
      <Text>{by ? `by ${by}` : status}</Text>
    </span>
  );
}

/** Returns a readable subject for an `admin` event, in preference to an id. */
function getSubject({ data, note }: AuditEvent): Json | undefined {
  return note ?? data?.name ?? data?.workflow;
}
