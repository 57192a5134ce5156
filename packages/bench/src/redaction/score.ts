import { readdirSync, readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { createGuard } from "@checkrein/core";
import { lintSource } from "@secretlint/core";
import { creator as recommendedPreset } from "@secretlint/secretlint-rule-preset-recommend";
import { createPolicy } from "../workload.ts";
import { type LabelledValue, loadCorpus } from "./corpus.ts";

const SEEDS = [1, 2, 3, 4, 5];
/** A secret is missed if this many consecutive characters of it remain. */
const LEAK_LENGTH = 6;

const guard = createGuard({
  policy: createPolicy({
    read_secrets: { redact: ["secret"] },
    read_all: { redact: ["card_number", "iban", "us_ssn", "email", "phone", "secret"] },
  }),
});

let callCount = 0;

async function redact(tool: "read_secrets" | "read_all", text: string): Promise<string> {
  const outcome = await guard.run({ tool, args: {}, turn: String(callCount++) }, () => text);
  if (outcome.verdict !== "allow")
    throw new Error(`Expected the verdict "allow", received "${outcome.verdict}".`);
  return outcome.result as string;
}

export interface RecallScore {
  valueCount: number;
  /** The sample's title and the line, for each value that was missed. */
  misses: string[];
  secretlintMissCount: number;
}

export interface CorpusScore extends Record<LabelledValue["kind"], RecallScore> {
  cleanLineCount: number;
  /** The lines that any detector changed, in the samples without a labelled value. */
  corrupted: string[];
}

export async function scoreCorpus(): Promise<CorpusScore> {
  const score: CorpusScore = {
    secret: { valueCount: 0, misses: [], secretlintMissCount: 0 },
    personal: { valueCount: 0, misses: [], secretlintMissCount: 0 },
    cleanLineCount: 0,
    corrupted: [],
  };
  for (const { text, title, values } of SEEDS.flatMap((seed) => loadCorpus(seed))) {
    if (values.length === 0) continue;
    const outputs = { secret: await redact("read_secrets", text), personal: await redact("read_all", text) };
    const reportedRanges = await runSecretlint(text);
    for (const { start, end, kind } of values) {
      score[kind].valueCount++;
      if (isLeaked(text.slice(start, end), outputs[kind]))
        score[kind].misses.push(
          `${title}: ${text.slice(text.lastIndexOf("\n", start) + 1, start)}«${text.slice(start, end)}»`,
        );
      // secretlint is credited with a value if a reported range overlaps it at all.
      if (!reportedRanges.some((range) => range[0] < end && range[1] > start))
        score[kind].secretlintMissCount++;
    }
  }
  for (const { text } of loadCorpus(1).filter(({ values }) => values.length === 0)) {
    const lines = text.split("\n").filter(Boolean);
    const outputLines = new Set((await redact("read_all", text)).split("\n"));
    score.cleanLineCount += lines.length;
    score.corrupted.push(...lines.filter((line) => !outputLines.has(line)));
  }
  return score;
}

function isLeaked(secret: string, output: string): boolean {
  const starts = Array.from({ length: secret.length - LEAK_LENGTH + 1 }, (_, index) => index);
  return starts.some((start) => output.includes(secret.slice(start, start + LEAK_LENGTH)));
}

async function runSecretlint(text: string): Promise<(readonly [number, number])[]> {
  const { messages } = await lintSource({
    source: { content: text, filePath: "output.txt", contentType: "text" },
    options: { config: { rules: [{ id: "recommended", rule: recommendedPreset }] } },
  });
  return messages.map(({ range }) => range);
}

/** Packages that were not used to develop the detectors. */
export const HELD_OUT_PACKAGES = ["ajv", "ai", "@anthropic-ai/sdk", "@langchain/core", "postcss", "ws"];

const INSTALLED = fileURLToPath(new URL("../../../../node_modules/.pnpm/node_modules", import.meta.url));
const SOURCE_FILE = /\.[cm]?[jt]s$/;
const EXCLUDED_DIRECTORY = /(?:^|[\\/])(?:node_modules|tests?|examples?)[\\/]/;

/** Applies `redact: [secret]` to each JavaScript and TypeScript file of the packages, except tests and examples. */
export async function scoreSource(packages: string[]): Promise<{ fileCount: number; changed: string[] }> {
  const changed: string[] = [];
  let fileCount = 0;
  for (const name of packages) {
    const directory = realpathSync(join(INSTALLED, name));
    for (const entry of readdirSync(directory, { recursive: true, withFileTypes: true })) {
      const path = join(entry.parentPath, entry.name);
      const relativePath = path.slice(directory.length);
      if (!entry.isFile() || !SOURCE_FILE.test(path) || EXCLUDED_DIRECTORY.test(relativePath)) continue;
      const text = readFileSync(path, "utf8");
      fileCount++;
      if ((await redact("read_secrets", text)) !== text) changed.push(name + relativePath);
    }
  }
  return { fileCount, changed };
}
