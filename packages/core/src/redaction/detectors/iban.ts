import { countrySpecs } from "ibantools";
import { createLazy } from "../../util/cache.ts";
import { type Detector, forEachMatch, type Span, WORD_START } from "../detector.ts";

const SEPARATOR = String.raw`[ \u00a0\u202f-]?`;
const SHAPE = String.raw`[a-z][a-z]\d\d(?<=${WORD_START}.{4})(?:${SEPARATOR}[a-z\d]){11}`;
const CANDIDATE = new RegExp(SHAPE, "gi");

/** For each country, a pattern for an account number of its length, and its format without separators. */
const getCountryPatterns = createLazy(buildCountryPatterns);

function buildCountryPatterns(): Map<string, { pattern: RegExp; format: RegExp }> {
  const table = new Map<string, { pattern: RegExp; format: RegExp }>();
  for (const [country, { chars, bban_regexp }] of Object.entries(countrySpecs)) {
    if (!chars || !bban_regexp) continue;
    const pattern = new RegExp(String.raw`.{4}(?:${SEPARATOR}[a-z\d]){${chars - 4}}(?![a-z\d])`, "iy");
    table.set(country, { pattern, format: new RegExp(bban_regexp) });
  }
  return table;
}

/** ISO 7064 mod 97-10. The library's validator returns the same result, but is ten times slower. */
function hasCheckDigits(iban: string): boolean {
  let remainder = 0;
  for (let index = 0; index < iban.length; index++) {
    const code = iban.charCodeAt((index + 4) % iban.length);
    remainder = (code < 65 ? remainder * 10 + code - 48 : remainder * 100 + code - 55) % 97;
  }
  return remainder === 1;
}

function find(text: string, spans: Span[]): void {
  forEachMatch(CANDIDATE, text, ({ index }) => {
    CANDIDATE.lastIndex = index + 4;
    const country = getCountryPatterns().get(text.slice(index, index + 2).toUpperCase());
    if (!country) return;
    country.pattern.lastIndex = index;
    const literal = country.pattern.exec(text)?.[0];
    if (!literal) return;
    const iban = literal.replace(/\W/g, "").toUpperCase();
    if (hasCheckDigits(iban) && country.format.test(iban.slice(4))) {
      spans.push({ start: index, end: index + literal.length });
    }
  });
}

export const iban: Detector = { hint: SHAPE, find };
