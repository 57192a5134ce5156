/** Characters that are invisible, resemble a space, or reorder adjacent text. */
const HIDDEN = /((?:(?![ \n])[\p{Cc}\p{Cf}\p{Cs}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]){1,1000})/gu;
/** Shown as code points too, but too common to justify a warning. */
const COMMON_WHITESPACE = /^[\t\r]+$/;

/** Returns visible text at even indexes, and runs of hidden characters at odd indexes. */
export const splitHidden = (text: string, limit?: number): string[] => text.split(HIDDEN, limit);

export const hasHidden = (text: string): boolean =>
  splitHidden(text).some((part, i) => i % 2 === 1 && !COMMON_WHITESPACE.test(part));

const toHex = (code = 0): string => code.toString(16).padStart(4, "0");

export const formatCodePoints = (run: string): string =>
  Array.from(run, (character) => `U+${toHex(character.codePointAt(0)).toUpperCase()}`).join(" ");

/** Uses JSON escapes, so that a JSON string keeps its value. */
export const escapeHidden = (text: string): string =>
  text.replace(HIDDEN, (run) => run.replace(/./gs, (unit) => `\\u${toHex(unit.charCodeAt(0))}`));
