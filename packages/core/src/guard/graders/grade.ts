import { readCall } from "../../engine/read-call.ts";
import type { Call, QualityReport } from "../../model/call.ts";
import type { Grader } from "../guard.ts";
import { Hooks } from "../hooks.ts";

/**
 * Grades a proposal that is not a tool call, such as a final answer, just as the guard grades one that is.
 * A grader that throws, times out or returns an unexpected value yields a failed report.
 */
export async function gradeProposal(
  grader: Grader,
  proposal: Call & { agent: string },
): Promise<QualityReport> {
  const { call, args, fault } = readCall(proposal, proposal.agent);
  const graded = fault ? { fault } : await new Hooks({ grader }).grade(call, args);
  if (!graded.fault) return graded.value;
  return {
    passed: false,
    score: 0,
    checks: [{ name: "grader", passed: false, note: "It could not be graded." }],
  };
}
