import * as z from "zod";
import { REDACTED } from "../../redaction/redact.ts";
import { createBlock } from "../violations.ts";
import type { RuleKind } from "./rule-kind.ts";

const schema = {
  allow_placeholder: z
    .boolean()
    .describe("The arguments may contain [redacted], as a message to a person may."),
};

/** Also as a URL or a regular expression escapes it. */
const PLACEHOLDER = /(?:\[|%5[Bb])redacted\\{0,4}(?:\]|%5[Dd])/;

const REASON =
  `Its arguments contain ${REDACTED}, which stands for a value that was hidden from you, and would overwrite ` +
  "the real value. Edit around it: change only the parts that do not contain it. If you cannot, tell the user.";

/** Searches the strings and keys of JSON data. */
export function containsPlaceholder(value: unknown): boolean {
  if (typeof value === "string") return PLACEHOLDER.test(value);
  if (typeof value !== "object" || value === null) return false;
  if (Array.isArray(value)) return value.some(containsPlaceholder);
  return Object.keys(value).some(
    (key) => PLACEHOLDER.test(key) || containsPlaceholder(Reflect.get(value, key)),
  );
}

/** A precondition, because redaction applies in every mode, and so must the protection from its effects. */
export const placeholder: RuleKind<{ allowsPlaceholder: boolean }, typeof schema> = {
  schema,
  compile: ({ entries }) => ({
    allowsPlaceholder: entries.flatMap(({ rules }) => rules.allow_placeholder ?? []).at(-1) ?? false,
  }),
  stage: "precondition",
  createCheck({ tool, readOnly, allowsPlaceholder }) {
    if (readOnly || allowsPlaceholder) return undefined;
    return ({ call }, state) =>
      containsPlaceholder(call.args) && state.mayCopyPlaceholder()
        ? createBlock(tool, "placeholder", REASON)
        : undefined;
  },
};
