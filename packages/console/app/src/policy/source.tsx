import type { PolicyFile } from "@checkrein/core";
import type { CSSProperties, ReactNode } from "react";
import { escapeHidden } from "../ui/hidden-characters.ts";
import { Text } from "../ui/text.tsx";

const CONTEXT_LINES = 2;
const MAX_NUMBERED_LINE_COUNT = 5000;

/** Shows `text` with line numbers: all lines, or those near line `around`. */
export function Source({ text, around }: { text: string; around?: number }): ReactNode {
  const lines = text
    .replace(/^\uFEFF/, "")
    .trimEnd()
    .split(/\r\n?|\n/)
    .map((line, i) => ({ number: i + 1, line: line.replaceAll("\t", "  ") }));
  const visibleLines = around
    ? lines.filter(({ number }) => Math.abs(number - around) <= CONTEXT_LINES)
    : lines;
  if (visibleLines.length > MAX_NUMBERED_LINE_COUNT) {
    return (
      <pre className="source plain-text">{escapeHidden(visibleLines.map(({ line }) => line).join("\n"))}</pre>
    );
  }
  // The common indentation is removed, since it would fill a phone's width.
  const margin = Math.min(...visibleLines.map(({ line }) => line.search(/\S/)).filter((index) => index >= 0));
  return (
    <pre className="source">
      {visibleLines.map(({ number, line }) => (
        <span
          key={number}
          data-line={number}
          aria-current={number === around}
          className={line.trimStart().startsWith("#") ? "muted" : undefined}
        >
          <span style={{ "--indent": Math.max(0, line.search(/\S/) - margin) } as CSSProperties}>
            <Text>{line.slice(margin)}</Text>
          </span>
        </span>
      ))}
    </pre>
  );
}

/** Returns `path` relative to the directory of the root file, which is the first of `files`. */
export function formatFileName(path: string, files?: readonly PolicyFile[]): string {
  const directory = (files?.[0]?.file ?? path).replace(/[^\\/]*$/, "");
  return path.startsWith(directory) ? path.slice(directory.length) : path;
}
