import { memo, type ReactNode } from "react";
import { escapeHidden, formatCodePoints, splitHidden } from "./hidden-characters.ts";

/** Above this count, an element for each segment would freeze the page, so escapes are used. */
const MAX_SEGMENT_COUNT = 2000;
const MAX_LINE_COUNT = 5000;
/** Layout of megabytes takes seconds, so long text is split into blocks that are laid out near the viewport. */
const BLOCK = /.{1,16000}/gsu;

/** Too many lines would push the buttons beyond the browser's maximum page height. */
export const hasTooManyLines = (text: string): boolean =>
  text.split("\n", MAX_LINE_COUNT + 1).length > MAX_LINE_COUNT;

/** Renders untrusted text. Hidden characters are shown, and bidirectional text is isolated. */
export const Text = memo(function Text({ children = "" }: { children?: string }): ReactNode {
  const lines = hasTooManyLines(children) ? children.replaceAll("\n", "\\n") : children;
  const text =
    splitHidden(lines, MAX_SEGMENT_COUNT + 1).length > MAX_SEGMENT_COUNT ? escapeHidden(lines) : lines;
  const blocks = text.match(BLOCK) ?? [];
  if (blocks.length < 2) return <bdi dir="ltr">{markHiddenCharacters(text)}</bdi>;
  return blocks.map((block, i) => (
    <bdi key={i} dir="ltr" className="text-block">
      {markHiddenCharacters(block)}
    </bdi>
  ));
});

function markHiddenCharacters(text: string): ReactNode {
  return splitHidden(text).map((part, i) =>
    i % 2 === 0 ? (
      part
    ) : (
      <mark key={i} className="hidden-character" title="An invisible character">
        {formatCodePoints(part)}
      </mark>
    ),
  );
}

export function Code({ children }: { children?: string }): ReactNode {
  return (
    <code>
      <Text>{children}</Text>
    </code>
  );
}
