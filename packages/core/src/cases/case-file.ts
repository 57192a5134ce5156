import { dirname, isAbsolute, join } from "node:path";
import * as z from "zod";
import { DURATION } from "../policy/duration.ts";
import { type Document, getFileName, readDocument, readTextFile } from "../policy/loading/document.ts";
import { loadEmbeddedPolicy, loadPolicy } from "../policy/loading/load.ts";
import { PolicyError } from "../policy/loading/policy-error.ts";
import { validateSchema } from "../policy/loading/validate.ts";
import type { Policy } from "../policy/policy.ts";
import { isRecord } from "../util/json.ts";

const record = z.record(z.string(), z.unknown());
const name = z.union([z.string(), z.int()]).nullable().optional();

const callStep = z.strictObject({
  call: z.string(),
  args: z.unknown().optional(),
  returns: z.unknown().optional(),
  throws: z.string().optional(),
  times: z.int().min(1).max(100_000).optional(),
  answer: z
    .union([
      z.enum(["approve", "reject"]),
      z.strictObject({ edit: record }),
      z.array(z.strictObject({ by: z.string(), roles: z.array(z.string()).optional() })),
    ])
    .optional(),
  expect: z.enum(["allow", "block", "withhold", "ask"]).optional(),
  rule: z.string().optional(),
  rule_name: z.string().optional(),
  reason_contains: z.string().min(1).optional(),
  warns: z.array(z.string()).optional(),
  sees: z.unknown().optional(),
  guidance: z.boolean().optional(),
});

const STEPS = {
  call: callStep,
  turn: z.strictObject({
    turn: z
      .strictObject({
        tenant: name,
        agent: z.string().nullable().optional(),
        user: name,
        conversation: name,
        channel: name,
        input: name,
        context: record.nullable().optional(),
      })
      .nullable(),
  }),
  wait: z.strictObject({
    wait: z.string().regex(DURATION, "a duration is a number and a unit, such as 25h"),
  }),
  at: z.strictObject({ at: z.iso.datetime({ offset: true, error: "write a time as 2027-01-04T09:00:00Z" }) }),
};

const fileSchema = z.strictObject({
  policy: z.union([z.string(), record]),
  agent: z.string().optional(),
  cases: z.array(z.strictObject({ name: z.string(), steps: z.array(record).min(1) })).min(1),
});

export type CallStep = z.infer<typeof callStep>;
export type Step = z.infer<(typeof STEPS)[keyof typeof STEPS]>;

export interface CaseFile {
  file: string;
  policy: Policy;
  /** Absent if the policy has several agents, and each case starts with a `turn` that names one. */
  agent: string | undefined;
  cases: { name: string; steps: Step[] }[];
  locate: Document["locate"];
}

/** Reads a case file and its policy. A `PolicyError` lists the diagnostics of either. */
export async function loadCaseFile(path: string | URL): Promise<CaseFile> {
  const file = getFileName(path);
  const { value, locate } = readDocument(await readTextFile(path), file);
  const fileDiagnostics = validateSchema(fileSchema, value, locate);
  if (fileDiagnostics.length > 0) throw new PolicyError(fileDiagnostics);

  const { policy: source, agent: namedAgent, cases } = value as z.infer<typeof fileSchema>;
  const stepDiagnostics = cases.flatMap(({ steps }, caseIndex) =>
    steps.flatMap((step, stepIndex) => {
      const kind =
        (["turn", "wait", "at"] as const).find((key) => key in step && !("call" in step)) ?? "call";
      return validateSchema(STEPS[kind], step, (inner) =>
        locate(["cases", caseIndex, "steps", stepIndex, ...inner]),
      );
    }),
  );
  if (stepDiagnostics.length > 0) throw new PolicyError(stepDiagnostics);

  const policy = isRecord(source)
    ? await loadEmbeddedPolicy({ value: source, locate: (inner) => locate(["policy", ...inner]) }, file)
    : await loadPolicy(isAbsolute(source) ? source : join(dirname(file), source));
  const agent = namedAgent ?? policy.soleAgent;
  if (agent === undefined && !(cases as CaseFile["cases"]).every(({ steps }) => namesEveryAgent(steps))) {
    const fix = `Add \`agent:\` with one of: ${policy.agents.join(", ")}.`;
    throw new PolicyError([
      { message: "The policy has several agents.", fix, path: ["agent"], ...locate(["policy"]) },
    ]);
  }
  return { file, policy, agent, cases: cases as CaseFile["cases"], locate };
}

/** True when a `turn` has set the agent of each call in `steps`. */
function namesEveryAgent(steps: readonly Step[]): boolean {
  let hasAgent = false;
  return steps.every((step) => {
    if ("turn" in step && step.turn?.agent !== undefined) hasAgent = step.turn.agent !== null;
    return hasAgent || !("call" in step);
  });
}
