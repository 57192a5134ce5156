import type { Stats } from "@checkrein/core";
import type { ReactNode } from "react";
import { formatCompact, formatCount, formatNumber, formatShare, HOUR } from "../format.ts";
import { CountLink } from "./count-link.tsx";
import type { Bucket } from "./time-ranges.ts";

const MAX_LABEL_COUNT = 7;

/** Returns a round number, at least `value`, whose half is also round. */
function getAxisMax(value: number): number {
  const unit = 10 ** Math.floor(Math.log10(Math.max(value, 1)));
  const steps = unit === 1 ? [2, 4, 6, 8] : [1, 2, 3, 4, 6, 8];
  return (steps.find((step) => step * unit >= value) ?? 10) * unit;
}

export function Chart({ buckets, byHour }: { buckets: Bucket[]; byHour: Stats["byHour"] }): ReactNode {
  const columns = buckets.map((bucket) => ({ ...bucket, calls: 0, refused: 0 }));
  for (const { hour, calls, refused } of byHour) {
    const column = columns.findLast(({ since }) => since < hour + HOUR);
    if (!column) continue;
    column.calls += calls;
    column.refused += refused;
  }
  const axisMax = getAxisMax(Math.max(...columns.map(({ calls }) => calls)));
  const labelEvery = Math.ceil(columns.length / MAX_LABEL_COUNT);
  return (
    <div className="chart">
      <div className="scale" aria-hidden>
        {[axisMax, axisMax / 2, 0].map((mark) => (
          <span key={mark}>{formatCompact(mark)}</span>
        ))}
      </div>
      <ol aria-label="Calls over time">
        {columns.map(({ label, calls, refused, ...period }, i) => (
          <li key={i} data-label={i % labelEvery === 0 ? label : undefined}>
            <div className="column" style={{ height: `${(100 * calls) / axisMax}%` }}>
              {calls > refused && <i className="allowed" style={{ flexGrow: calls - refused }} />}
              {refused > 0 && <i className="blocked" style={{ flexGrow: refused }} />}
            </div>
            <p className={i < columns.length / 2 ? "tip" : "tip leftward"}>
              <strong>{label}</strong>{" "}
              {calls === 0 ? (
                "No calls"
              ) : (
                <>
                  <CountLink statistic="calls" period={period}>
                    {formatCount(calls, "call")}
                  </CountLink>{" "}
                  <span>
                    <CountLink statistic="refused" period={period}>
                      {formatNumber(refused)}
                    </CountLink>{" "}
                    blocked ({formatShare(refused, calls)})
                  </span>
                </>
              )}
            </p>
          </li>
        ))}
      </ol>
    </div>
  );
}
