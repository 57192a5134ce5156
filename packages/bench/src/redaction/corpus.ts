import { readFileSync } from "node:fs";
import { createSeededRandom } from "../workload.ts";

export interface LabelledValue {
  start: number;
  end: number;
  kind: "secret" | "personal";
}

export interface Sample {
  /** The category and the format, such as `logs: nginx`. */
  title: string;
  text: string;
  values: LabelledValue[];
}

const LOWER = "abcdefghijklmnopqrstuvwxyz";
const UPPER = LOWER.toUpperCase();
const DIGITS = "0123456789";
const ALPHANUMERIC = LOWER + UPPER + DIGITS;
const HEX = `${DIGITS}abcdef`;
const ALPHABETS: Record<string, string> = {
  alnum: ALPHANUMERIC,
  digit: DIGITS,
  hex: HEX,
  lower: LOWER,
  upper: UPPER,
};
/** A label may be a template, such as `glpat-{alnum:20}`. */
const TEMPLATE_FIELD = /\{(\w+):(\d+)\}/g;
const PERSONAL_LABEL = /^(?:email|phone|card|iban|ssn|\+.*)$/;

function appendLuhnDigit(digits: string): string {
  const sum = [...digits]
    .reverse()
    .map((digit, index) => Number(digit) * (index % 2 ? 1 : 2))
    .reduce((total, value) => total + (value > 9 ? value - 9 : value), 0);
  return digits + ((10 - (sum % 10)) % 10);
}

function createIban(country: string, account: string): string {
  const digits = [...`${account}${country}00`].map((character) => Number.parseInt(character, 36)).join("");
  return country + String(98n - (BigInt(digits) % 97n)).padStart(2, "0") + account;
}

/** Returns a function that generates a value for a label. A password is `width` long, to keep tables aligned. */
function createGenerator(seed: number): (label: string, width: number) => string {
  const drawInteger = createSeededRandom(seed);
  const draw = (alphabet: string, length: number): string =>
    Array.from({ length }, () => alphabet[drawInteger(0, alphabet.length - 1)]).join("");
  const drawWord = (length: number): string =>
    Array.from({ length }, (_, index) => draw(index % 2 ? "aeiou" : "bdfgklmnprstvz", 1)).join("");
  const drawBase64 = (length: number): string => draw(`${ALPHANUMERIC}+/`, length);
  const choose = (...options: string[]): string => options[drawInteger(0, options.length - 1)] as string;
  const expand = (template: string): string =>
    template.replace(TEMPLATE_FIELD, (_, name, length) => draw(ALPHABETS[name] as string, Number(length)));
  const fillDigits = (format: string): string => format.replaceAll("#", () => draw(DIGITS, 1));
  const groupByFour = (value: string, separator: string): string =>
    value.replace(/.{4}(?!$)/g, `$&${separator}`);
  const generators: Record<string, (width: number) => string> = {
    password: (width) => draw(UPPER, 1) + drawWord(width - 4) + draw(DIGITS, 2) + draw("!#%*x", 1),
    generated: (width) =>
      draw(ALPHANUMERIC, width - 4) + draw("!@#%^*_-", 1) + draw(DIGITS, 1) + draw(LOWER, 2),
    word: () => drawWord(9),
    passphrase: () => [6, 5, 7, 5].map(drawWord).join(" "),
    hex: () => draw(HEX, 32),
    uuid: () => [8, 4, 4, 4, 12].map((length) => draw(HEX, length)).join("-"),
    opaque: () => draw(ALPHANUMERIC, 32),
    base64: () => `${draw(ALPHANUMERIC, 1)}${drawBase64(42)}=`,
    aws_id: () => `AKIA${draw(`${UPPER}234567`, 16)}`,
    aws_secret: () => drawBase64(40),
    github: () => `ghp_${draw(ALPHANUMERIC, 36)}`,
    npm: () => `npm_${draw(ALPHANUMERIC, 36)}`,
    slack: () => `xoxb-${draw(DIGITS, 12)}-${draw(DIGITS, 13)}-${draw(ALPHANUMERIC, 24)}`,
    stripe: () => `sk_live_${draw(ALPHANUMERIC, 24)}`,
    anthropic: () => `sk-ant-api03-${draw(ALPHANUMERIC, 93)}AA`,
    sendgrid: () => `SG.${draw(ALPHANUMERIC, 22)}.${draw(ALPHANUMERIC, 43)}`,
    shopify: () => `shpat_${draw(HEX, 32)}`,
    huggingface: () => `hf_${draw(LOWER + UPPER, 34)}`,
    jwt: () => `eyJ${draw(ALPHANUMERIC, 33)}.eyJ${draw(ALPHANUMERIC, 60)}.${draw(ALPHANUMERIC, 43)}`,
    email: () =>
      `${drawWord(5)}${choose(".", "_", "+", "")}${drawWord(6)}@${drawWord(7)}.${choose("com", "de", "io")}`,
    phone: () =>
      fillDigits(
        choose(
          "+1 415 7## ####",
          "(212) 6##-####",
          "312-4##-####",
          "+44 20 7### ####",
          "+49 30 2#######",
          "+336########",
        ),
      ),
    card: () =>
      groupByFour(
        appendLuhnDigit(fillDigits(choose("4##", "51#", "55#").padEnd(15, "#"))),
        choose("", " ", "-"),
      ),
    iban: () => groupByFour(createIban(choose("DE", "CR"), fillDigits("0".padEnd(18, "#"))), choose("", " ")),
    ssn: () => fillDigits("4##-1#-2###"),
    private_key: () =>
      [
        "-----BEGIN PRIVATE KEY-----",
        `MIIE${drawBase64(60)}`,
        ...[64, 64, 64, 24].map(drawBase64),
        "-----END PRIVATE KEY-----",
      ].join("\n"),
  };
  return (label, width) => {
    if (label.includes("{")) return expand(label);
    const generate = generators[label];
    if (!generate) throw new Error(`Unknown label "${label}" in the redaction corpus.`);
    return generate(width);
  };
}

/** In a corpus file `### ` starts a sample, `«label»` is a sensitive value, `␛` is ESC and `⇥` is a tab. */
export function loadCorpus(seed: number): Sample[] {
  const generate = createGenerator(seed);
  const file = readFileSync(new URL("../../corpus/development.txt", import.meta.url), "utf8");
  const entries = file.replaceAll("␛", "\x1b").replaceAll("⇥", "\t").split(/^### /m).slice(1);
  return entries.map((entry) => {
    const [title = "", ...lines] = entry.split("\n");
    const sample: Sample = { title, text: "", values: [] };
    for (const [index, segment] of lines.join("\n").split(/[«»]/).entries()) {
      const start = sample.text.length;
      const isLabel = index % 2 === 1;
      sample.text += isLabel ? generate(segment.trim(), segment.length + 2) : segment;
      const kind = PERSONAL_LABEL.test(segment.trim()) ? "personal" : "secret";
      if (isLabel) sample.values.push({ start, end: sample.text.length, kind });
    }
    return sample;
  });
}
