import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Pause, Play, ScrollText, SearchX } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Link } from "wouter";
import { navigate } from "wouter/use-browser-location";
import { LIVE_POLL_INTERVAL_MS } from "../api/queries.ts";
import { getJson } from "../api/request.ts";
import { formatCount } from "../format.ts";
import { Page } from "../ui/page.tsx";
import { Empty, Loaded } from "../ui/states.tsx";
import { CallDrawer, EventDrawer } from "./drawer.tsx";
import { ExportLinks } from "./export-links.tsx";
import { FilterBar } from "./filter-bar.tsx";
import { type Filters, getEventsPath, toQuery, useView } from "./filters.ts";
import { EventTable } from "./table.tsx";

const PAGE_SIZE = 100;

export function EventsPage(): ReactNode {
  const { filters, before, open, event } = useView();
  const [paused, setPaused] = useState(false);
  // Polling stops while a call is open, so that closing it restores the same rows.
  const isPolling = !paused && !before && !open && !event;
  const page = useQuery({
    queryKey: ["events page", filters, before],
    async queryFn() {
      const query = { ...toQuery(filters), before, newest: true, limit: PAGE_SIZE + 1 };
      const { events } = await getJson<"events">("/v1/events", query);
      return { events: events.slice(-PAGE_SIZE), hasOlder: events.length > PAGE_SIZE };
    },
    placeholderData: keepPreviousData,
    refetchInterval: isPolling && LIVE_POLL_INTERVAL_MS,
    refetchOnWindowFocus: isPolling,
  });
  const currentView = { ...filters, before };
  const close = (): void => navigate(getEventsPath(currentView), { replace: true });

  return (
    <Page
      title="Events"
      description="Every decision, before a call runs and after."
      actions={
        <>
          {isPolling && !page.error && <span className="pulse">Live</span>}
          {!before && (
            <button type="button" className="button" onClick={() => setPaused(!paused)}>
              {paused ? <Play /> : <Pause />}
              {paused ? "Resume" : "Pause"}
            </button>
          )}
          <ExportLinks filters={filters} />
        </>
      }
    >
      <FilterBar filters={filters} />
      <div className="card" aria-busy={page.isPlaceholderData}>
        <Loaded query={page}>
          {({ events, hasOlder }) => (
            <>
              {events.length === 0 ? (
                <NoEvents filters={filters} />
              ) : (
                <EventTable
                  label="Events"
                  events={events}
                  linkTo={({ call, cursor }) =>
                    getEventsPath({ ...currentView, ...(call ? { open: call } : { event: cursor }) })
                  }
                />
              )}
              <footer>
                {formatCount(events.length, "event")}
                <Paging filters={filters} newer={Boolean(before)} older={hasOlder && events[0]?.cursor} />
              </footer>
            </>
          )}
        </Loaded>
      </div>
      {event ? (
        <EventDrawer cursor={event} onClose={close} />
      ) : (
        open && <CallDrawer call={open} onClose={close} />
      )}
    </Page>
  );
}

function Paging(props: { filters: Filters; newer: boolean; older: string | false | undefined }): ReactNode {
  const { filters, newer, older } = props;
  const scrollToTop = (): void => scrollTo(0, 0);
  return (
    <div className="actions">
      {newer && (
        <Link className="button" href={getEventsPath(filters)} onClick={scrollToTop}>
          Latest
        </Link>
      )}
      {older && (
        <Link className="button" href={getEventsPath({ ...filters, before: older })} onClick={scrollToTop}>
          Older
        </Link>
      )}
    </div>
  );
}

function NoEvents({ filters }: { filters: Filters }): ReactNode {
  return Object.keys(filters).length > 0 ? (
    <Empty icon={SearchX} title="No event matches these filters">
      <p>A name has to match exactly, letter case included.</p>
    </Empty>
  ) : (
    <Empty icon={ScrollText} title="No events yet">
      <p>Calls appear here as your agents make them.</p>
    </Empty>
  );
}
