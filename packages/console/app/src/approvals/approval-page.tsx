import type { Approval, ApprovalStatus } from "@checkrein/core";
import { useQuery } from "@tanstack/react-query";
import { ArrowLeft } from "lucide-react";
import { type ReactNode, useMemo, useRef } from "react";
import { Link } from "wouter";
import { getApprovalPath, queries } from "../api/queries.ts";
import { Caller, UserRequest } from "../events/caller.tsx";
import { Conversation } from "../events/conversation.tsx";
import { getEventsPath } from "../events/filters.ts";
import { RuleWarnings } from "../events/rule-details.tsx";
import { formatNumber } from "../format.ts";
import { DecidingLine } from "../policy/deciding-line.tsx";
import { useSession } from "../shell/session.ts";
import { Data } from "../ui/data.tsx";
import { escapeHidden, hasHidden } from "../ui/hidden-characters.ts";
import { findMixedScriptWord } from "../ui/mixed-scripts.ts";
import { Card, Page, Section } from "../ui/page.tsx";
import { Loaded, Notice, type Tone } from "../ui/states.tsx";
import { Code, Text } from "../ui/text.tsx";
import { Time } from "../ui/time.tsx";
import { ValueSources } from "../ui/value-sources.tsx";
import { AnswerForm } from "./answer-form.tsx";
import { Changes } from "./changes.tsx";
import { History, Stages } from "./progress.tsx";
import { TimeLeft } from "./time-left.tsx";

const LONG_ARGUMENTS_LENGTH = 1500;

const STATUS_NOTICES: Record<Exclude<ApprovalStatus, "pending">, [Tone, string]> = {
  approved: ["good", "Approved. The call has not run yet."],
  used: ["good", "Approved, and released to the agent."],
  rejected: ["bad", "Rejected. The call did not run."],
  expired: ["plain", "Expired. The call did not run."],
  voided: ["plain", "Voided. The call did not run."],
};

export function ApprovalPage({ id }: { id: string }): ReactNode {
  const query = useQuery(queries.approval(id));
  return (
    <Page
      title="Approval"
      actions={
        <Link className="button" href="/approvals">
          <ArrowLeft />
          All approvals
        </Link>
      }
    >
      <Loaded query={query}>{(approval) => <Review approval={approval} />}</Loaded>
    </Page>
  );
}

function Review({ approval }: { approval: Approval }): ReactNode {
  const { id, tool, status, input, reason, place, createdAt, expiresAt } = approval;
  const requestEvent = useQuery(queries.events({ call: id, verdict: "ask", limit: 1 })).data?.events[0];
  const { isReviewer } = useSession();
  // Receives the focus after an answer, because the focused button is unmounted.
  const outcome = useRef<HTMLDivElement>(null);
  return (
    <div className="review">
      <Card title={<Code>{tool}</Code>} actions={status === "pending" && <TimeLeft until={expiresAt} />}>
        <div className="stack padded">
          <Caller of={approval} more={{ Requested: <Time at={createdAt} /> }} />
          <UserRequest input={input} />
          <Section title="Why it needs approval">
            <p>
              <Text>{reason}</Text>
            </p>
            {approval.values && <Data value={approval.values} />}
            <RuleWarnings warnings={approval.warnings} />
          </Section>
          <Arguments approval={approval} />
          <Edit approval={approval} />
          <ValueSources sources={approval.sources} args={approval.args} />
          <Stages approval={approval} />
          <History approval={approval} />
        </div>
        {/* Not sticky, so that a reviewer must scroll past every argument to reach Approve. */}
        <div ref={outcome} className="stack padded answer" tabIndex={-1} aria-live="polite">
          {status !== "pending" && <StatusNotice approval={approval} notice={STATUS_NOTICES[status]} />}
          {(status === "pending" || status === "approved") && isReviewer && (
            <AnswerForm
              approval={approval}
              onAnswered={() => outcome.current?.focus({ preventScroll: true })}
            />
          )}
          {status === "pending" && !isReviewer && (
            <Notice tone="plain">Answering requires a reviewer key.</Notice>
          )}
        </div>
      </Card>
      <aside className="stack">
        {place && (
          <Section title="The policy line that requires approval">
            <DecidingLine place={place} digest={requestEvent?.policy} />
          </Section>
        )}
        {requestEvent && <Conversation around={requestEvent} />}
        <Link href={getEventsPath({ call: id, open: id })}>Open this call in Events</Link>
      </aside>
    </div>
  );
}

function Arguments({ approval: { args, revision } }: { approval: Approval }): ReactNode {
  const { length, hidden, mixedWord } = useMemo(() => {
    const strings: string[] = [];
    const { length } = JSON.stringify(args, (name, value) => {
      strings.push(name, typeof value === "string" ? value : "");
      return value;
    });
    const text = strings.join(" ");
    return { length, hidden: hasHidden(text), mixedWord: findMixedScriptWord(text) };
  }, [args]);
  return (
    <Section title={revision > 0 ? "Arguments, as a reviewer edited them" : "Arguments"}>
      {hidden && <Notice tone="warn">These contain invisible characters, shown below as code points.</Notice>}
      {mixedWord && (
        <Notice tone="warn">
          The word <Code>{mixedWord}</Code> mixes alphabets, so it may imitate another word.
        </Notice>
      )}
      {length > LONG_ARGUMENTS_LENGTH && (
        <Notice tone="plain">These are long: {formatNumber(length)} characters, all shown below.</Notice>
      )}
      <Data value={args} />
    </Section>
  );
}

function Edit({ approval: { args, originalArgs, history = [] } }: { approval: Approval }): ReactNode {
  const editors = new Set(history.flatMap(({ action, by }) => (action === "edited" ? by : [])));
  const title = `Changed from the original request${editors.size > 0 ? ` by ${[...editors].join(", ")}` : ""}`;
  return originalArgs && <Changes title={escapeHidden(title)} before={originalArgs} after={args} />;
}

function StatusNotice({
  approval,
  notice: [tone, text],
}: {
  approval: Approval;
  notice: [Tone, string];
}): ReactNode {
  const next = useQuery(queries.pendingApprovals).data?.approvals.find(({ id }) => id !== approval.id);
  return (
    <Notice tone={tone} action={next && <Link href={getApprovalPath(next.id)}>Next pending →</Link>}>
      <strong>{text}</strong> <Text>{approval.voided}</Text>
    </Notice>
  );
}
