import { resolve } from "node:path";
import { PolicyError, parsePolicyWithIncludes, readTextFile } from "@checkrein/core/internal/authoring";
import { type Finding, listWarningFindings, printFinding, toErrorFindings } from "../authoring/findings.ts";
import { DEFAULT_POLICY, defineCommand } from "../runtime/command.ts";
import { EXIT, UsageError } from "../runtime/exit.ts";
import { escapeUnprintable, formatCount, print, printJson } from "../runtime/output.ts";

const MODULE_EXTENSION = /\.[cm]?[jt]sx?$/;

interface FileReport {
  file: string;
  findings: Finding[];
  includedFiles: readonly string[];
}

export default defineCommand({
  description:
    "Report every error in a policy, and warn about rules that are valid but probably unintended. It reads checkrein.yaml unless you name a file. A TypeScript or JavaScript file is run, and must export its policy.",
  usage: "[file...]",
  options: {
    policy: { value: "FILE", help: "the same as naming the file" },
    strict: { help: "exit 1 on a warning too" },
  },
  examples: ["checkrein check", "checkrein check --strict policies/*.yaml", "checkrein check src/policy.ts"],
  async run({ policy, strict, json }, fileArguments) {
    const files = policy === undefined ? fileArguments : [policy, ...fileArguments];
    if (files.length === 0) files.push(process.env.CHECKREIN_POLICY || DEFAULT_POLICY);
    const reports: FileReport[] = [];
    for (const file of files)
      reports.push(await (MODULE_EXTENSION.test(file) ? checkModule : checkFile)(file));
    // A shell glob can name an included file too, which is no policy on its own.
    const includedPaths = new Set(
      reports.flatMap(({ includedFiles }) => includedFiles).map((file) => resolve(file)),
    );
    const findings: Finding[] = [];
    for (const { file, findings: fileFindings, includedFiles } of reports) {
      if (includedFiles.length === 0 && includedPaths.has(resolve(file))) continue;
      for (const finding of fileFindings) findings.push(finding);
      if (json) continue;
      fileFindings.forEach(printFinding);
      print(`${escapeUnprintable(file)} ${summarizeFindings(fileFindings)}.`);
    }
    const ok = !findings.some(({ severity }) => strict || severity === "error");
    if (json) printJson({ ok, findings });
    return ok ? EXIT.ok : EXIT.failed;
  },
});

async function checkFile(file: string): Promise<FileReport> {
  // An unreadable file is a usage error, not an invalid policy.
  const text = await readTextFile(file);
  const report: FileReport = { file, findings: [], includedFiles: [] };
  try {
    const policy = await parsePolicyWithIncludes(text, file, (_, files) => {
      report.includedFiles = files;
    });
    report.findings = listWarningFindings(policy);
  } catch (error) {
    if (!(error instanceof PolicyError)) throw error;
    report.findings = toErrorFindings(error.problems);
  }
  return report;
}

async function checkModule(file: string): Promise<FileReport> {
  const { inspectModule } = await import("../authoring/module-process.ts");
  const findings = await inspectModule(file, "policies");
  if (findings) return { file, findings, includedFiles: [] };
  throw new UsageError(`${file} exports no policy. Export the result of definePolicy({ … }).`);
}

function summarizeFindings(findings: readonly Finding[]): string {
  if (findings[0]?.severity === "error") return `has ${formatCount(findings.length, "mistake")}`;
  return findings.length > 0 ? `is valid, with ${formatCount(findings.length, "warning")}` : "is valid";
}
