// What a search matches. Tokenization is part of the index's stored format.
import type { EventBody } from "../../model/event.ts";
import { createLazy } from "../../util/cache.ts";
import type { Json } from "../../util/json.ts";

/** The tokens of a run of text without whitespace: `O-1001,` is `["o", "1001"]`. */
export type Word = string[];

/** Each part costs a pass over an event's text. */
const MAX_TEXT_PART_COUNT = 8;

/** These scripts put no space around a value, so each of their characters is a token. */
const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}]`;
const getTokenPattern = createLazy(
  () => new RegExp(String.raw`[[\p{L}\p{N}\p{M}]--${UNSPACED}]+|${UNSPACED}`, "gv"),
);

/** Normalizes `text`, and splits it at whitespace. */
export const splitRuns = (text: string): string[] => text.normalize("NFKC").toLowerCase().split(/\s+/);

export const tokenizeRun = (run: string): Word => run.match(getTokenPattern()) ?? [];

export function splitWords(text: string): Word[] {
  return splitRuns(text)
    .map(tokenizeRun)
    .filter((word) => word.length > 0);
}

/** The values in an event's arguments and in the user's request, as one text. */
export function getSearchableText({ args, callArgs, input = "" }: EventBody): string {
  return `${joinValues(args)} ${joinValues(callArgs)} ${input}`;
}

function joinValues(value: Json | undefined): string {
  if (value === undefined || value === null) return "";
  return typeof value === "object" ? Object.values(value).map(joinValues).join(" ") : String(value);
}

/** The `textParts` of a store query for `words`. Normalization changes only the case of ASCII text. */
export function getTextParts(words: Word[]): string[] {
  const longestFirst = [...new Set(words.flat())].sort((left, right) => right.length - left.length);
  return longestFirst.slice(0, MAX_TEXT_PART_COUNT);
}

const formatWord = (word: Word): string => `/${word.join("/")}/`;

/** An event matches if it has each word's tokens, whole and in sequence. */
export function createEventMatcher(words: Word[]): (event: EventBody) => boolean {
  const expectedWords = words.map(formatWord);
  return (event) => {
    const text = splitWords(getSearchableText(event)).map(formatWord).join(" ");
    return expectedWords.every((expected) => text.includes(expected));
  };
}
