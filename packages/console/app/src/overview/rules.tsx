import type { Stats } from "@checkrein/core";
import type { ReactNode } from "react";
import { formatNumber } from "../format.ts";
import { Card } from "../ui/page.tsx";
import { Code, Text } from "../ui/text.tsx";
import { type Bar, Bars } from "./bars.tsx";
import { CountLink } from "./count-link.tsx";
import type { Period } from "./time-ranges.ts";

/** The calls that each named rule blocked, and that each rule in `warn` mode would have blocked. */
export function Rules({
  stats: { byRuleName, byWarning },
  period,
}: {
  stats: Stats;
  period: Period;
}): ReactNode {
  if (byRuleName.length === 0 && byWarning.length === 0) return null;
  const maxRefusedCount = byRuleName[0]?.refused ?? 1;
  const maxCallCount = byWarning[0]?.calls ?? 1;
  const blockBars = byRuleName.map(
    ({ refused, ...filters }): Bar => ({
      id: JSON.stringify(filters),
      label: <RuleLabel name={filters.ruleName} {...filters} />,
      figure: (
        <CountLink statistic="refused" period={period} filters={filters}>
          {formatNumber(refused)}
        </CountLink>
      ),
      parts: { blocked: refused / maxRefusedCount },
    }),
  );
  const warningBars = byWarning.map(
    ({ calls, allowed, ...filters }): Bar => ({
      id: JSON.stringify(filters),
      label: <RuleLabel name={filters.warning} {...filters} />,
      figure: (
        <>
          <CountLink statistic="calls" period={period} filters={filters}>
            {formatNumber(calls)}
          </CountLink>
          , of which{" "}
          <CountLink statistic="calls" period={period} filters={{ ...filters, verdict: "allow" }}>
            {formatNumber(allowed)}
          </CountLink>{" "}
          allowed
        </>
      ),
      parts: { blocked: (calls - allowed) / maxCallCount, allowed: allowed / maxCallCount },
    }),
  );
  return (
    <div className="pair">
      <Card title="Blocked, by named rule">
        <Bars bars={blockBars} emptyText="No named rule blocked a call in this period." />
      </Card>
      <Card title="Would be blocked, by rule in warn mode">
        <Bars bars={warningBars} emptyText="No rule in warn mode would have blocked a call in this period." />
      </Card>
    </div>
  );
}

function RuleLabel({ name, agent, tool }: Record<"name" | "agent" | "tool", string>): ReactNode {
  return (
    <>
      <Code>{name}</Code>{" "}
      <small>
        <Text>{`${tool} of ${agent}`}</Text>
      </small>
    </>
  );
}
