import { HELD_OUT_PACKAGES, scoreCorpus, scoreSource } from "./score.ts";

const formatPercent = (count: number, total: number): string => `${((100 * count) / total).toFixed(1)}%`;

const score = await scoreCorpus();
for (const kind of ["secret", "personal"] as const) {
  const { valueCount, misses, secretlintMissCount } = score[kind];
  const formatRecall = (missCount: number): string =>
    `${formatPercent(valueCount - missCount, valueCount)} (${missCount} of ${valueCount} missed)`;
  console.log(`  ${kind}: ${formatRecall(misses.length)}, secretlint: ${formatRecall(secretlintMissCount)}`);
  for (const miss of misses) console.log(`    ${JSON.stringify(miss)}`);
}
console.log(`  clean lines that changed: ${score.corrupted.length} of ${score.cleanLineCount}`);
for (const line of score.corrupted) console.log(`    ${JSON.stringify(line)}`);

const { fileCount, changed } = await scoreSource(HELD_OUT_PACKAGES);
console.log(
  `source: ${changed.length} of ${fileCount} files changed (${formatPercent(changed.length, fileCount)})`,
);
for (const path of changed) console.log(`  ${path}`);
