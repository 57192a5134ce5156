/** Makes `text` safe for one terminal line. It uses JSON escapes, so a JSON string stays valid. */
export function escapeUnprintable(text: string): string {
  // Control characters, which can move the cursor, and invisible or bidirectional formatting characters.
  const unprintable = /[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu;
  return text.replace(unprintable, (character) =>
    character
      .split("")
      .map((unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`)
      .join(""),
  );
}

/** Returns, for example, `amount = 520, cap = 500`. */
export function formatValues(values: Readonly<Record<string, unknown>>): string {
  return Object.entries(values)
    .map(([label, value]) => `${label} = ${JSON.stringify(value)}`)
    .join(", ");
}
