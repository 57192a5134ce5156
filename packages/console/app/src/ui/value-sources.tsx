import type { Json, ValueSource } from "@checkrein/core";
import {
  describeSource,
  formatValuePath,
  getValueAt,
  MAX_RECORDED_SOURCE_COUNT,
} from "@checkrein/core/internal/messages";
import type { ReactNode } from "react";
import { Preview } from "./data.tsx";
import { Section } from "./page.tsx";
import { Badge } from "./states.tsx";
import { Code, Text } from "./text.tsx";

/** Shows where each value that `provenance` checked came from. `args` has the values. */
export function ValueSources({
  sources,
  args,
}: {
  sources: ValueSource[] | undefined;
  args: Json | undefined;
}): ReactNode {
  // A field that the log truncated is a string.
  if (!Array.isArray(sources) || sources.length === 0) return null;
  return (
    <Section title="Where the values came from">
      <dl className="data">
        {sources.map(({ path, from }, index) => (
          <div key={index}>
            <dt>
              <Code>{formatValuePath(path)}</Code>
            </dt>
            <dd>
              {from === null ? (
                <Badge tone="bad">No trusted source</Badge>
              ) : (
                <Text>{describeSource(from)}</Text>
              )}{" "}
              <Preview value={getValueAt(args, path) as Json | undefined} />
            </dd>
          </div>
        ))}
      </dl>
      {sources.length >= MAX_RECORDED_SOURCE_COUNT && (
        <p className="muted">
          At most {MAX_RECORDED_SOURCE_COUNT} values are listed, with priority for those that have no source.
        </p>
      )}
    </Section>
  );
}
