import type { Json } from "@checkrein/core";
import { memo, type ReactNode } from "react";
import { Code, hasTooManyLines, Text } from "./text.tsx";

const MAX_ROW_COUNT = 200;
/** Indentation can make deeply nested data 60 times longer. */
const MAX_INDENTED_LENGTH = 200_000;
const PREVIEW_LENGTH = 160;

function getEntries(value: Json): [string, Json][] | undefined {
  return typeof value === "object" && value !== null && !Array.isArray(value)
    ? Object.entries(value)
    : undefined;
}

/** Shows arguments or a result in full, without truncation, collapsing or inner scrolling. */
export const Data = memo(function Data({ value }: { value: Json }): ReactNode {
  const entries = getEntries(value);
  if (entries?.length === 0) return <p className="data muted">None</p>;
  if (!entries || entries.length > MAX_ROW_COUNT) {
    return (
      <div className="data">
        <Value value={value} />
      </div>
    );
  }
  return (
    <dl className="data">
      {entries.map(([name, member]) => (
        <div key={name}>
          <dt>
            <Name>{name}</Name>
          </dt>
          <dd>
            <Value value={member} />
          </dd>
        </div>
      ))}
    </dl>
  );
});

/** Quotes an unusual name, so that "to " is distinguishable from "to". */
export function Name({ children }: { children: string }): ReactNode {
  return /^[\w$.-]+$/.test(children) ? <code>{children}</code> : <Value value={children} />;
}

/** Quotes a string, so that "40" is distinguishable from 40. */
export function Value({ value }: { value: Json }): ReactNode {
  return (
    <code className={`value ${typeof value}`}>
      <Text>{formatValue(value)}</Text>
    </code>
  );
}

function formatValue(value: Json): string {
  const compact = JSON.stringify(value);
  if (typeof value !== "string" && compact.length > MAX_INDENTED_LENGTH) return compact;
  const indented = typeof value === "string" ? `"${value}"` : JSON.stringify(value, null, 2);
  return hasTooManyLines(indented) ? compact : indented;
}

/** A single-line summary, truncated with an ellipsis. */
export function Preview({ value }: { value: Json | undefined }): ReactNode {
  if (value === undefined) return null;
  const members = getEntries(value)?.map(([name, member]) => `${name}: ${JSON.stringify(member)}`);
  // Arguments that the log truncated are a string: a prefix of their JSON.
  const text = members?.join(", ") ?? (typeof value === "string" ? value : JSON.stringify(value));
  return (
    <span className="preview">
      <Code>{text.length > PREVIEW_LENGTH ? `${text.slice(0, PREVIEW_LENGTH)}…` : text}</Code>
    </span>
  );
}
