import type { UseQueryResult } from "@tanstack/react-query";
import { CircleAlert, CircleCheck, Info, type LucideIcon, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { Text } from "./text.tsx";

export type Tone = "good" | "bad" | "warn" | "plain";

const ICONS = { good: CircleCheck, bad: CircleAlert, warn: TriangleAlert, plain: Info };

export function Badge({ tone = "plain", children }: { tone?: Tone; children: ReactNode }): ReactNode {
  return <span className={`badge ${tone}`}>{children}</span>;
}

export function Notice(props: { tone: Tone; action?: ReactNode; children: ReactNode }): ReactNode {
  const Icon = ICONS[props.tone];
  return (
    <div className={`notice ${props.tone}`} role={props.tone === "bad" ? "alert" : "status"}>
      <Icon />
      <div>{props.children}</div>
      {props.action}
    </div>
  );
}

export function ErrorNotice({ error }: { error: Error | null | undefined }): ReactNode {
  return (
    error && (
      <Notice tone="bad">
        <Text>{error.message}</Text>
      </Notice>
    )
  );
}

export function Empty(props: { icon: LucideIcon; title: string; children?: ReactNode }): ReactNode {
  return (
    <div className="empty">
      <props.icon />
      <strong>{props.title}</strong>
      {props.children}
    </div>
  );
}

export function Loading(): ReactNode {
  return (
    <div className="loading" role="status" aria-label="Loading">
      <i />
      <i />
      <i />
    </div>
  );
}

interface LoadedProps<Data> {
  query: UseQueryResult<Data>;
  children: (data: Data) => ReactNode;
}

/** Keeps showing cached data after an error. `Banners` warns that it may be stale. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>): ReactNode {
  if (query.data !== undefined) return children(query.data);
  if (!query.error) return <Loading />;
  return (
    <Empty icon={CircleAlert} title="This could not be loaded">
      <p role="alert">
        <Text>{query.error.message}</Text>
      </p>
      <button type="button" className="button" onClick={() => query.refetch()}>
        Try again
      </button>
    </Empty>
  );
}
