import { X } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { navigate } from "wouter/use-browser-location";
import { listToolNames } from "../agents/tools.tsx";
import { queries } from "../api/queries.ts";
import { toSentenceCase } from "../format.ts";
import { useSession, useUnrestrictedQuery } from "../shell/session.ts";
import { Select } from "../ui/fields.tsx";
import { FilterInput } from "../ui/filter-input.tsx";
import { Code } from "../ui/text.tsx";
import { type Filters, getEventsPath, parseView, TIME_RANGES } from "./filters.ts";
import { TimestampFilter } from "./timestamp-filter.tsx";

const VERDICTS = { "": "Any", allow: "Allow", block: "Block", ask: "Ask", withhold: "Withhold" };
const TIME_RANGE_OPTIONS = {
  "": "Any time",
  ...Object.fromEntries(Array.from(TIME_RANGES, ([name, { label }]) => [name, label])),
  between: "Between…",
};
/** Filters that only links set. They have no input field. */
const LINK_ONLY_FILTERS = [
  "statistic",
  "rule",
  "ruleName",
  "warning",
  "type",
  "conversation",
  "call",
] as const;

const CHIP_LABELS: Filters = { ruleName: "Rule name", statistic: "Counted as" };

export function FilterBar({ filters }: { filters: Filters }): ReactNode {
  const { tenants } = useSession();
  const agents = useUnrestrictedQuery(queries.agents).data?.agents ?? [];
  const suggestions = {
    agent: agents.map(({ name }) => name),
    tool: listToolNames(agents),
    tenant: tenants ?? [],
    user: [],
  };
  const updateFilters = (changes: Filters): void =>
    navigate(getEventsPath({ ...parseView(location.search).filters, ...changes }), { replace: true });
  const between = Boolean(filters.since ?? filters.until);

  function selectTimeRange(choice: string): void {
    // Both fields start with a time, so that typing only a date selects the whole day.
    const getTimeToday = (hour: number, minute: number): string =>
      new Date(new Date().setHours(hour, minute, 0, 0)).toISOString();
    if (choice === "between")
      updateFilters({ last: "", since: getTimeToday(0, 0), until: getTimeToday(23, 59) });
    else updateFilters({ last: choice, since: "", until: "" });
  }

  return (
    <search className="filters" aria-label="Filter events">
      <FilterInput
        label="Search"
        type="search"
        placeholder="An id, an address or words from the request"
        value={filters.search ?? ""}
        onChange={(search) => updateFilters({ search })}
      />
      {(["agent", "tool", "tenant", "user"] as const).map((name) => (
        <FilterInput
          key={name}
          label={toSentenceCase(name)}
          value={filters[name] ?? ""}
          suggestions={suggestions[name]}
          onChange={(value) => updateFilters({ [name]: value })}
        />
      ))}
      <Select
        label="Verdict"
        options={VERDICTS}
        value={filters.verdict ?? ""}
        onChange={({ target }) => updateFilters({ verdict: target.value })}
      />
      <Select
        label="Time"
        options={TIME_RANGE_OPTIONS}
        value={between ? "between" : (filters.last ?? "")}
        onChange={({ target }) => selectTimeRange(target.value)}
      />
      {between && (
        <>
          <TimestampFilter
            label="From"
            value={filters.since}
            onChange={(since) => updateFilters({ since })}
          />
          <TimestampFilter
            label="Until"
            value={filters.until}
            onChange={(until) => updateFilters({ until })}
          />
        </>
      )}
      {LINK_ONLY_FILTERS.filter((name) => filters[name]).map((name) => (
        <Link key={name} className="button chip" href={getEventsPath({ ...filters, [name]: "" })}>
          <span className="visually-hidden">Remove the filter </span>
          {CHIP_LABELS[name] ?? toSentenceCase(name)}{" "}
          <Code>{name === "statistic" && filters[name] === "refused" ? "blocked" : filters[name]}</Code>
          <X />
        </Link>
      ))}
      {Object.keys(filters).length > 0 && (
        <Link className="button quiet" href="/events">
          Clear
        </Link>
      )}
    </search>
  );
}
