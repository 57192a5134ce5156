import type { QualityReport } from "../../model/call.ts";
import { type Block, createBlock } from "../violations.ts";
import type { RuleKind } from "./rule-kind.ts";

export const quality: RuleKind = {
  stage: "stateful",
  createCheck:
    ({ tool }) =>
    (_, state) => {
      const report = state.readQuality();
      if (report === "pending") return { verdict: "grade" };
      // A fault that reaches this step is a failure of the grader or of `needsApproval`.
      return report && report.passed !== true ? createQualityBlock(tool, report) : state.fault;
    },
};

export function createQualityBlock(tool: string, report: QualityReport): Block {
  const failedChecks = report.checks.filter((check) => !check.passed);
  const notes = failedChecks.map(({ name, note }) => (note ? `${name} (${note})` : name)).join("; ");
  const reason = `It failed the quality gate${notes && `: ${notes}`}. Improve it and propose it again.`;
  return createBlock(tool, "quality", reason);
}
