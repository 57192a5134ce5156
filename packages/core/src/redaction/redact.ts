import { type Json, type JsonObject, setOwnProperty } from "../util/json.ts";
import { type Detector, REDACTED } from "./detector.ts";
import { cardNumber } from "./detectors/card.ts";
import { email } from "./detectors/email.ts";
import { iban } from "./detectors/iban.ts";
import { phone } from "./detectors/phone.ts";
import { secret } from "./detectors/secret/index.ts";
import { usSsn } from "./detectors/ssn.ts";
import { pairArrayItems, pairObjectMembers } from "./pairs.ts";
import { applyPairing, createKeyDeduplicator, enterSchema, type Position, Rules } from "./rules.ts";
import { isSchema } from "./schemas.ts";
import { redactString } from "./text.ts";

export { REDACTED };

export const DETECTOR_NAMES = ["card_number", "iban", "us_ssn", "email", "phone", "secret"] as const;
type DetectorName = (typeof DETECTOR_NAMES)[number];

export type RedactRule = DetectorName | { field: string };

/** Never mutates `data`, and returns the same reference for every subtree that contains nothing to redact. */
export type Redactor = (data: Json) => Json;

interface RedactionOptions {
  /** Leaves visible whatever could run as a command, even inside a secret's value. */
  showsCommands?: boolean;
}

const DETECTORS: Record<DetectorName, Detector> = {
  card_number: cardNumber,
  iban,
  us_ssn: usSsn,
  email,
  phone,
  secret,
};

export function compileRedaction(list: readonly RedactRule[], options?: RedactionOptions): Redactor {
  if (list.length === 0) return (data) => data;
  let rules: Rules | undefined;
  return (data) => {
    rules ??= compileRules(list, options);
    return redactValue(rules, data, rules.root);
  };
}

export function compileRules(
  list: readonly RedactRule[],
  { showsCommands = false }: RedactionOptions = {},
): Rules {
  const detectors = new Set(list.flatMap((rule) => (typeof rule === "string" ? DETECTORS[rule] : [])));
  const fields = list.flatMap((rule) => (typeof rule === "string" ? [] : rule.field));
  return new Rules([...detectors], fields, showsCommands);
}

function redactValue(rules: Rules, value: Json, position: Position): Json {
  if (typeof value === "string") return redactString(rules, value, position);
  if (typeof value !== "object" || value === null) {
    const isPlain = !position.test && position.paths.length === 0 && !(Math.abs(Number(value)) >= 1e12);
    return isPlain || !rules.isSensitiveNumber(position, String(value)) ? value : REDACTED;
  }
  if (position.test && !Array.isArray(value) && isSchema(value)) position = enterSchema(position);
  const opener = Array.isArray(value) ? "[" : "{";
  if (!rules.showsCommands && rules.isSensitive(position, opener)) return REDACTED;
  const inner = rules.enterContainer(position, opener);
  return Array.isArray(value) ? redactArray(rules, value, inner) : redactObject(rules, value, inner);
}

function redactArray(rules: Rules, items: Json[], position: Position): Json[] {
  const pairings = pairArrayItems(items, position.columns, rules.getValueTest);
  let copy: Json[] | undefined;
  for (let index = 0; index < items.length; index++) {
    const item = items[index] as Json;
    const redacted = redactValue(
      rules,
      item,
      applyPairing(rules.enterIndex(position, index), pairings?.get(index)),
    );
    if (redacted === item) continue;
    copy ??= items.slice();
    copy[index] = redacted;
  }
  return copy ?? items;
}

function redactObject(rules: Rules, object: JsonObject, position: Position): JsonObject {
  const keys = Object.keys(object);
  const pairings = pairObjectMembers(object, keys, rules.getValueTest);
  let copy: JsonObject | undefined;
  let deduplicateKey: ((key: string) => string) | undefined;
  for (let index = 0; index < keys.length; index++) {
    const key = keys[index] as string;
    const value = object[key] as Json;
    const memberPosition = rules.enterKey(position, key);
    const redacted = redactValue(rules, value, applyPairing(memberPosition, pairings?.get(key)));
    let name = memberPosition.isCleanKey ? key : redactString(rules, key, rules.root);
    if (name !== key) {
      deduplicateKey ??= createKeyDeduplicator((taken) => Object.hasOwn(object, taken));
      name = deduplicateKey(name);
    }
    if (!copy) {
      if (name === key && redacted === value) continue;
      copy = {};
      for (const earlier of keys.slice(0, index)) setOwnProperty(copy, earlier, object[earlier]);
    }
    setOwnProperty(copy, name, redacted);
  }
  return copy ?? object;
}
