import type { Json } from "../util/json.ts";
import { createQuoteTest, excludeCommands } from "./commands.ts";
import { matchAt, REDACTED, type Span } from "./detector.ts";

import { JsonText } from "./json-text.ts";
import type { Position, Rules } from "./rules.ts";

/** The limit on JSON nested in JSON strings. Text that is encoded more deeply is redacted entirely. */
const MAX_ENCODING_DEPTH = 8;

/** An object, an array, or a string that contains one or is the whole text. */
const JSON_START = /\{\s*"|\[\s*["{[\d-]|"(?=\{\s*\\|\[[\\{[])|^"/g;

/** A string value that ends like a sensitive name, and so may name one of its siblings. */
const NAME_AS_VALUE =
  /(?:pass|pw|psk|secret|key|cred|cook|auth|token|salt|phone|mobile|fax|ssn|security)[\w -]{0,24}"\s{0,80}[,\]}]/i;

/** `isQuoted` is false for a JSON string whose quotes a shell would not treat as quotes. */
export function redactString(
  rules: Rules,
  text: string,
  position: Position,
  encodingDepth = 0,
  isQuoted = true,
): string {
  if (rules.isSensitive(position, text)) {
    if (!rules.showsCommands) return REDACTED;
    const redacted = applyEdits(text, excludeCommands(text, { start: 0, end: text.length }, isQuoted));
    return redacted === REDACTED
      ? redacted
      : redactString(rules, redacted, rules.root, encodingDepth, isQuoted);
  }
  if (rules.isMedia(position, text) || !rules.mayMatch(text)) return text;
  if (encodingDepth > MAX_ENCODING_DEPTH)
    return rules.showsCommands ? redactPlainText(rules, text, false) : REDACTED;

  let start = matchAt(JSON_START, text, 0)?.index;
  if (start === undefined) return redactPlainText(rules, text, isQuoted);

  const isQuotedAt = rules.showsCommands ? createQuoteTest(text) : undefined;
  const json = new JsonText(text, rules, (value, at, index) =>
    redactString(rules, value, at, encodingDepth + 1, isQuoted && (isQuotedAt?.(index) ?? true)),
  );
  const root = rules.enterText(position);
  const mayHavePairs = NAME_AS_VALUE.test(text);
  const completeValues: Span[] = [];
  while (start !== undefined) {
    const parsed = mayHavePairs ? parseValueAt(rules, text, start) : undefined;
    if (json.read(start, root, parsed)) completeValues.push({ start, end: json.index });
    start = matchAt(JSON_START, text, json.index)?.index;
  }
  const [first] = completeValues;
  if (first?.start === 0 && first.end === text.length) return applyEdits(text, json.edits);
  const spans = excludeEnclosed(text, completeValues, rules.find(text));
  if (!rules.showsCommands) return applyEdits(text, json.edits.concat(spans));
  // Merging a span with the edit of a whole string would hide that string, so these are two passes.
  const edited = applyEdits(text, json.edits);
  return spans.length === 0 ? edited : redactPlainText(rules, edited, isQuoted);
}

function redactPlainText(rules: Rules, text: string, isQuoted: boolean): string {
  const spans = rules.find(text);
  if (!rules.showsCommands) return applyEdits(text, spans);
  const isQuotedAt = createQuoteTest(text);
  return applyEdits(
    text,
    spans.flatMap((span) => excludeCommands(text, span, isQuoted && isQuotedAt(span.start))),
  );
}

/** Returns undefined unless a complete and valid JSON value starts at `start`. */
function parseValueAt(rules: Rules, text: string, start: number): Json | undefined {
  const json = new JsonText(text, rules, (value) => value);
  if (!json.read(start, rules.root)) return undefined;
  try {
    return JSON.parse(text.slice(start, json.index));
  } catch {
    return undefined;
  }
}

const compareSpans = (left: Span, right: Span): number => left.start - right.start || right.end - left.end;

/** Drops the spans inside complete JSON values, which `JsonText` has redacted without invalidating them. */
function excludeEnclosed(text: string, values: Span[], spans: Span[]): Span[] {
  let next = 0;
  return spans.sort(compareSpans).filter(({ start, end }) => {
    while ((values[next]?.end ?? Infinity) <= start) next++;
    const value = values[next];
    return !value || start <= value.start || end > value.end || isAssignedToken(text, value, start, end);
  });
}

const AFTER_ASSIGNMENT = /(?<=\w ?[=:] ?)/y;

/** True for a long word that is a whole string of `name = [...]`, whose name `JsonText` does not see. */
function isAssignedToken(text: string, value: Span, start: number, end: number): boolean {
  return (
    matchAt(AFTER_ASSIGNMENT, text, value.start) !== null &&
    /^"[\w+/=.-]{16,}"$/.test(text.slice(start - 1, end + 1))
  );
}

function applyEdits(text: string, edits: Span[]): string {
  if (edits.length === 0) return text;
  const merged: Span[] = [];
  for (const edit of edits.sort(compareSpans)) {
    const last = merged.at(-1);
    if (!last || edit.start >= last.end) merged.push(edit);
    else if (edit.end > last.end || !removesFinding(last, text.slice(edit.start, edit.end))) {
      merged[merged.length - 1] = { start: last.start, end: Math.max(last.end, edit.end) };
    }
  }
  let result = "";
  let copied = 0;
  for (const { start, end, replacement = REDACTED } of merged) {
    result += text.slice(copied, start) + replacement;
    copied = end;
  }
  return result + text.slice(copied);
}

/** Returns whether an edit certainly removes a finding inside it. A long replacement is not searched, to stay linear. */
function removesFinding({ replacement = REDACTED }: Span, finding: string): boolean {
  return replacement.length <= 1024 && !replacement.includes(finding);
}
