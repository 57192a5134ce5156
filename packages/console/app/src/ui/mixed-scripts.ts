/** These scripts have letters that look identical to each other's. */
const SCRIPTS = [/\p{Script=Latin}/u, /\p{Script=Cyrillic}/u, /\p{Script=Greek}/u];
const WORD = /[\p{L}\p{M}]{2,200}/gu;

/** Returns the first word in `text` that mixes those scripts, such as "bank" with a Cyrillic "a". */
export function findMixedScriptWord(text: string): string | undefined {
  for (const [word] of text.matchAll(WORD)) {
    if (SCRIPTS.filter((script) => script.test(word)).length > 1) return word;
  }
  return undefined;
}
