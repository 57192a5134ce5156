/** FNV-1a over UTF-16 code units, and 0 for `undefined`. It is part of the stored formats. */
export function computeFingerprint(text: string | undefined, seed = 0x811c9dc5 | 0): number {
  if (text === undefined) return 0;
  let hash = seed;
  for (let offset = 0; offset < text.length; offset++)
    hash = Math.imul(hash ^ text.charCodeAt(offset), 0x01000193);
  return hash;
}
