import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { ChartColumn } from "lucide-react";
import type { ReactNode } from "react";
import { Link, useSearchParams } from "wouter";
import { queries, STATS_POLL_INTERVAL_MS } from "../api/queries.ts";
import { getGatewayTime, getJson } from "../api/request.ts";
import { isActiveAdminKey } from "../keys/status.ts";
import { useSession } from "../shell/session.ts";
import { Card, Page } from "../ui/page.tsx";
import { Empty, Loaded, Notice } from "../ui/states.tsx";
import { BlockedCalls } from "./blocked-calls.tsx";
import { Budgets } from "./budgets.tsx";
import { Chart } from "./chart.tsx";
import { Integrity } from "./integrity.tsx";
import { Rules } from "./rules.tsx";
import { createBuckets, TIME_RANGES } from "./time-ranges.ts";
import { Totals } from "./totals.tsx";

export function OverviewPage(): ReactNode {
  const { tenants } = useSession();
  const [search] = useSearchParams();
  const timeRanges = Object.entries(TIME_RANGES);
  const timeRange = timeRanges.find(([name]) => name === search.get("last"))?.[1] ?? TIME_RANGES["24h"];
  const query = useQuery({
    queryKey: ["overview", timeRange.ms],
    // The period is kept with its counts, so that each link selects the same events.
    async queryFn() {
      const until = getGatewayTime() + 1;
      const period = { since: until - timeRange.ms, until };
      return { period, step: timeRange.step, stats: await getJson<"stats">("/v1/stats", period) };
    },
    placeholderData: keepPreviousData,
    refetchInterval: STATS_POLL_INTERVAL_MS,
  });
  return (
    <Page
      title="Overview"
      description="What your agents tried, and what was blocked."
      actions={
        <nav className="segments" aria-label="Period">
          {timeRanges.map(([name, option]) => (
            <Link key={name} href={`/?last=${name}`} replace aria-current={option === timeRange}>
              {option.label}
            </Link>
          ))}
        </nav>
      }
    >
      {useSession().id === "link" && <AdminKeyPrompt />}
      <Loaded query={query}>
        {({ stats, period, step }) => (
          <>
            <Totals stats={stats} period={period} />
            <Card title={`Calls by ${step}`} actions={stats.calls > 0 && <Legend />}>
              {stats.calls > 0 ? (
                <Chart buckets={createBuckets(period, step)} byHour={stats.byHour} />
              ) : (
                <Empty icon={ChartColumn} title={`No calls in the last ${timeRange.label}`}>
                  <p hidden={tenants !== undefined}>
                    An agent connects with <code>connectGuard</code> and its key from{" "}
                    <Link href="/agents">Agents</Link>.
                  </p>
                </Empty>
              )}
            </Card>
            {stats.calls > 0 && <BlockedCalls stats={stats} period={period} />}
            <Rules stats={stats} period={period} />
          </>
        )}
      </Loaded>
      <div className="pair">
        <Budgets />
        {!tenants && <Integrity />}
      </div>
    </Page>
  );
}

function AdminKeyPrompt(): ReactNode {
  const keys = useQuery(queries.keys).data?.keys;
  if (!keys || keys.some((key) => isActiveAdminKey(key))) return null;
  return (
    <Notice tone="plain" action={<Link href="/keys">Create a key</Link>}>
      You signed in with a single-use link. Create an admin key, so that you can sign in again.
    </Notice>
  );
}

function Legend(): ReactNode {
  return (
    <p className="legend">
      <i className="allowed" /> Allowed <i className="blocked" /> Blocked
    </p>
  );
}
