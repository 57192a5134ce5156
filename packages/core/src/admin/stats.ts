import type { Store, Tally } from "../store/store.ts";
import type { Counts, Stats } from "./admin.ts";
import type { AdminContext } from "./context.ts";
import { APPROVAL_REQUEST, isCounted, iterateUnreleasedTallies, STATISTICS } from "./counted-events.ts";
import { countBlocksByRuleName, countWarnings } from "./rule-stats.ts";

export async function computeStats(
  context: AdminContext,
  query: Parameters<Store["tally"]>[0],
): Promise<Stats> {
  const stored = await context.store.tally(query);
  const tallies = stored.filter(({ type }) => type === "before" || type === "after" || type === "observed");
  if (stored.some(({ verdict }) => verdict === APPROVAL_REQUEST.verdict)) {
    for await (const tally of iterateUnreleasedTallies(context, query)) tallies.push(tally);
  }
  const sum = tallies.reduce(addTally, createCounts());
  const getShare = (refused: number): number => (sum.calls === 0 ? 0 : refused / sum.calls);
  return {
    ...sum,
    refusedShare: getShare(sum.refused),
    byRule: groupCounts(tallies, "rule").flatMap(({ rule, refused }) =>
      refused > 0 ? [{ rule, refused, share: getShare(refused) }] : [],
    ),
    byRuleName: countBlocksByRuleName(tallies),
    byWarning: countWarnings(tallies),
    byTool: groupCounts(tallies, "tool"),
    byAgent: groupCounts(tallies, "agent"),
    byHour: groupCounts(tallies, "hour").sort((a, b) => a.hour - b.hour),
  };
}

const createCounts = (): Counts => ({ calls: 0, refused: 0, warned: 0, withheld: 0 });

function addTally(sum: Counts, tally: Tally): Counts {
  for (const statistic of STATISTICS) if (isCounted(statistic, tally)) sum[statistic] += tally.count;
  return sum;
}

function groupCounts<Field extends "tool" | "agent" | "hour" | "rule">(
  tallies: readonly Tally[],
  field: Field,
): (Counts & Record<Field, NonNullable<Tally[Field]>>)[] {
  const sums = new Map<Tally[Field], Counts>();
  for (const tally of tallies) {
    const value = tally[field];
    if (value === undefined) continue;
    const sum = sums.get(value);
    if (sum) addTally(sum, tally);
    else sums.set(value, addTally(createCounts(), tally));
  }
  const rows = Array.from(sums, ([value, sum]) => ({ [field]: value, ...sum }));
  return rows.sort((a, b) => b.refused - a.refused || b.calls - a.calls) as ReturnType<
    typeof groupCounts<Field>
  >;
}
