import type { Stats } from "@checkrein/core";
import type { ReactNode } from "react";
import { formatNumber, formatShare } from "../format.ts";
import { Card } from "../ui/page.tsx";
import { Code } from "../ui/text.tsx";
import { Bars } from "./bars.tsx";
import { CountLink } from "./count-link.tsx";
import type { Period } from "./time-ranges.ts";

export function BlockedCalls({ stats, period }: { stats: Stats; period: Period }): ReactNode {
  const maxCallCount = stats.byTool.reduce((max, { calls }) => Math.max(max, calls), 1);
  const byRule = stats.byRule.map(({ rule, refused }) => {
    const link = { statistic: "refused", period, filters: { rule } } as const;
    return {
      id: rule,
      label: (
        <CountLink {...link}>
          <Code>{rule}</Code>
        </CountLink>
      ),
      figure: (
        <>
          <CountLink {...link}>{formatNumber(refused)}</CountLink> · {formatShare(refused, stats.calls)} of
          calls
        </>
      ),
      parts: { blocked: refused / stats.refused },
    };
  });
  const byTool = stats.byTool.map(({ tool, calls, refused }) => {
    const link = { period, filters: { tool } };
    return {
      id: tool,
      label: (
        <CountLink {...link} statistic="calls">
          <Code>{tool}</Code>
        </CountLink>
      ),
      figure: (
        <>
          <CountLink {...link} statistic="refused">
            {formatNumber(refused)}
          </CountLink>{" "}
          of{" "}
          <CountLink {...link} statistic="calls">
            {formatNumber(calls)}
          </CountLink>{" "}
          · {formatShare(refused, calls)}
        </>
      ),
      parts: { blocked: refused / maxCallCount, allowed: (calls - refused) / maxCallCount },
    };
  });
  return (
    <div className="pair">
      <Card title="Blocked, by rule">
        <Bars bars={byRule} emptyText="No call was blocked in this period." />
      </Card>
      <Card title="Blocked, by tool">
        <Bars bars={byTool} emptyText="No tool was called in this period." />
      </Card>
    </div>
  );
}
