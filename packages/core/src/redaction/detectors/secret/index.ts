import type { Detector } from "../../detector.ts";
import { FORMAT_HINT, FORMAT_PREFILTER, findKnownFormats } from "./formats.ts";
import { findLoginPasswords, LOGIN_HINT, LOGIN_PREFILTER } from "./logins.ts";
import { findNamedValues } from "./named-values.ts";
import { classifyName, LOGIN, NAME, NAME_STEM } from "./names.ts";
import { findAmbiguousTokens, findTokens, TOKEN_HINT } from "./tokens.ts";

const PUNCTUATION_PREFILTER = new RegExp(`${FORMAT_PREFILTER}|${LOGIN_PREFILTER}`, "i");
const WORD_PREFILTER = new RegExp(`${NAME_STEM}|bear`, "i");

export const secret: Detector = {
  hint: [TOKEN_HINT, FORMAT_HINT, LOGIN_HINT, NAME].join("|"),
  prefilters: [new RegExp(TOKEN_HINT), PUNCTUATION_PREFILTER, WORD_PREFILTER],
  proseHint: WORD_PREFILTER,
  findUnhinted: findAmbiguousTokens,
  find(text, spans) {
    findTokens(text, spans);
    findKnownFormats(text, spans);
    findLoginPasswords(text, spans);
    findNamedValues(text, spans);
  },
  getValueTest(key) {
    // Most keys have no stem, and the full pattern is slow to compile.
    const kind = WORD_PREFILTER.test(key) ? classifyName(key) : undefined;
    return kind === LOGIN ? undefined : kind?.test;
  },
};
