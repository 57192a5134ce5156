import { type ReactNode, useEffect, useId, useRef } from "react";
import { usePendingCount } from "../approvals/pending-count.ts";

interface Props {
  title: string;
  description?: ReactNode;
  actions?: ReactNode;
  children: ReactNode;
}

export function Page({ title, description, actions, children }: Props): ReactNode {
  const pendingCount = usePendingCount() ?? "0";
  const heading = useRef<HTMLHeadingElement>(null);
  // Emulates a page load: scrolls to the top, and focuses the heading for screen readers.
  useEffect(() => {
    scrollTo(0, 0);
    if (!document.querySelector("dialog[open]")) heading.current?.focus({ preventScroll: true });
  }, []);
  return (
    <>
      <title>{`${pendingCount === "0" ? "" : `(${pendingCount}) `}${title} · Checkrein`}</title>
      <header className="page-header">
        <div>
          <h1 ref={heading} tabIndex={-1}>
            {title}
          </h1>
          {description && <p className="muted">{description}</p>}
        </div>
        {actions && <div className="actions">{actions}</div>}
      </header>
      {children}
    </>
  );
}

export function Card({
  title,
  description,
  actions,
  children,
}: Omit<Props, "title"> & { title: ReactNode }): ReactNode {
  const id = useId();
  return (
    <section className="card" aria-labelledby={id}>
      <header>
        <div>
          <h2 id={id}>{title}</h2>
          {description && <p className="muted">{description}</p>}
        </div>
        {actions && <div className="actions">{actions}</div>}
      </header>
      {children}
    </section>
  );
}

export function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <section className="section" aria-label={title}>
      <h3>{title}</h3>
      {children}
    </section>
  );
}

/** Shows labelled values, omitting empty ones. */
export function PropertyList({ of }: { of: Record<string, ReactNode> }): ReactNode {
  return (
    <dl className="properties">
      {Object.entries(of).map(
        ([label, value]) =>
          value && (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}
