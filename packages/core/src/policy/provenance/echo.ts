import type { JsonObject } from "../../util/json.ts";
import { collectValues } from "./selection.ts";
import { TextQuery, TokenizedText, toPaddedTerm } from "./tokens.ts";

/** For longer arguments, a substring search for each value of a large result would be quadratic. */
const MAX_SEARCHED_LENGTH = 2048;
const NUMERIC = /^-?[\d.][\d.,]*$/;
const NON_ASCII = /\P{ASCII}/u;
const BACKSLASH_ESCAPE = /\\(?:u([\da-fA-F]{4})|([bfnrt])|(.))/g;
/** With fewer digits, a value such as `kim.lee` for the query `Kim Lee` is more likely a match than an echo. */
const ACCOUNT_NUMBER = /^(?:\D*\d){6}/;

/**
 * Returns a test for the values that a tool may have copied from `args`. Tools decode, normalize and extract
 * parts of a query, so any whole token or phrase of an argument counts.
 */
export function createEchoTest(args: JsonObject): (value: string) => boolean {
  const forms: string[] = [];
  for (const value of collectValues(args, [])) forms.push(...listDecodedForms(value).map(normalizeText));
  const text = forms.join("\n");
  // Most values need none of these.
  let accountNumbers: Set<string | undefined> | undefined;
  let distinctForms: Set<string> | undefined;
  let tokenized: TokenizedText | undefined;
  return (value) => {
    const normalized = normalizeText(value);
    const accountNumber = toAccountNumber(normalized);
    if (accountNumber !== undefined) {
      accountNumbers ??= new Set(forms.map(toAccountNumber));
      if (accountNumbers.has(accountNumber)) return true;
    }
    if (text.length <= MAX_SEARCHED_LENGTH && !NUMERIC.test(normalized) && !text.includes(normalized))
      return false;
    distinctForms ??= new Set(forms);
    if (distinctForms.has(normalized)) return true;
    tokenized ??= new TokenizedText(text);
    const { terms } = tokenized;
    const { sufficientTerms, requiredTerms } = new TextQuery(normalized);
    if (requiredTerms.length > 0) return requiredTerms.every((term) => terms.has(term));
    // A tool may also drop leading zeros.
    return sufficientTerms.some((term) => terms.has(term) || terms.has(toPaddedTerm(term)));
  };
}

/** `text` as it is, and as a tool would read it as JSON, as a URL or as a list of numbers. */
function listDecodedForms(text: string): string[] {
  const forms = [text];
  if (text.includes("\\")) forms.push(text.replace(BACKSLASH_ESCAPE, decodeEscape));
  if (/[%+]/.test(text)) forms.push(decodeQuery(text), decodeQuery(text.replaceAll("+", "%2B")));
  if (/\d,\d/.test(text)) forms.push(text.replaceAll(",", " "));
  return forms;
}

function decodeEscape(_: string, hexCode?: string, control?: string, literal = ""): string {
  if (hexCode) return String.fromCharCode(Number.parseInt(hexCode, 16));
  return control ? " " : literal;
}

/** Unlike `decodeURIComponent`, it accepts a malformed escape. */
function decodeQuery(text: string): string {
  return new URLSearchParams(`text=${text.replaceAll("&", "%26")}`).get("text") as string;
}

function normalizeText(text: string): string {
  // Upper case first, so that `ß` equals `SS`.
  const folded = NON_ASCII.test(text)
    ? text
        .normalize("NFKC")
        .replace(/\p{Cf}/gu, "")
        .toUpperCase()
    : text;
  return folded.trim().toLowerCase();
}

/** Tools add and remove the separators of an IBAN or a phone number. */
function toAccountNumber(text: string): string | undefined {
  return ACCOUNT_NUMBER.test(text) ? text.replace(/[^\p{L}\p{N}]/gu, "") : undefined;
}
