import type { Span } from "../../detector.ts";
import { findWithoutMatches } from "../../stripped-text.ts";

/** What a tool adds to the start of each line of a file or a log. */
const GUTTER = new RegExp(
  `^(?:${[
    String.raw` {0,8}\d{1,7}(?:\t|→| ?[|│] ?|: ?|-(?= ))`, // A line number
    String.raw`[\w./-]{1,200}[A-Za-z](?::\d{1,7}:|-\d{1,7}-)`, // grep
    String.raw`[\w.-]{1,64}[-_]\d{1,3} {1,32}\| `, // Docker Compose
    String.raw`\d{4}-\d\d-\d\dT[\d:.]{8,20}Z `, // A CI log
    String.raw`[+>#] (?= |- |\w)|\+|-(?=  )`, // A diff, a quotation or a comment
  ].join("|")})`,
  "gm",
);

/** Calls `find` on `text` without its gutters, which hide the indentation and the columns that pair values. */
export function findAcrossGutters(text: string, find: (text: string) => Span[]): Span[] {
  return text.includes("\n") && text.search(GUTTER) >= 0 ? findWithoutMatches(text, GUTTER, find) : [];
}
