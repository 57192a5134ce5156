import { type ReactNode, useEffect, useState } from "react";
import { getGatewayTime } from "../api/request.ts";
import { formatClock, formatDay, formatTimestamp } from "../format.ts";

export function useNow(intervalMs: number): number {
  const [now, setNow] = useState(getGatewayTime);
  useEffect(() => {
    const timer = setInterval(() => setNow(getGatewayTime()), intervalMs);
    return () => clearInterval(timer);
  }, [intervalMs]);
  return now;
}

/** Shows local time, with the date unless it is today. */
export function Time({ at }: { at: number }): ReactNode {
  const date = new Date(at);
  const isToday = date.toDateString() === new Date().toDateString();
  return (
    <time dateTime={date.toISOString()} title={formatTimestamp(at)} className={isToday ? undefined : "dated"}>
      {isToday ? formatClock(at) : `${formatDay(at)}, ${formatClock(at)}`}
    </time>
  );
}
