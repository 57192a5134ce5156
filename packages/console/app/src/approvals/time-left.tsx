import type { ReactNode } from "react";
import { formatDuration, MINUTE, SECOND } from "../format.ts";
import { Badge } from "../ui/states.tsx";
import { useNow } from "../ui/time.tsx";

export function TimeLeft({ until }: { until: number }): ReactNode {
  const remainingMs = until - useNow(SECOND);
  return (
    <span role="timer">
      <Badge tone={remainingMs < 2 * MINUTE ? "bad" : "warn"}>
        {remainingMs < SECOND ? "Expired" : `${formatDuration(remainingMs)} left`}
      </Badge>
    </span>
  );
}
