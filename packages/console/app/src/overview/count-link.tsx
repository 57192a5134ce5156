import type { Statistic } from "@checkrein/core";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { type Filters, getEventsPath } from "../events/filters.ts";
import type { Period } from "./time-ranges.ts";

interface Props {
  statistic: Statistic;
  period: Period;
  filters?: Filters;
  className?: string;
  children: ReactNode;
}

/** Links a number to exactly the events that it counts. */
export function CountLink({ statistic, period, filters, ...props }: Props): ReactNode {
  const [since, until] = [period.since, period.until].map((time) => new Date(time).toISOString());
  return <Link href={getEventsPath({ statistic, ...filters, since, until })} {...props} />;
}
