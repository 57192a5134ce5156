import { type ReactNode, useState } from "react";

const COLLAPSED_BAR_COUNT = 6;

export interface Bar {
  id: string;
  label: ReactNode;
  figure: ReactNode;
  /** Maps each segment's CSS class to its fraction of the bar's width. */
  parts: Record<string, number>;
}

export function Bars({ bars, emptyText }: { bars: Bar[]; emptyText: string }): ReactNode {
  const [isExpanded, setExpanded] = useState(false);
  if (bars.length === 0) return <p className="padded muted">{emptyText}</p>;
  return (
    <ul className="bars padded">
      {bars.slice(0, isExpanded ? undefined : COLLAPSED_BAR_COUNT).map(({ id, label, figure, parts }) => (
        <li key={id}>
          <span>{label}</span>
          <span className="muted">{figure}</span>
          <div className="track">
            {Object.entries(parts).map(
              ([name, share]) =>
                share > 0 && <i key={name} className={name} style={{ width: `${100 * share}%` }} />,
            )}
          </div>
        </li>
      ))}
      {bars.length > COLLAPSED_BAR_COUNT && (
        <li>
          <button type="button" className="link" onClick={() => setExpanded(!isExpanded)}>
            {isExpanded ? "Show fewer" : `Show all ${bars.length}`}
          </button>
        </li>
      )}
    </ul>
  );
}
