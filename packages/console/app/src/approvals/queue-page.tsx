import type { Approval, JsonObject } from "@checkrein/core";
import { useQuery } from "@tanstack/react-query";
import { ChevronRight, Inbox } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { useSearch } from "wouter/use-browser-location";
import { getApprovalPath, queries } from "../api/queries.ts";
import { getEventsPath } from "../events/filters.ts";
import { EventTable } from "../events/table.tsx";
import { Preview } from "../ui/data.tsx";
import { Card, Page } from "../ui/page.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { Code, Text } from "../ui/text.tsx";
import { formatProgress, listUnmetStageNames } from "./progress.tsx";
import { TimeLeft } from "./time-left.tsx";

const RECENT_ANSWER_COUNT = 10;

export function QueuePage(): ReactNode {
  const after = new URLSearchParams(useSearch()).get("after") || undefined;
  const pending = useQuery(queries.queuePage(after));
  return (
    <Page title="Approvals" description="Pending calls, oldest first.">
      <div className="card">
        <Loaded query={pending}>
          {({ approvals }) =>
            approvals.length === 0 ? (
              <Empty icon={Inbox} title={after ? "No later approvals" : "No pending approvals"}>
                <p>
                  A call appears here when its tool’s <code>needs_approval</code> rule applies.
                </p>
              </Empty>
            ) : (
              <ol className="queue" aria-label="Pending">
                {approvals.map((approval) => (
                  <PendingRow key={approval.id} approval={approval} />
                ))}
              </ol>
            )
          }
        </Loaded>
        <Paging after={after} next={pending.data?.next} />
      </div>
      <RecentAnswers />
    </Page>
  );
}

function Paging({ after, next }: { after?: string; next?: string }): ReactNode {
  const scrollToTop = (): void => scrollTo(0, 0);
  return (
    (after ?? next) && (
      <footer>
        {next ? "More approvals are pending." : "This is the last page."}
        <div className="actions">
          {after && (
            <Link className="button" href="/approvals" onClick={scrollToTop}>
              Oldest
            </Link>
          )}
          {next && (
            <Link
              className="button"
              href={`/approvals?after=${encodeURIComponent(next)}`}
              onClick={scrollToTop}
            >
              Next
            </Link>
          )}
        </div>
      </footer>
    )
  );
}

/** A preview is truncated, so it starts with the amount and the other numbers. */
function orderForPreview({ args, values }: Approval): JsonObject {
  const amount = args.amount ?? values?.amount;
  const numbers = Object.entries(args).filter(([, value]) => typeof value === "number");
  return { ...(amount !== undefined && { amount }), ...Object.fromEntries(numbers), ...args };
}

function PendingRow({ approval }: { approval: Approval }): ReactNode {
  const { id, tool, input, agent, tenant, user, needed, expiresAt } = approval;
  const unmetStages = listUnmetStageNames(approval).join(", ");
  const details = [
    agent,
    user && `for ${user}`,
    tenant && `in ${tenant}`,
    needed > 1 && `· ${formatProgress(approval)}`,
    unmetStages && `· needs ${unmetStages}`,
  ];
  return (
    <li className="row">
      <div>
        <p className="call">
          <Link className="row-link" href={getApprovalPath(id)}>
            <Code>{tool}</Code>
          </Link>{" "}
          <Preview value={orderForPreview(approval)} />
        </p>
        {input && (
          <p>
            “<Text>{input.slice(0, 300)}</Text>”
          </p>
        )}
        <p className="muted details">
          <Text>{details.filter(Boolean).join(" ")}</Text>
        </p>
      </div>
      <TimeLeft until={expiresAt} />
      <ChevronRight />
    </li>
  );
}

/** Reads the last page of the log, because listing closed approvals would scan all of them. */
function RecentAnswers(): ReactNode {
  const { data } = useQuery(queries.events({ type: "approval", newest: true, limit: 50 }));
  const answers = data?.events.filter(({ verdict }) => verdict !== "ask").slice(-RECENT_ANSWER_COUNT) ?? [];
  return (
    answers.length > 0 && (
      <Card
        title="Recently answered"
        actions={<Link href={getEventsPath({ type: "approval" })}>See all</Link>}
      >
        <EventTable
          label="Answers"
          events={answers}
          linkTo={({ approval = "" }) => getApprovalPath(approval)}
        />
      </Card>
    )
  );
}
