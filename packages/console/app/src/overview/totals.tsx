import type { Stats } from "@checkrein/core";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { usePendingCount } from "../approvals/pending-count.ts";
import { formatCount, formatNumber, formatShare } from "../format.ts";
import { CountLink } from "./count-link.tsx";
import type { Period } from "./time-ranges.ts";

export function Totals({ stats, period }: { stats: Stats; period: Period }): ReactNode {
  const pendingCount = usePendingCount();
  const tiles = [
    ["calls", "Calls", `from ${formatCount(stats.byAgent.length, "agent")}`],
    ["refused", "Blocked", `${formatShare(stats.refused, stats.calls)} of calls`],
    ["warned", "Warned", "ran in warn mode"],
    ["withheld", "Withheld", "results not shown to a model"],
  ] as const;
  return (
    <div className="totals">
      {tiles.map(
        ([statistic, name, detail]) =>
          (statistic !== "warned" || stats.warned > 0) && (
            <CountLink key={name} className="card" statistic={statistic} period={period}>
              <span>{name}</span> <strong>{formatNumber(stats[statistic])}</strong> <small>{detail}</small>
            </CountLink>
          ),
      )}
      <Link className="card" href="/approvals">
        <span>Pending</span> <strong>{pendingCount ?? "–"}</strong> <small>approvals</small>
      </Link>
    </div>
  );
}
