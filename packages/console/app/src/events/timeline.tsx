import type { AuditEvent } from "@checkrein/core";
import type { ReactNode } from "react";
import { formatDuration, toSentenceCase } from "../format.ts";
import { Data } from "../ui/data.tsx";
import { Notice } from "../ui/states.tsx";
import { Text } from "../ui/text.tsx";
import { Time } from "../ui/time.tsx";
import { RuleName, RuleValues, RuleWarnings, repeatsWarning } from "./rule-details.tsx";
import { Verdict } from "./verdict.tsx";

export function Timeline({ events }: { events: AuditEvent[] }): ReactNode {
  return (
    <ol className="timeline">
      {events.map((event) => (
        <TimelineEntry key={event.hash} event={event} />
      ))}
    </ol>
  );
}

function TimelineEntry({ event }: { event: AuditEvent }): ReactNode {
  const { type, outcome, durationMs, by, result, cut, scrubbed } = event;
  const violation: Partial<AuditEvent> = repeatsWarning(event) ? {} : event;
  const remarks = [
    outcome &&
      toSentenceCase(outcome) + (durationMs === undefined ? "" : ` after ${formatDuration(durationMs)}`),
    by && `By ${by}`,
    event.warned && "The call was allowed because of warn mode.",
    event.resultUnseen && "Its framework does not show the result, so no after event follows.",
    event.notStarted && "The handler did not start, so the call’s charges, transition and key were released.",
    event.reread && "The model could no longer see the earlier result, so this is not a repeat.",
    event.outerCalls && "An outer guard also governs this call.",
    violation.reason,
    violation.detail,
    event.error,
    event.guidance,
    scrubbed && `Card numbers or secrets were redacted from: ${scrubbed.join(", ")}.`,
  ];
  const data = type === "admin" ? event.data : event.action === "edited" ? event.args : result;
  return (
    <li>
      <header>
        <strong>{toSentenceCase(type)}</strong>
        <Verdict event={event} />
        <RuleName of={event} />
        <Time at={event.time} />
      </header>
      {Array.from(
        new Set(remarks),
        (remark) =>
          remark && (
            <p key={remark}>
              <Text>{remark}</Text>
            </p>
          ),
      )}
      <RuleValues of={violation} />
      <RuleWarnings warnings={event.warnings} />
      {event.note && (
        <blockquote>
          <Text>{event.note}</Text>
        </blockquote>
      )}
      {data !== undefined && <Data value={data} />}
      {event.resolvedPaths && <Data value={{ resolvedPaths: event.resolvedPaths }} />}
      {cut && <Notice tone="plain">Truncated in the log: {Object.keys(cut).join(", ")}.</Notice>}
      <details>
        <summary>The event as recorded</summary>
        <pre className="data value">
          <Text>{JSON.stringify(event, null, 2)}</Text>
        </pre>
      </details>
    </li>
  );
}
