/** Technical terms whose digits are no evidence of a credential. */
export const TERM_WITH_DIGITS =
  /(?:base|u?int|float|utf|sha|md|aes|rsa|[hrep]s(?=\d\d\d)|oauth|ipv|http|pkcs|ed|argon|pbkdf|iso|rfc)[_-]?\d{1,5}(?!\d)|x509|(?:\b[a-z]|_b|arm|amd|arch)64|\b[uiv]\d{1,3}\b/gi;
const CLASS_CHANGE = /[A-Za-z](?=\d)|\d(?=[A-Za-z])/g;
const CASE_CHANGE = /[a-z](?=[A-Z])/g;
const SAMPLE_LENGTH = 64;

/** True for a value that alternates between character classes as generated strings do, and words do not. */
export function isRandom(value: string): boolean {
  const sample = value.slice(0, SAMPLE_LENGTH).replace(TERM_WITH_DIGITS, "");
  if (sample.length < 8 || /\s/.test(sample)) return false;
  const classChangeCount = sample.match(CLASS_CHANGE)?.length ?? 0;
  if (classChangeCount >= 3) return true;
  // Words in camel case also alternate, but have far fewer upper-case letters than lower-case ones.
  if (sample.length < 16 || /(?:[A-Z][a-z]{3,12}){2}[A-Z]|^[a-z]{2,}(?:[A-Z][a-z]{1,12}){3,}$/.test(sample))
    return false;
  const upperCaseCount = sample.match(/[A-Z]/g)?.length ?? 0;
  const changeCount = classChangeCount + (sample.match(CASE_CHANGE)?.length ?? 0);
  if (changeCount * 7 >= sample.length && upperCaseCount * 10 >= sample.length * 3) return true;
  return /^(?=.*[A-Za-z]{4})[A-Za-z\d+/=]{20,}$/.test(sample) && isUnpronounceable(sample, 0.5);
}

const WORD = /[A-Z]?[a-z]{2,}|[A-Z]{3,}(?![a-z])/g;
const CONSONANT_RUN = /^[^aeiouy]+$|[^aeiouy]{5}|q[^ul]|[jx][^aeiouycpt]/i;

/** True if less than `maxShare` of the letters in `value` belong to words that could be pronounced. */
export function isUnpronounceable(value: string, maxShare: number): boolean {
  const sample = value.slice(0, SAMPLE_LENGTH);
  const words = sample.match(WORD)?.filter((word) => !CONSONANT_RUN.test(word)) ?? [];
  return words.join("").length < maxShare * sample.replace(/[^A-Za-z]/g, "").length;
}
