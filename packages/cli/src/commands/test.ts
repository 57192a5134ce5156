import { resolve } from "node:path";
import { type Policy, PolicyError, type RuleLocation } from "@checkrein/core";
import {
  type CaseFile,
  type CaseResult,
  findUnreachedRules,
  loadCaseFile,
  runCaseFile,
} from "@checkrein/core/cases";
import { formatValues } from "@checkrein/core/internal/messages";
import { type Finding, formatLocation, printFinding, toErrorFindings } from "../authoring/findings.ts";
import { formatRuleName, formatWarning } from "../operations/rule-text.ts";
import { defineCommand } from "../runtime/command.ts";
import { EXIT } from "../runtime/exit.ts";
import { colorize, escapeUnprintable, formatCount, print, printJson } from "../runtime/output.ts";
import { withProgress } from "../runtime/progress.ts";

interface FileResult {
  file: string;
  /** Absent if the file or its policy has errors. */
  policy?: Policy;
  findings: Finding[];
  cases: CaseResult[];
}

export default defineCommand({
  description:
    "Run case files: calls with their expected outcomes. It also lists the rules that no case reached.",
  usage: "<file...>",
  options: { strict: { help: "exit 1 if a rule is not reached, too" } },
  examples: ["checkrein test refunds.cases.yaml", "checkrein test --strict cases/*.yaml"],
  async run({ strict, json }, files) {
    const runs: FileResult[] = [];
    await withProgress({ label: "Running cases", total: files.length }, async (onProgress) => {
      for (const file of files) onProgress(runs.push(await runFile(file)));
    });
    const cases = runs.flatMap((run) => run.cases);
    const failed = cases.filter(({ passed }) => !passed).length;
    const invalidFileCount = runs.filter(({ policy }) => !policy).length;
    const unreached = collectUnreachedRules(runs);
    const ok = failed + invalidFileCount === 0 && !(strict && unreached.length > 0);

    if (json) {
      const fileSummaries = runs.map(({ file, findings, cases }) => ({
        file,
        findings,
        cases: cases.map(({ name, passed, failure }) => ({ name, passed, failure })),
      }));
      printJson({ ok, passed: cases.length - failed, failed, files: fileSummaries, unreached });
    } else {
      runs.forEach(printFileResult);
      if (unreached.length > 0)
        print(`\n${colorize("yellow", `No case reached ${formatCount(unreached.length, "rule")}:`)}`);
      for (const place of unreached) print(escapeUnprintable(`  ${formatLocation(place)}  ${place.path}`));
      const invalidFileNote =
        invalidFileCount > 0 ? ` ${formatCount(invalidFileCount, "file")} could not be run.` : "";
      print(`\n${formatCount(cases.length - failed, "case")} passed, ${failed} failed.${invalidFileNote}`);
    }
    return ok ? EXIT.ok : EXIT.failed;
  },
});

async function runFile(file: string): Promise<FileResult> {
  let loaded: CaseFile;
  try {
    loaded = await loadCaseFile(file);
  } catch (error) {
    if (!(error instanceof PolicyError)) throw error;
    // An unreadable file is a usage error, not a test failure.
    if (error.problems.some((problem) => problem.file === file && !problem.line)) throw error;
    return { file, findings: toErrorFindings(error.problems), cases: [] };
  }
  return { file, policy: loaded.policy, findings: [], cases: await runCaseFile(loaded) };
}

/** Coverage is combined across the files that test one policy. */
function collectUnreachedRules(runs: readonly FileResult[]): RuleLocation[] {
  const byPolicy = new Map<string, { policy: Policy; results: CaseResult[] }>();
  for (const { policy, cases } of runs) {
    if (!policy) continue;
    const key = resolve(policy.locate([]).file ?? "");
    byPolicy.set(key, { policy, results: [...(byPolicy.get(key)?.results ?? []), ...cases] });
  }
  return [...byPolicy.values()].flatMap(({ policy, results }) => findUnreachedRules(policy, results));
}

function printFileResult({ file, policy, findings, cases }: FileResult): void {
  const passed = cases.filter((result) => result.passed).length;
  const mark = policy && passed === cases.length ? colorize("green", "pass") : colorize("red", "FAIL");
  print(
    `${mark}  ${escapeUnprintable(file)}${policy ? `  ${passed} of ${formatCount(cases.length, "case")}` : ""}`,
  );
  findings.forEach(printFinding);
  for (const { name, failure } of cases) {
    if (!failure) continue;
    const {
      step,
      line,
      call,
      time,
      expected,
      got,
      rule,
      place,
      reason,
      detail,
      condition,
      values,
      warnings,
    } = failure;
    print(`\n  ${colorize("bold", name)}`);
    print(escapeUnprintable(`  ${file}:${line}: step ${step}, ${call}${time > 1 ? `, time ${time}` : ""}`));
    const decidingRule = rule
      ? `${formatRuleName(failure)}${place ? `, ${formatLocation(place)}` : ""}`
      : "no rule";
    for (const [label, text] of Object.entries({
      expected,
      got,
      "decided by": decidingRule,
      reason,
      detail,
      condition,
      values: values && formatValues(values),
      warnings: warnings?.map(formatWarning).join("; "),
    })) {
      if (text !== undefined) print(`    ${label.padEnd(10)}  ${escapeUnprintable(text)}`);
    }
    print();
  }
}
